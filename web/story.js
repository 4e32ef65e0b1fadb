// A game in words: what each step was, whose turn it is, and how it ended.

import { describeTerms, language, nameOf, say } from "./words.js";

/** @import { Game } from "./protocol" */

/**
 * What a player does instead of choosing a colour.
 * @param {Game} game
 */
const waiver = (game) => (game.opening === "swap2" ? "stones" : "offers");

/**
 * A step, or a choice of one, in a word or two.
 * @param {Game} game
 * @param {string} step
 */
export function stepWords(game, step) {
  const [kind = "", value = ""] = step.split("-");
  if (kind === "waive") return say(`waive-${waiver(game)}`);
  if (kind === "declare" || kind === "offer") return say(`step-${kind}`, value);
  if (kind === "resign" || kind === "time") {
    const loser = game.players.findIndex((it) => it?.colour === value);
    const how = game.ending === "abandoned" ? "abandoned" : kind;
    return say("by", nameOf(game, loser), say(`step-${how}`));
  }
  return say(`step-${step}`) || say(`step-${kind}`) || step;
}

/**
 * Who decided what in a step of the opening. Empty for any other step.
 * @param {Game} game
 * @param {number} index
 */
export function decisionWords(game, index) {
  const decision = game.decisions.find((it) => it.step === index);
  if (!decision) return "";
  const name = nameOf(game, decision.seat);
  const [kind, value = ""] = game.steps[index]?.split("-") ?? [];
  if (kind === "take") return say(`${decision.swapped ? "swapped" : "stayed"}-${value}`, name);
  if (kind === "declare") return say("declared", name, value);
  return kind === "waive" ? say(`waived-${waiver(game)}`, name) : "";
}

/**
 * What the board does not show: a pass just now, or the opening's latest decision.
 * @param {Game} game
 */
export function news(game) {
  if (game.steps.at(-1) === "pass" && game.actor !== null)
    return say("passed", nameOf(game, 1 - game.actor));
  const latest = game.decisions.findLast((it) => decisionWords(game, it.step));
  // Whoever chose often places the next stone at once, before the other player has read of it.
  const isFresh = latest && (game.duty || latest.step >= game.steps.length - 2);
  return isFresh && latest.seat !== game.seat
    ? say("sentence", decisionWords(game, latest.step))
    : "";
}

/** @param {Game} game */
export function openingName({ opening_name: name }) {
  return name ? `${name.number}\u00a0${name[language.script]}` : "";
}

/** @param {Game} game */
export function termsAndOpening(game) {
  const parts = [describeTerms(game), !game.duty && openingName(game)];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {Game} game
 * @returns {[string, string]}
 */
function ending(game) {
  const loser = say(game.result === "black" ? "white" : "black");
  const how = say(`ending-${game.ending}`, loser);
  if (!game.result) return [say("aborted"), how];
  if (game.result === "draw") return [say("drawn"), how];
  const winner = game.players.findIndex((it) => it?.colour === game.result);
  return [winner === game.seat ? say("you-won") : say("won", nameOf(game, winner)), how];
}

/**
 * A headline and a detail.
 * @param {Game} game
 * @param {number} held How many fifth moves the player has put on the board and not yet sent.
 * @returns {[string, string]}
 */
export function situation(game, held) {
  if (game.ending) return ending(game);
  if (game.actor === null) return [say("waiting"), ""];
  const isOwn = game.actor === game.seat;
  const actor = nameOf(game, game.actor);
  if (!isOwn && game.players[game.actor]?.presence === "away") return [say("is-away", actor), ""];
  if (!game.duty) return [isOwn ? say("your-move") : say("thinking", actor), ""];
  const [duty] = game.duty.split("-");
  const task = duty === "place" ? `place-${game.next}` : duty;
  if (!isOwn) return [say(`doing-${task}`, actor), ""];
  const detail = duty === "place" ? (game.points ? "marked" : "anywhere") : duty;
  const offered = game.offers.length + held;
  return [say(`duty-${task}`), say(`detail-${detail}`, offered, game.offers_wanted ?? 0)];
}

/**
 * How the last offer ended, if it has just ended with no deal.
 * @param {Game} game
 */
export function offerEnding(game) {
  if (!game.offer_ended) return "";
  const [, what, how] = game.offer_ended;
  return say(`${how}-${what}`);
}

/**
 * Why the clock of the player to act is not running, if it is not.
 * @param {Game} game
 */
export function clockWait(game) {
  if (!game.clock || game.running || game.actor === null) return "";
  if (game.begun) return say("clock-waits-return", nameOf(game, game.actor));
  // An opening's instructions need the room, and the clock itself shows that it waits.
  return game.duty ? "" : say("clock-waits-start");
}

/**
 * The steps that the takeback which is asked for would undo.
 * @param {Game} game
 */
export function undoneSteps(game) {
  return game.steps.slice(game.steps.length - game.undoes);
}
