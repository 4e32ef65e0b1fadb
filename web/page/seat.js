// Carrying a seat to another device. One device shows a short code, and the player types it on the
// other, so that no link ever gives a seat away.

import { Button } from "./button.js";
import { make } from "./dom.js";
import { openDialog } from "./notice.js";
import { tabStore } from "./storage.js";
import { tr } from "./words.js";

/** @import { GameSnapshot } from "../protocol" */
/** @import { Outbox } from "./outbox.js" */

/** The player's seat in one game, and what has become of it. */
export class OwnSeat {
  /** @type {HTMLDialogElement | undefined} */
  #codeDialog;

  /** @param {string} gameId */
  constructor(gameId) {
    /** This key stores the name of the text that would explain losing the seat. */
    this.reasonKey = `seat-${gameId}`;
  }

  /** @param {string} code */
  showCode(code) {
    const inHalves = code.replace(/^(\w{4})(\w{4})$/, "$1-$2");
    const body = [
      make("p", { className: "code" }, inHalves),
      make("p", {}, tr("code-how", location.host, tr("have-code"))),
      make("p", { className: "muted" }, tr("code-life")),
    ];
    this.#codeDialog?.close();
    this.#codeDialog = openDialog({ title: tr("move-seat"), body, closeLabel: tr("close") });
    tabStore.set(this.reasonKey, "seat-moved");
  }

  /**
   * The host does not say why a seat is lost, so this notes the likely reason while it is held.
   * @param {GameSnapshot} game
   */
  update(game) {
    if (game.seat === null) {
      this.#codeDialog?.close();
      return;
    }
    // A provisional seat is freed if its player goes away. But once a code has been shown, the seat
    // is more likely to go to another device.
    const mayBeFreed = game.provisional_seat === game.seat && !this.#codeDialog;
    tabStore.set(this.reasonKey, mayBeFreed ? "seat-freed" : "seat-moved");
  }

  /**
   * Says why a player has become a spectator. Returns "" for anyone else.
   * @param {GameSnapshot} game
   */
  describeLoss(game) {
    return game.seat === null ? tr(tabStore.get(this.reasonKey) ?? "") : "";
  }
}

/** The field into which a code from another device is typed. */
export class SeatCodeField {
  #input = make("input", {
    ariaLabel: tr("seat-code"),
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
    make("summary", {}, tr("have-code")),
    make("form", { className: "row" }, this.#input, this.#take.element),
  );

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
  }

  show() {
    const isBusy = this.outbox.has("take-seat");
    this.#take.show({ label: tr("take-seat"), isBusy, onPress: () => this.#submit() });
  }

  #submit() {
    const code = this.#input.value.trim();
    if (code) this.outbox.post({ type: "take-seat", code });
    else this.#input.focus();
  }
}
