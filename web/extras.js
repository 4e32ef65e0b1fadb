// What a table needs only now and then: the player's name, moving a seat, and the record.

import { Button } from "./button.js";
import { make } from "./dom.js";
import { NameField } from "./name.js";
import { CodeField } from "./seat.js";
import { say } from "./words.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Game } from "./protocol" */

/**
 * @param {string} name
 * @param {string} text
 */
export function saveRecord(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-go-sgf" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Extras {
  #moveSeat = new Button("quiet");
  #download = new Button("quiet");

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
    this.name = new NameField(outbox);
    this.code = new CodeField(outbox);
    const buttons = make(
      "div",
      { className: "links" },
      this.#download.element,
      this.#moveSeat.element,
    );
    this.element = make(
      "section",
      { className: "extras" },
      this.name.element,
      buttons,
      this.code.element,
    );
  }

  /** @param {Game} game */
  show(game) {
    const isSeated = game.seat !== null;
    this.name.element.hidden = !isSeated;
    this.name.show(game.players[game.seat ?? -1]?.name);
    this.code.element.hidden = isSeated;
    this.code.show();

    /** @type {(label: string, type: string) => import("./button.js").Face} */
    const face = (label, type) => ({
      label: say(label),
      isBusy: this.outbox.has(type, game.id),
      act: () => this.outbox.post({ type, game: game.id }),
    });
    this.#moveSeat.show(isSeated && !game.ending && face("move-seat", "seat-code"));
    this.#download.show(game.ending !== null && face("download", "sgf"));
  }
}
