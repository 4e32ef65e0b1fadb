// The player's name. It is remembered as it is typed, and told to the host when the typing stops.

import { field, make } from "./dom.js";
import { recall, remember } from "./memory.js";
import { say } from "./words.js";

/** @import { Outbox } from "./outbox.js" */

const TYPING_PAUSE = 1000;

/**
 * Tells the host of a name that it has yet to hear.
 * @param {Outbox} outbox
 */
export function sendName(outbox) {
  if (recall("name-unsent") !== "yes") return;
  remember("name-unsent", "no");
  outbox.post({ type: "name", name: recall("name") ?? "" });
}

export class NameField {
  #input = make("input", { maxLength: 40, autocomplete: "given-name", enterKeyHint: "done" });
  #timer = 0;
  element = field(say("your-name"), this.#input);

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
    this.#input.oninput = () => {
      remember("name", this.#input.value);
      remember("name-unsent", "yes");
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => sendName(outbox), TYPING_PAUSE);
    };
    this.#input.onchange = () => sendName(outbox);
  }

  /** @param {string} seated The name at the table, which a seat brings along from another device. */
  show(seated = "") {
    this.element.ariaBusy = String(this.outbox.has("name"));
    if (document.activeElement !== this.#input) this.#input.value = recall("name") ?? seated;
  }
}
