// What is said over the page: a notice that goes by itself, and a dialog that waits for an answer.

import { button, guarded } from "./button.js";
import { fill, make, part } from "./dom.js";

const NOTICE_LIFE = 8000;
let timer = 0;

/** @param {string} text */
export function notify(text) {
  const dismiss = () => fill(part("notice"));
  fill(part("notice"), button(text, dismiss));
  clearTimeout(timer);
  timer = setTimeout(dismiss, NOTICE_LIFE);
}

/**
 * @param {string} title
 * @param {Node[]} body
 * @param {string} dismissal The label of the button that only closes it.
 * @param {{ label: string, act: () => void }} [deed]
 */
export function openDialog(title, body, dismissal, deed) {
  const dialog = make("dialog", { className: "card", ariaLabel: title });
  const dismiss = guarded(dismissal, () => dialog.close());
  dismiss.autofocus = true;
  const confirm = () => {
    dialog.close();
    deed?.act();
  };
  const buttons = [deed && guarded(deed.label, confirm, "primary"), dismiss];
  fill(dialog, make("h2", {}, title), ...body, make("div", { className: "buttons" }, ...buttons));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
