// The field for the player's name. The name is remembered as it is typed, and sent to the host when
// the typing stops.

import { labelled, make } from "./dom.js";
import { hostOptions } from "./options.js";
import { browserStore } from "./storage.js";
import { tr } from "./words.js";

/** @import { Outbox } from "./outbox.js" */

const TYPING_PAUSE_MS = 1000;

/** @param {Outbox} outbox */
export function sendNameIfChanged(outbox) {
  if (browserStore.get("name-unsent") !== "yes") return;
  browserStore.set("name-unsent", "no");
  outbox.post({ type: "name", name: browserStore.get("name") ?? "" });
}

export class NameField {
  #input = make("input", {
    maxLength: hostOptions.name_characters,
    autocomplete: "given-name",
    enterKeyHint: "done",
  });
  #timer = 0;
  element = labelled(tr("your-name"), this.#input);

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
    this.#input.oninput = () => {
      browserStore.set("name", this.#input.value);
      browserStore.set("name-unsent", "yes");
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => sendNameIfChanged(outbox), TYPING_PAUSE_MS);
    };
    this.#input.onchange = () => sendNameIfChanged(outbox);
  }

  /** @param {string} nameInGame It is shown if this browser has no name, as after moving a seat. */
  show(nameInGame = "") {
    this.element.ariaBusy = String(this.outbox.has("name"));
    const isBeingTyped = document.activeElement === this.#input;
    if (!isBeingTyped) this.#input.value = browserStore.get("name") ?? nameInGame;
  }
}
