// What stands beside the board, in words: the players, the status and the steps.

import { make } from "./dom.js";
import { describeTerms, say } from "./words.js";

/** @import { Game } from "./protocol" */

/** @param {number} milliseconds */
export function clockFace(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {Game} game
 * @param {number} seat
 */
export function nameOf(game, seat) {
  return game.players[seat]?.name || (seat === game.seat ? say("you") : say("player", seat + 1));
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {number} elapsed The milliseconds since the host sent the game.
 */
export function playerRow(game, seat, elapsed) {
  const player = game.players[seat];
  if (!player)
    return make("li", { className: "muted" }, make("i", { className: "chip" }), say("free-seat"));
  const earned = game.result === "draw" ? 1 : game.result === player.colour ? 2 : 0;
  const points = player.half_points + earned;
  const score = `${points >> 1 || (points ? "" : 0)}${points % 2 ? "½" : ""}`;
  const isSeries = game.players.some((it) => it?.half_points);
  const left =
    player.time_left === null
      ? null
      : player.time_left - (game.running && game.actor === seat ? elapsed : 0);
  return make(
    "li",
    { className: game.actor === seat ? "acting" : "" },
    make("i", { className: `chip ${player.colour}`, role: "img", ariaLabel: say(player.colour) }),
    make("strong", {}, nameOf(game, seat)),
    player.claim_in !== null && !game.result && make("small", { className: "alarm" }, say("away")),
    isSeries && make("span", { className: "score" }, score),
    left !== null && make("time", { className: left <= 10_000 ? "alarm" : "" }, clockFace(left)),
  );
}

/**
 * A headline and a detail.
 * @param {Game} game
 * @returns {[string, string]}
 */
export function status(game) {
  if (game.result === "draw") return [say("drawn"), say(`ending-${game.ending}`)];
  if (game.result) {
    const winner = game.players.findIndex((it) => it?.colour === game.result);
    const loser = say(game.result === "black" ? "white" : "black");
    return [
      winner === game.seat ? say("you-won") : say("won", nameOf(game, winner)),
      say(`ending-${game.ending}`, loser),
    ];
  }
  if (game.actor === null) return [say("waiting"), describeTerms(game)];
  if (game.actor !== game.seat)
    return [say("thinking", nameOf(game, game.actor)), describeTerms(game)];
  if (!game.duty) return [say("your-move"), describeTerms(game)];
  const duty = game.duty.split("-")[0];
  const order = say(duty === "place" ? `duty-place-${game.next}` : `duty-${duty}`);
  const detail = duty === "place" ? (game.points ? "marked" : "anywhere") : duty;
  return [order, say(`detail-${detail}`, game.offers.length, game.offers_wanted ?? 0)];
}

/**
 * A step, or a choice of one, in a word or two.
 * @param {string} step
 * @param {string | null} duty
 */
export function stepWords(step, duty = null) {
  const [kind = "", value = ""] = step.split("-");
  if (kind === "waive" && duty) return say(`waive-${duty}`);
  if (kind === "declare" || kind === "offer") return say(`step-${kind}`, value);
  return say(`step-${step}`) || say(`step-${kind}`) || step;
}
