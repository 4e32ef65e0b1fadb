// Buttons that do what they said when the finger came down, and that a double tap cannot reach.

import { make, write } from "./dom.js";

/**
 * @typedef {object} Face
 * @property {string} label
 * @property {() => void} act
 * @property {string} [about] What it would act on, where the label does not say.
 * @property {boolean} [isEnabled]
 * @property {boolean} [isBusy] Its action is on the way to the host.
 */

/** A tap that comes sooner than this after a change was meant for what was there before. */
const HASTE = 500;

/** @typedef {{ target: Element | null, time: number }} Tap */

/** @type {Tap} The last tap on a button or a link. */
let tap = { target: null, time: -Infinity };
/** @type {{ time: number, after: Tap } | undefined} When the finger came down, and after what. */
let press;

addEventListener("pointerdown", (event) => (press = { time: event.timeStamp, after: tap }), true);
addEventListener("pointercancel", () => (press = undefined), true);
addEventListener("click", () => (press = undefined));
addEventListener(
  "click",
  (event) => {
    const target = event.target instanceof Element && event.target.closest("button, a");
    if (target && event.detail > 0) tap = { target, time: event.timeStamp };
  },
  true,
);
// A key that is held down would go on to press whatever gets the focus next.
addEventListener("keydown", (event) => {
  const isPress = event.key === "Enter" || event.key === " ";
  if (event.repeat && isPress && event.target instanceof HTMLButtonElement) event.preventDefault();
});

/**
 * Whether a click was meant for its element as it is now. A key's always is.
 * @param {MouseEvent} event
 * @param {number} changed When the element appeared, or came to mean something else.
 */
export function isDeliberate(event, changed, haste = HASTE) {
  if (event.detail === 0) return true;
  const { time, after } = press ?? { time: event.timeStamp, after: tap };
  const tappedOther = after.target === event.currentTarget ? -Infinity : after.time;
  return time - Math.max(changed, tappedOther) >= haste;
}

/** A button that keeps its place while its face changes. */
export class Button {
  /** @type {Face | undefined} */
  #face;
  #meaning = "";
  #changed = 0;

  /** @param {boolean} isGuarded False only where a hasty tap can do no harm. */
  constructor(className = "", isGuarded = true) {
    this.element = make("button", { className, hidden: true });
    this.element.onclick = (event) => {
      event.preventDefault();
      if (this.element.ariaDisabled === "true") return;
      if (isDeliberate(event, this.#changed, isGuarded ? HASTE : 0)) this.#face?.act();
    };
  }

  /** @param {Face | false | null | undefined} face With none, it is hidden. */
  show(face) {
    this.#face = face || undefined;
    const { label = "", about = "", isEnabled = true, isBusy = false } = face || {};
    const meaning = JSON.stringify([label, about, isEnabled, isBusy]);
    if (meaning === this.#meaning) return;
    this.#meaning = meaning;
    this.moved();
    write(this.element, label);
    this.element.hidden = !face;
    // Unlike `disabled`, this lets it keep the focus.
    this.element.ariaDisabled = String(isBusy || !isEnabled);
    this.element.ariaBusy = String(isBusy);
  }

  /** It may have come under a finger that was on its way to something else. */
  moved() {
    this.#changed = performance.now();
  }
}

/**
 * A guarded button that always does the same.
 * @param {string} label
 * @param {() => void} act
 */
export function guarded(label, act, className = "") {
  const button = new Button(className);
  button.show({ label, act });
  return button.element;
}

/**
 * For what can be undone at once.
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", onclick, className }, label);
}
