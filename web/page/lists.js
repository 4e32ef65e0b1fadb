// The lobby's lists of games. Each row is a link to its game.

import { isDeliberate } from "./button.js";
import { describeTerms } from "./describe.js";
import { make } from "./dom.js";
import { otherSeat } from "./game.js";
import { trimAccentPiles } from "./names.js";
import { language, tr } from "./words.js";

/** @import { GameLists, GameSummary } from "../protocol" */
/** @import { Child } from "./dom.js" */

/** @param {number} secondsSince1970 */
function formatDate(secondsSince1970) {
  const date = new Date(secondsSince1970 * 1000);
  const today = new Date();
  if (date.toDateString() === today.toDateString()) {
    return date.toLocaleTimeString(language.code, { timeStyle: "short" });
  }
  const year = date.getFullYear() === today.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(language.code, { year, month: "short", day: "numeric" });
}

/**
 * Returns the name of the text that says how one of the player's own games stands.
 * @param {GameSummary} game
 */
function statusOf(game) {
  if (game.ending === "aborted") return "aborted";
  if (game.result === "draw") return "drawn";
  const ownColour = game.you;
  if (game.result) return game.result === ownColour ? "you-won" : "you-lost";
  if (game.actor === null) return "invitation";
  if (game.need === "draw" || game.need === "takeback") return `asked-${game.need}`;
  return game.actor === game.seat ? "your-move" : "their-move";
}

/** @param {GameSummary} game */
function namesOf(game) {
  return game.names.map((name) => trimAccentPiles(name) || tr("someone"));
}

/** @param {GameSummary} game */
function ownGameCells(game) {
  const names = namesOf(game);
  const opponent = names.length < 2 ? tr("free-seat") : names[otherSeat(game.seat ?? 1)];
  const status = statusOf(game);
  const needsPlayer = status === "your-move" || status.startsWith("asked-");
  return [
    make("strong", {}, opponent),
    make("em", { className: needsPlayer ? "due" : status }, tr(status)),
    make("small", {}, describeTerms(game)),
    make("time", {}, formatDate(game.date)),
  ];
}

/**
 * @param {GameSummary} game
 * @param {"join" | "watch"} action
 */
function publicGameCells(game, action) {
  return [
    make("strong", {}, namesOf(game).join(" – ")),
    make("em", { className: "due" }, tr(action)),
    make("small", {}, describeTerms(game)),
  ];
}

/** @type {Record<keyof GameLists, (game: GameSummary) => HTMLElement[]>} */
const CELLS = {
  yours: ownGameCells,
  finished: ownGameCells,
  open: (game) => publicGameCells(game, "join"),
  live: (game) => publicGameCells(game, "watch"),
};

/**
 * @param {keyof GameLists} kind
 * @param {GameSummary[]} games
 * @param {{ onOpen?: (game: GameSummary) => void, footer?: Child }} extras
 */
export function gameList(kind, games, { onOpen, footer } = {}) {
  const drawnAt = performance.now();
  const rows = games.map((game) => {
    const link = make("a", { href: `#${game.id}` }, ...CELLS[kind](game));
    link.onclick = (event) => {
      if (isDeliberate(event, drawnAt)) onOpen?.(game);
      else event.preventDefault();
    };
    return make("li", {}, link);
  });
  const title = make("h2", {}, tr(`${kind}-games`));
  const body =
    rows.length > 0 ? make("ul", {}, ...rows) : make("p", { className: "muted" }, tr("none-now"));
  return make("section", { className: `card list ${kind}` }, title, body, footer);
}
