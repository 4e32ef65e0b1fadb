// The headline under the board, which says whose turn it is, and the smaller lines below it.

import {
  describeEndedOffer,
  describeOpening,
  describeSituation,
  describeStoppedClock,
  describePassOrDecision,
  formatTime,
} from "./describe.js";
import { make, setText } from "./dom.js";
import { asSentence, tr } from "./words.js";

/** @import { GameSnapshot } from "../protocol" */

/**
 * What the page knows beyond the game. A text is "" if there is nothing to say.
 * @typedef {object} Circumstances
 * @property {string} warning What is wrong with the connection, or with the point that is aimed at.
 * @property {string} lostSeat Why the player has become a spectator.
 * @property {string} replayPosition Which move is shown, while a finished game is stepped through.
 * @property {boolean} isSendingStep
 * @property {number} markedFifthMoves How many the player has marked to offer, and not yet sent.
 * @property {number | undefined} claimInMs The wait to claim the win from an absent opponent.
 */

/** @param {number | undefined} waitMs */
function describeClaim(waitMs) {
  if (waitMs === undefined) return "";
  return waitMs > 0 ? tr("claim-in", formatTime(waitMs)) : tr("claim-now");
}

/**
 * @param {GameSnapshot} game
 * @param {Circumstances} circumstances
 * @param {string} detail What goes with the headline.
 */
function sentencesUnderHeadline(game, circumstances, detail) {
  if (game.ending) return [detail, circumstances.replayPosition];
  const isInOpening = game.duty !== null;
  return [
    game.seat === null && (circumstances.lostSeat || tr("watching")),
    isInOpening && game.opening_name && asSentence(describeOpening(game)),
    describePassOrDecision(game),
    !circumstances.isSendingStep && detail,
    describeStoppedClock(game),
  ];
}

export class Status {
  #headline = make("h2");
  /** How an offer of a draw, a takeback or a rematch has just ended. */
  #endedOffer = make("strong");
  #detail = make("span");
  /** This is not announced, since a screen reader would read the countdown out every second. */
  #claim = make("span", { ariaLive: "off" });
  element = make(
    "div",
    { className: "status", role: "status", ariaAtomic: "false" },
    this.#headline,
    make("p", {}, this.#endedOffer, " ", this.#detail, " ", this.#claim),
  );

  /**
   * @param {GameSnapshot} game
   * @param {Circumstances} circumstances
   */
  show(game, circumstances) {
    const { warning, isSendingStep, markedFifthMoves, claimInMs } = circumstances;
    const { headline, detail } = describeSituation(game, markedFifthMoves);
    const sentences = sentencesUnderHeadline(game, circumstances, detail).filter(Boolean);
    setText(this.#headline, isSendingStep ? tr("sending") : headline);
    setText(this.#endedOffer, describeEndedOffer(game));
    setText(this.#detail, warning || sentences.join(" "));
    setText(this.#claim, warning ? "" : describeClaim(claimInMs));
    this.#detail.className = warning ? "alarm" : "";
    this.element.classList.toggle("final", Boolean(game.ending));
  }
}
