// What is shown over the page: a notice that goes by itself, and a dialog that waits for an answer.

import { guardedButton, plainButton } from "./button.js";
import { byId, make, setChildren } from "./dom.js";

const NOTICE_LIFE_MS = 8000;
let noticeTimer = 0;

function hideNotice() {
  setChildren(byId("notice"));
}

/** @param {string} text */
export function showNotice(text) {
  setChildren(byId("notice"), plainButton(text, hideNotice));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(hideNotice, NOTICE_LIFE_MS);
}

/**
 * @param {object} content
 * @param {string} content.title
 * @param {Node[]} content.body
 * @param {string} content.closeLabel The label of the button that only closes the dialog.
 * @param {{ label: string, onPress: () => void }} [content.action] A second button.
 */
export function openDialog({ title, body, closeLabel, action }) {
  const dialog = make("dialog", { className: "card", ariaLabel: title });
  const closeButton = guardedButton(closeLabel, () => dialog.close());
  closeButton.autofocus = true;
  const closeAndAct = () => {
    dialog.close();
    action?.onPress();
  };
  const actionButton = action && guardedButton(action.label, closeAndAct, "primary");
  const buttons = make("div", { className: "buttons" }, actionButton, closeButton);
  setChildren(dialog, make("h2", {}, title), ...body, buttons);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
