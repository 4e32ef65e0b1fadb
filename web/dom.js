// Making elements, and remembering things in this browser. Text only ever becomes text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * Leaves a text that is already right alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", onclick, className }, label);
}

/** What a browser that refuses storage keeps until the page is left. */
const kept = /** @type {Map<string, string>} */ (new Map());

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`gomoku-${key}`) ?? kept.get(key);
  } catch {
    return kept.get(key);
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  kept.set(key, value);
  try {
    localStorage.setItem(`gomoku-${key}`, value);
  } catch {
    // It is in `kept`.
  }
}
