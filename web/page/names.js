// Showing what strangers have typed: players' names, and lines of chat.

import { tr } from "./words.js";

/** @import { GameSnapshot } from "../protocol" */

const LONGEST_SHORT_NAME = 16;

/**
 * Keeps three accents on a letter at most, since more would draw over nearby lines.
 * @param {string} text
 */
export function trimAccentPiles(text) {
  return text.replace(/(\p{M}{3})\p{M}+/gu, "$1");
}

/**
 * Makes a name short enough to leave room for the rest of a sentence.
 * @param {string} name
 */
export function shorten(name) {
  const letters = [...trimAccentPiles(name)];
  if (letters.length <= LONGEST_SHORT_NAME) return letters.join("");
  return `${letters.slice(0, LONGEST_SHORT_NAME - 1).join("")}…`;
}

/**
 * @param {GameSnapshot} game
 * @param {number} seat
 */
export function fullName(game, seat) {
  const fallback = seat === game.seat ? tr("you") : tr("player", seat + 1);
  return trimAccentPiles(game.players[seat]?.name || fallback);
}

/**
 * @param {GameSnapshot} game
 * @param {number} seat
 */
export function shortName(game, seat) {
  return shorten(fullName(game, seat));
}
