// Fifth moves that are on the board, but can be withdrawn. The host hears of none until the set is
// confirmed.

import { say } from "./words.js";

/** @import { Game } from "./protocol" */

/**
 * The same for any two fifth moves that mirror each other: the stones as they lie around it.
 * @param {Game} game
 * @param {string} fifth
 */
function outlook(game, fifth) {
  const turns = Array.from({ length: 8 }, (_, turn) => {
    const stones = game.moves.map((point, ply) => {
      const x = (point.charCodeAt(0) - fifth.charCodeAt(0)) * (turn & 1 ? -1 : 1);
      const y = (Number(point.slice(1)) - Number(fifth.slice(1))) * (turn & 2 ? -1 : 1);
      return String(turn & 4 ? [ply % 2, y, x] : [ply % 2, x, y]);
    });
    return stones.sort().join(" ");
  });
  return turns.sort()[0];
}

export class Fifths {
  /** @type {string[]} */
  held = [];

  /** @param {Game} game */
  areComplete(game) {
    return this.held.length > 0 && game.offers.length + this.held.length === game.offers_wanted;
  }

  /**
   * Why a point can be neither offered nor withdrawn, if so.
   * @param {Game} game
   * @param {string} point
   */
  objection(game, point) {
    if (this.held.includes(point)) return "";
    if (this.areComplete(game)) return say("enough-offers");
    const twin = this.held.find((it) => outlook(game, it) === outlook(game, point));
    return twin ? say("mirrors", point, twin) : "";
  }

  /** @param {string} point */
  toggle(point) {
    const others = this.held.filter((it) => it !== point);
    this.held = others.length < this.held.length ? others : [...others, point];
  }

  /**
   * Keeps those that the game still waits for.
   * @param {Game} game
   */
  catchUp(game) {
    const isDue = game.duty === "offer" && game.actor === game.seat;
    this.held = this.held.filter((it) => isDue && game.points?.includes(it));
  }
}
