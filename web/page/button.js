// Buttons that cannot be pressed by accident.
//
// The other player can change the page at any moment, and a double tap lands on whatever the first
// tap brought up. So a guarded button ignores a tap that began too soon after such a change.

import { make, setText } from "./dom.js";

/**
 * @typedef {object} ButtonState
 * @property {string} label
 * @property {() => void} onPress
 * @property {string} [subject] What the button would act on, where its label does not say.
 * @property {boolean} [isEnabled]
 * @property {boolean} [isBusy] Whether its action is on the way to the host.
 */

/** @typedef {{ target: Element | null, time: number }} Tap */

/** A tap that comes sooner than this after a change was meant for what was there before. */
const REACTION_MS = 500;

/** @type {Tap} The last tap on a button or a link. */
let lastTap = { target: null, time: -Infinity };
/** @type {{ time: number, previousTap: Tap } | undefined} This is set while a finger is down. */
let press;

/** @param {PointerEvent} event */
function startPress(event) {
  press = { time: event.timeStamp, previousTap: lastTap };
}

function endPress() {
  press = undefined;
}

/** @param {MouseEvent} event */
function noteTap(event) {
  const target = event.target instanceof Element && event.target.closest("button, a");
  if (target && !isByKeyboard(event)) lastTap = { target, time: event.timeStamp };
}

/**
 * Ignores Enter or Space while it is held down, as it would press whatever gets the focus next.
 * @param {KeyboardEvent} event
 */
function ignoreKeyRepeat(event) {
  const isPress = event.key === "Enter" || event.key === " ";
  if (event.repeat && isPress && event.target instanceof HTMLButtonElement) event.preventDefault();
}

addEventListener("pointerdown", startPress, { capture: true });
addEventListener("pointercancel", endPress, { capture: true });
addEventListener("click", noteTap, { capture: true });
// With no capture, this runs after the element that was clicked has had its turn.
addEventListener("click", endPress);
addEventListener("keydown", ignoreKeyRepeat);

/** @param {MouseEvent} click Its `detail` counts the pointer's clicks, so a key gives 0. */
function isByKeyboard(click) {
  return click.detail === 0;
}

/**
 * Whether a click was meant for its element as that is now.
 * @param {MouseEvent} click
 * @param {number} changedAt When the element appeared, or came to mean something else.
 */
export function isDeliberate(click, changedAt, reactionMs = REACTION_MS) {
  if (isByKeyboard(click)) return true;
  const { time, previousTap } = press ?? { time: click.timeStamp, previousTap: lastTap };
  // A tap on another button may have changed the page too, so the wait also runs from that.
  const isSameTarget = previousTap.target === click.currentTarget;
  const lastDisturbance = isSameTarget ? changedAt : Math.max(changedAt, previousTap.time);
  return time - lastDisturbance >= reactionMs;
}

/** A button that keeps its place while its label and its action change. */
export class Button {
  /** @type {ButtonState | undefined} */
  #state;
  /** All that the player can tell of the button. When this changes, the guard starts afresh. */
  #meaning = "";
  #changedAt = 0;

  /** Only a button on which a hasty tap can do no harm should be left unguarded. */
  constructor(className = "", { isGuarded = true } = {}) {
    this.element = make("button", { className, hidden: true });
    this.element.onclick = (event) => {
      event.preventDefault();
      if (this.element.ariaDisabled === "true") return;
      const reactionMs = isGuarded ? REACTION_MS : 0;
      if (isDeliberate(event, this.#changedAt, reactionMs)) this.#state?.onPress();
    };
  }

  /** @param {ButtonState | false | null | undefined} state A falsy one hides the button. */
  show(state) {
    this.#state = state || undefined;
    const { label = "", subject = "", isEnabled = true, isBusy = false } = state || {};
    const meaning = JSON.stringify([label, subject, isEnabled, isBusy]);
    if (meaning === this.#meaning) return;
    this.#meaning = meaning;
    this.restartGuard();
    setText(this.element, label);
    this.element.hidden = !state;
    // Unlike `disabled`, this lets the button keep the focus.
    this.element.ariaDisabled = String(isBusy || !isEnabled);
    this.element.ariaBusy = String(isBusy);
  }

  /** Call this when the button may have moved under a finger that was aimed at something else. */
  restartGuard() {
    this.#changedAt = performance.now();
  }
}

/**
 * Makes a guarded button that always does the same.
 * @param {string} label
 * @param {() => void} onPress
 */
export function guardedButton(label, onPress, className = "") {
  const button = new Button(className);
  button.show({ label, onPress });
  return button.element;
}

/**
 * Makes a button with no guard, for something that can be undone at once.
 * @param {string} label
 * @param {() => void} onPress
 */
export function plainButton(label, onPress, className = "") {
  return make("button", { type: "button", onclick: onPress, className }, label);
}
