// The lobby's lists of games.

import { isDeliberate } from "./button.js";
import { make } from "./dom.js";
import { describeTerms, language, say, tame } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Listed } from "./protocol" */

/** @typedef {"yours" | "finished" | "open" | "live"} Kind */

/** @param {number} seconds Since 1970. */
function dateWords(seconds) {
  const date = new Date(seconds * 1000);
  const now = new Date();
  if (date.toDateString() === now.toDateString())
    return date.toLocaleTimeString(language.code, { timeStyle: "short" });
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(language.code, { year, month: "short", day: "numeric" });
}

/**
 * The name of the text that says how one's own game stands.
 * @param {Listed} game
 */
function standing(game) {
  if (game.ending === "aborted") return "aborted";
  if (game.result === "draw") return "drawn";
  if (game.result) return game.result === game.you ? "you-won" : "you-lost";
  if (game.actor === null) return "invitation";
  if (game.need === "draw" || game.need === "takeback") return `asked-${game.need}`;
  return game.actor === game.seat ? "your-move" : "their-move";
}

/**
 * @param {Listed} game
 * @param {Kind} kind
 */
function rowParts(game, kind) {
  const isOwn = kind === "yours" || kind === "finished";
  const names = game.names.map((name) => tame(name) || say("someone"));
  const opponent = names.length < 2 ? say("free-seat") : names[game.seat === 0 ? 1 : 0];
  const state = isOwn ? standing(game) : kind === "open" ? "join" : "watch";
  const isDue = !isOwn || state === "your-move" || state.startsWith("asked-");
  return [
    make("strong", {}, isOwn ? opponent : names.join(" – ")),
    make("em", { className: isDue ? "due" : state }, say(state)),
    make("small", {}, describeTerms(game)),
    isOwn && make("time", {}, dateWords(game.date)),
  ];
}

/**
 * @param {Kind} kind
 * @param {Listed[]} games
 * @param {(game: Listed) => void} [opened]
 * @param {Child} [foot]
 */
export function list(kind, games, opened, foot) {
  const drawn = performance.now();
  const rows = games.map((game) => {
    const link = make("a", { href: `#${game.id}` }, ...rowParts(game, kind));
    link.onclick = (event) =>
      isDeliberate(event, drawn) ? opened?.(game) : event.preventDefault();
    return make("li", {}, link);
  });
  const none = make("p", { className: "muted" }, say("none-now"));
  const body = rows.length > 0 ? make("ul", {}, ...rows) : none;
  const title = make("h2", {}, say(`${kind}-games`));
  return make("section", { className: `card list ${kind}` }, title, body, foot);
}
