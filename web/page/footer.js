// What a game needs only now and then: the player's name, moving a seat, and the game's record.

import { Button } from "./button.js";
import { make } from "./dom.js";
import { NameField } from "./name-field.js";
import { SeatCodeField } from "./seat.js";

/** @import { GameSnapshot } from "../protocol" */
/** @import { Outbox } from "./outbox.js" */

/** A download's link is released after this long, when the browser has long finished with it. */
const DOWNLOAD_LIFE_MS = 60_000;

/** @param {{ name: string, text: string }} file */
export function downloadSgf({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-go-sgf" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

export class Footer {
  #download = new Button("quiet");
  #moveSeat = new Button("quiet");

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
    this.nameField = new NameField(outbox);
    this.codeField = new SeatCodeField(outbox);
    this.element = make(
      "section",
      { className: "footer" },
      this.nameField.element,
      make("div", { className: "links" }, this.#download.element, this.#moveSeat.element),
      this.codeField.element,
    );
  }

  /** @param {GameSnapshot} game */
  show(game) {
    const player = game.seat === null ? null : game.players[game.seat];
    this.nameField.element.hidden = !player;
    this.nameField.show(player?.name);
    this.codeField.element.hidden = Boolean(player);
    this.codeField.show();

    const moveSeat = this.outbox.buttonFor("move-seat", { type: "seat-code", game: game.id });
    const download = this.outbox.buttonFor("download", { type: "sgf", game: game.id });
    this.#moveSeat.show(player && !game.ending && moveSeat);
    this.#download.show(game.ending && download);
  }
}
