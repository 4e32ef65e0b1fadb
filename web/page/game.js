// Reading a game as the host sends it. The host works out all that follows from the rules.
//
// A player has a seat, 0 or 1, and a spectator has none. The `actor` is the seat that must act. A
// step is a text such as "h8", "pass", "take-black" or "offer-h7" (a fifth move).

/** @import { GameSnapshot } from "../protocol" */

/** @param {number} seat */
export function otherSeat(seat) {
  return 1 - seat;
}

/** @param {GameSnapshot} game */
export function isOwnTurn(game) {
  return game.seat !== null && game.actor === game.seat;
}

/** @param {GameSnapshot} game */
export function isWaitingForPlayer(game) {
  return game.actor === null && !game.ending;
}

/**
 * @param {GameSnapshot} game
 * @param {string} colour
 */
export function seatWithColour(game, colour) {
  return game.players.findIndex((player) => player?.colour === colour);
}

/**
 * Returns the offer of a draw, a takeback or a rematch that is open, if any.
 * @param {GameSnapshot} game
 */
export function openOffer(game) {
  if (!game.offer) return undefined;
  const [maker, what] = game.offer;
  const isOwn = game.seat === maker;
  const isForPlayer = game.seat === otherSeat(maker);
  return { maker, what, isOwn, isForPlayer };
}

/**
 * Returns the steps that the takeback which is asked for would undo.
 * @param {GameSnapshot} game
 */
export function undoneSteps(game) {
  return game.steps.slice(game.steps.length - game.undoes);
}

/**
 * Takes a step apart: "take-black" has the verb "take" and the object "black".
 * @param {string} step
 */
export function parseStep(step) {
  const [verb = "", object = ""] = step.split("-");
  return { verb, object };
}

/**
 * Returns the points on which these steps put a stone or an offer.
 * @param {string[]} steps
 */
export function pointsOf(steps) {
  return steps.flatMap((step) => step.match(/[a-z]\d+$/) ?? []);
}

/**
 * @param {GameSnapshot} game
 * @param {string} point
 */
export function foulAt(game, point) {
  return game.fouls.find((foul) => foul.point === point);
}

/**
 * @param {GameSnapshot} game
 * @param {string} point
 */
export function isBarredByOpening(game, point) {
  return game.points !== null && !game.points.includes(point);
}
