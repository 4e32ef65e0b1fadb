// The two players' rows, with their clocks.

import { fill, make } from "./dom.js";
import { sound } from "./sound.js";
import { fullName, say } from "./words.js";

/** @import { Game, Player } from "./protocol" */

/** @param {number} milliseconds */
export function clockFace(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {number} elapsed
 */
function timeLeft(game, seat, elapsed) {
  const left = game.players[seat]?.time_left ?? null;
  return left !== null && game.running && game.actor === seat ? left - elapsed : left;
}

/**
 * @param {Game} game
 * @param {number | null} left
 */
const isLow = (game, left) => left !== null && left <= (game.low_time ?? 0);

/**
 * @param {Game} game
 * @param {Player} player
 */
function score(game, player) {
  const earned = game.result === "draw" ? 1 : game.result === player.colour ? 2 : 0;
  const halves = player.half_points + earned;
  return halves === 1 ? "½" : `${halves >> 1}${halves % 2 ? "½" : ""}`;
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {number} elapsed
 * @param {boolean} isFrozen
 */
function rowParts(game, seat, elapsed, isFrozen) {
  const player = game.players[seat];
  if (!player)
    return [
      make("i", { className: "chip" }),
      make("span", { className: "muted" }, say("free-seat")),
    ];
  const { colour, presence } = player;
  const left = timeLeft(game, seat, elapsed);
  const isWaiting = isFrozen || (game.actor === seat && !game.running);
  const clockLook = isWaiting && !game.ending ? "waits" : isLow(game, left) ? "alarm" : "";
  const isSeries = game.players.some((it) => it?.half_points);
  return [
    make("i", { className: `chip ${colour}`, role: "img", ariaLabel: say(colour) }),
    make("strong", {}, fullName(game, seat)),
    seat !== game.seat &&
      !isFrozen &&
      make("small", { className: `presence at-${presence}` }, say(`presence-${presence}`)),
    isSeries && make("span", { className: "score" }, score(game, player)),
    left !== null && make("time", { className: clockLook }, clockFace(left)),
  ];
}

export class Players {
  /** The opponent is above the board, and the player below. */
  far = make("div", { className: "player far" });
  near = make("div", { className: "player near" });
  #isWarned = false;

  /**
   * @param {Game} game
   * @param {number} elapsed The milliseconds that the clock has run since the host sent the game.
   * @param {boolean} isFrozen Whether the host is out of reach, so that the times are old.
   */
  show(game, elapsed, isFrozen) {
    const nearSeat = game.seat ?? 0;
    for (const seat of [0, 1]) {
      const row = seat === nearSeat ? this.near : this.far;
      const fresh = make("div", {}, ...rowParts(game, seat, elapsed, isFrozen));
      if (fresh.innerHTML !== row.innerHTML) fill(row, ...fresh.childNodes);
      row.classList.toggle("acting", game.actor === seat);
    }
    this.#warn(game, elapsed);
  }

  /**
   * Once a game, or once a move if the clock starts afresh for each.
   * @param {Game} game
   * @param {number} elapsed
   */
  #warn(game, elapsed) {
    if (game.seat === null) return;
    const isShort = game.actor === game.seat && isLow(game, timeLeft(game, game.seat, elapsed));
    if (!isShort && game.clock?.each_move) this.#isWarned = false;
    if (!isShort || !game.running || this.#isWarned) return;
    this.#isWarned = true;
    sound("low");
  }
}
