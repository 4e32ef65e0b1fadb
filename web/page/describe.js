// A game in words: its terms, what each step was, whose turn it is, and how it ended.
//
// `tr` looks a text up by its name. Many are named after a value that the host sends, as
// "rule-renju" is. A game's `duty` is what its opening rule asks for next, or null, and its `actor`
// is the seat that must act. A step is a text such as "h8", "take-black" or "offer-h7".

import { isOwnTurn, otherSeat, parseStep, seatWithColour } from "./game.js";
import { shortName } from "./names.js";
import { asSentence, tr } from "./words.js";

/** @import { Clock, GameSnapshot, Terms } from "../protocol" */

/** @typedef {{ headline: string, detail: string }} Situation */

const NO_BREAK_SPACE = "\u00a0";

/** @param {Clock} clock */
function describeClock({ total, increment, each_move }) {
  if (each_move) return tr("each-move", total);
  // `total` is in seconds, and is shown in minutes with at most one decimal.
  const tenthsOfMinutes = Math.round(total / 6);
  return tr(increment ? "with-increment" : "whole-game", tenthsOfMinutes / 10, increment);
}

/** @param {Terms} terms */
export function describeTerms({ rule, size, opening, clock }) {
  const parts = [tr(`rule-${rule}`), `${size}×${size}`];
  if (opening !== "free") parts.push(tr(`opening-${opening}`));
  if (clock) parts.push(describeClock(clock));
  return parts.map((part) => part.replaceAll(" ", NO_BREAK_SPACE)).join(" · ");
}

/**
 * Returns which of Renju's named openings the game has, or "".
 * @param {GameSnapshot} game
 */
export function describeOpening({ opening_name: name }) {
  if (!name) return "";
  return name.number + NO_BREAK_SPACE + tr(`named-opening-${name.number}`);
}

/**
 * Names a step in a word or two, for a list of steps or for a button.
 * @param {GameSnapshot} game
 * @param {string} step
 */
export function describeStep(game, step) {
  const { verb, object } = parseStep(step);
  if (verb === "waive") return tr(`waive-${game.waiver}`);
  if (verb === "declare" || verb === "offer") return tr(`step-${verb}`, object);
  if (verb === "resign" || verb === "time") {
    const loser = shortName(game, seatWithColour(game, object));
    const how = game.ending === "abandoned" ? "abandoned" : verb;
    return tr("by", loser, tr(`step-${how}`));
  }
  // A point has no text, and stands for itself.
  return tr(`step-${step}`) || step;
}

/**
 * Says who decided what in the step with this index. Returns "" unless it is a choice in the
 * opening.
 * @param {GameSnapshot} game
 * @param {number} index
 */
export function describeDecision(game, index) {
  const decision = game.decisions.find(({ step }) => step === index);
  if (!decision) return "";
  const name = shortName(game, decision.seat);
  const { verb, object } = parseStep(game.steps[index] ?? "");
  if (verb === "take") return tr(`${decision.swapped ? "swapped" : "stayed"}-${object}`, name);
  if (verb === "declare") return tr("declared", name, object);
  if (verb === "waive") return tr(`waived-${game.waiver}`, name);
  return "";
}

/**
 * Tells what the board does not show: a pass just now, or the opening's latest decision.
 * @param {GameSnapshot} game
 */
export function describePassOrDecision(game) {
  if (game.steps.at(-1) === "pass" && game.actor !== null) {
    return tr("passed", shortName(game, otherSeat(game.actor)));
  }
  const latest = game.decisions.findLast(({ step }) => describeDecision(game, step));
  if (!latest || latest.seat === game.seat) return "";
  // The decision is still told one step later, since its maker often plays on at once.
  const isRecent = game.duty !== null || latest.step >= game.steps.length - 2;
  return isRecent ? asSentence(describeDecision(game, latest.step)) : "";
}

/**
 * @param {GameSnapshot} game
 * @returns {Situation}
 */
function describeEnding(game) {
  const loser = game.result === "black" ? "white" : "black";
  const detail = tr(`ending-${game.ending}`, tr(loser));
  if (!game.result) return { headline: tr("aborted"), detail };
  if (game.result === "draw") return { headline: tr("drawn"), detail };
  const winner = seatWithColour(game, game.result);
  const headline = winner === game.seat ? tr("you-won") : tr("won", shortName(game, winner));
  return { headline, detail };
}

/**
 * @param {GameSnapshot} game
 * @param {number} markedFifthMoves How many the player has marked to offer, and not yet sent.
 * @returns {Situation}
 */
export function describeSituation(game, markedFifthMoves) {
  if (game.ending) return describeEnding(game);
  if (game.actor === null) return { headline: tr("waiting"), detail: "" };
  // The duties "choose-or-place" and "choose-or-offer" share the texts of "choose".
  const duty = game.duty?.split("-")[0];
  const task = duty === "place" ? `place-${game.next}` : duty;
  if (!isOwnTurn(game)) {
    let text = task ? `doing-${task}` : "thinking";
    if (game.players[game.actor]?.presence === "away") text = "is-away";
    return { headline: tr(text, shortName(game, game.actor)), detail: "" };
  }
  if (!duty) return { headline: tr("your-move"), detail: "" };
  const headline = tr(`duty-${task}`);
  if (duty === "place") {
    return { headline, detail: tr(game.points ? "detail-marked" : "detail-anywhere") };
  }
  const offered = game.offers.length + markedFifthMoves;
  return { headline, detail: tr(`detail-${duty}`, offered, game.offers_wanted ?? 0) };
}

/**
 * Says how a draw, takeback or rematch that was on offer has just ended unaccepted.
 * @param {GameSnapshot} game
 */
export function describeEndedOffer(game) {
  if (!game.offer_ended) return "";
  const [, what, how] = game.offer_ended;
  return tr(`${how}-${what}`);
}

/**
 * Says why the clock of the player who must act is not running, if it is not.
 * @param {GameSnapshot} game
 */
export function describeStoppedClock(game) {
  if (!game.clock || game.running || game.actor === null) return "";
  if (game.begun) return tr("clock-waits-return", shortName(game, game.actor));
  // An opening's instructions need the room, and the clock itself shows that it waits.
  return game.duty ? "" : tr("clock-waits-start");
}

/**
 * Writes a time as a clock shows it, such as "4:05".
 * @param {number} milliseconds
 */
export function formatTime(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
