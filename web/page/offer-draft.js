// Under some opening rules, Black offers several fifth moves. The player marks them one by one, and
// can unmark them. The host is sent none until the whole set is confirmed.

import { isOwnTurn } from "./game.js";
import { tr } from "./words.js";

/** @import { GameSnapshot } from "../protocol" */

export class OfferDraft {
  /** @param {string[]} points */
  constructor(points) {
    this.points = points;
  }

  /** @param {GameSnapshot} game */
  isComplete(game) {
    const count = game.offers.length + this.points.length;
    return this.points.length > 0 && count === game.offers_wanted;
  }

  /**
   * Says why a point can be neither marked nor unmarked, or returns "".
   * @param {GameSnapshot} game
   * @param {string} point
   */
  objectionTo(game, point) {
    if (this.points.includes(point)) return "";
    if (this.isComplete(game)) return tr("enough-offers");
    const mirrorImages = game.mirrors.find((group) => group.includes(point)) ?? [];
    const twin = this.points.find((marked) => mirrorImages.includes(marked));
    return twin ? tr("mirrors", point, twin) : "";
  }

  /** @param {string} point */
  toggle(point) {
    if (this.points.includes(point)) this.points = this.points.filter((other) => other !== point);
    else this.points = [...this.points, point];
  }

  /**
   * Keeps only the points that can still be offered.
   * @param {GameSnapshot} game
   */
  update(game) {
    const legalPoints = isOwnTurn(game) && game.duty === "offer" ? (game.points ?? []) : [];
    this.points = this.points.filter((point) => legalPoints.includes(point));
  }
}
