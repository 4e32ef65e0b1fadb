// The headline under the board, and the lines below it.

import { make, write } from "./dom.js";
import { clockFace } from "./players.js";
import { clockWait, news, offerEnding, openingName, situation } from "./story.js";
import { say } from "./words.js";

/** @import { Game } from "./protocol" */

/**
 * What the page knows beyond the game. Each text is empty if there is nothing to say.
 * @typedef {object} Circumstances
 * @property {string} trouble With the connection.
 * @property {string} remark On the point that is aimed at.
 * @property {string} seatLoss
 * @property {string} place In a finished game that is stepped through.
 * @property {boolean} isSending A step.
 * @property {number} held Fifth moves.
 * @property {number | undefined} claimIn
 */

/** @param {number | undefined} wait */
function claimWords(wait) {
  if (wait === undefined) return "";
  return wait > 0 ? say("claim-in", clockFace(wait)) : say("claim-now");
}

export class Status {
  #headline = make("h2");
  #offerEnding = make("strong");
  #detail = make("span");
  /** A screen reader would read a countdown out every second. */
  #claim = make("span", { ariaLive: "off" });
  element = make(
    "div",
    { className: "status", role: "status", ariaAtomic: "false" },
    this.#headline,
    make("p", {}, this.#offerEnding, " ", this.#detail, " ", this.#claim),
  );

  /**
   * @param {Game} game
   * @param {Circumstances} circumstances
   */
  show(game, { trouble, remark, seatLoss, place, isSending, held, claimIn }) {
    const [headline, detail] = situation(game, held);
    const watching = game.seat === null ? seatLoss || say("watching") : "";
    const opening = game.duty && game.opening_name && say("sentence", openingName(game));
    const playing = [watching, opening, news(game), isSending ? "" : detail, clockWait(game)];
    const usual = game.ending ? [detail, place] : playing;
    const alarm = trouble || remark;
    write(this.#headline, isSending ? say("sending") : headline);
    write(this.#offerEnding, offerEnding(game));
    write(this.#detail, alarm || usual.filter(Boolean).join(" "));
    write(this.#claim, alarm ? "" : claimWords(claimIn));
    this.#detail.className = alarm ? "alarm" : "";
    this.element.classList.toggle("final", Boolean(game.ending));
  }
}
