// Carrying a seat to another device, by a code that is typed there. No link gives a seat away.

import { Button } from "./button.js";
import { make } from "./dom.js";
import { tab } from "./memory.js";
import { openDialog } from "./notice.js";
import { say } from "./words.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Game } from "./protocol" */

/** The player's seat at one table, and what became of it. */
export class Seat {
  /** @type {HTMLDialogElement | undefined} */
  #codeDialog;

  /** @param {string} id */
  constructor(id) {
    this.key = `seat-${id}`;
  }

  /** @param {string} code */
  showCode(code) {
    const grouped = code.replace(/^(\w{4})(\w{4})$/, "$1-$2");
    const body = [
      make("p", { className: "code" }, grouped),
      make("p", {}, say("code-how", location.host, say("have-code"))),
      make("p", { className: "muted" }, say("code-life")),
    ];
    this.#codeDialog?.close();
    this.#codeDialog = openDialog(say("move-seat"), body, say("close"));
    tab.remember(this.key, "seat-moved");
  }

  /**
   * The host does not say why a seat is lost, so this notes how it could be while it is held.
   * @param {Game} game
   */
  catchUp(game) {
    if (game.seat === null) return this.#codeDialog?.close();
    const canBeFreed = game.public && game.actor !== null && game.steps.length === 0;
    tab.remember(this.key, canBeFreed && !this.#codeDialog ? "seat-freed" : "seat-moved");
  }

  /**
   * Why a player has become a spectator. Empty for anyone else.
   * @param {Game} game
   */
  loss(game) {
    return game.seat === null ? say(tab.recall(this.key) ?? "") : "";
  }
}

export class CodeField {
  #code = make("input", {
    ariaLabel: say("seat-code"),
    placeholder: "XXXX-XXXX",
    maxLength: 20,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: false,
  });
  #take = new Button();
  element = make(
    "details",
    { className: "have-code" },
    make("summary", {}, say("have-code")),
    make("form", { className: "row" }, this.#code, this.#take.element),
  );

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
  }

  show() {
    const act = () => {
      const code = this.#code.value.trim();
      if (code) this.outbox.post({ type: "take-seat", code });
      else this.#code.focus();
    };
    this.#take.show({ label: say("take-seat"), act, isBusy: this.outbox.has("take-seat") });
  }
}
