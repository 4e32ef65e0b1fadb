// The two players' rows, with their clocks.

import { formatTime } from "./describe.js";
import { make, setChildren } from "./dom.js";
import { isOwnTurn } from "./game.js";
import { fullName } from "./names.js";
import { playSound } from "./sound.js";
import { tr } from "./words.js";

/** @import { GameSnapshot } from "../protocol" */

/**
 * How old the times that the host last sent are.
 * @typedef {object} Age
 * @property {number} elapsedMs
 * @property {boolean} isFrozen Whether the host is out of reach, so that no more time is counted.
 */

/**
 * Returns the milliseconds on a seat's clock, or null in a game with no clocks.
 * @param {GameSnapshot} game
 * @param {number} seat
 * @param {Age} age
 */
function timeLeft(game, seat, { elapsedMs }) {
  const timeSent = game.players[seat]?.time_left ?? null;
  if (timeSent === null) return null;
  return game.running && game.actor === seat ? timeSent - elapsedMs : timeSent;
}

/**
 * @param {GameSnapshot} game
 * @param {number | null} time
 */
function isLow(game, time) {
  return time !== null && time <= (game.low_time ?? 0);
}

/** @param {number} halfPoints */
function formatScore(halfPoints) {
  if (halfPoints === 1) return "½";
  return `${Math.floor(halfPoints / 2)}${halfPoints % 2 === 1 ? "½" : ""}`;
}

/**
 * @param {GameSnapshot} game
 * @param {number} seat
 * @param {Age} age
 */
function clockCell(game, seat, age) {
  const time = timeLeft(game, seat, age);
  if (time === null) return null;
  const isStopped = age.isFrozen || (game.actor === seat && !game.running);
  let className = isLow(game, time) ? "alarm" : "";
  if (isStopped && !game.ending) className = "stopped";
  return make("time", { className }, formatTime(time));
}

/**
 * @param {GameSnapshot} game
 * @param {number} seat
 * @param {Age} age
 */
function rowCells(game, seat, age) {
  const player = game.players[seat];
  if (!player) {
    return [
      make("i", { className: "chip" }),
      make("span", { className: "muted" }, tr("free-seat")),
    ];
  }
  const { colour, presence } = player;
  const showsPresence = seat !== game.seat && !age.isFrozen;
  // `half_points` is the score from the earlier games of a series of rematches.
  const isRematch = game.players.some((either) => either?.half_points);
  return [
    make("i", { className: `chip ${colour}`, role: "img", ariaLabel: tr(colour) }),
    make("strong", {}, fullName(game, seat)),
    showsPresence &&
      make("small", { className: `presence at-${presence}` }, tr(`presence-${presence}`)),
    isRematch && make("span", { className: "score" }, formatScore(player.total_half_points)),
    clockCell(game, seat, age),
  ];
}

export class Players {
  /** The far row is the opponent's, above the board. The near one is the player's, below it. */
  far = make("div", { className: "player far" });
  near = make("div", { className: "player near" });
  /** Whether the warning of low time has sounded. */
  #hasWarned = false;

  /**
   * @param {GameSnapshot} game
   * @param {Age} age
   */
  show(game, age) {
    const nearSeat = game.seat ?? 0;
    for (const seat of game.players.keys()) {
      const row = seat === nearSeat ? this.near : this.far;
      const fresh = make("div", {}, ...rowCells(game, seat, age));
      if (fresh.innerHTML !== row.innerHTML) setChildren(row, ...fresh.childNodes);
      row.classList.toggle("acting", game.actor === seat);
    }
    this.#warnOfLowTime(game, age);
  }

  /**
   * The warning sounds once in a game, or once a move if the clock starts afresh for each.
   * @param {GameSnapshot} game
   * @param {Age} age
   */
  #warnOfLowTime(game, age) {
    if (game.seat === null) return;
    const isShortOfTime = isOwnTurn(game) && isLow(game, timeLeft(game, game.seat, age));
    if (!isShortOfTime && game.clock?.each_move) this.#hasWarned = false;
    if (!isShortOfTime || !game.running || this.#hasWarned) return;
    this.#hasWarned = true;
    playSound("lowTime");
  }
}
