// The page's texts. Their English is in `words.json`, and the host serves their translations.

import { recall } from "./memory.js";

/** @import { Game, Terms } from "./protocol" */

/** Each with the script in which it names Renju's openings. */
export const LANGUAGES = /** @type {const} */ ([
  { code: "en", name: "English", script: "latin" },
  { code: "zh-CN", name: "简体中文", script: "hanzi" },
  { code: "zh-TW", name: "繁體中文", script: "kanji" },
  { code: "ja", name: "日本語", script: "kanji" },
  { code: "ko", name: "한국어", script: "hangul" },
  { code: "ru", name: "Русский", script: "latin" },
  { code: "vi", name: "Tiếng Việt", script: "latin" },
]);

function browserLanguage() {
  try {
    const { language, script } = new Intl.Locale(navigator.language).maximize();
    if (language !== "zh") return language;
    return script === "Hant" ? "zh-TW" : "zh-CN";
  } catch {
    // WebKitGTK passes on the system's locale, even if it is "C".
    return "en";
  }
}

const wanted = recall("language") ?? browserLanguage();
export const language = LANGUAGES.find(({ code }) => code === wanted) ?? LANGUAGES[0];

/** @type {Record<string, string>} */
const texts = await (await fetch(new URL(`words/${language.code}.json`, import.meta.url))).json();

/**
 * The text of that name, or an empty one if there is none. A gap `{}` in it takes the next value,
 * and a gap such as `{1}` the value with that number.
 * @param {string} name
 * @param {(string | number)[]} values
 */
export function say(name, ...values) {
  const text = texts[name] ?? "";
  let next = 0;
  return text.replace(/\{(\d?)\}/g, (_, place) => String(values[place ? Number(place) : next++]));
}

/** @param {Terms} terms */
export function describeTerms({ rule, size, opening, clock }) {
  const minutes = Math.round((clock?.total ?? 0) / 6) / 10;
  const forGame =
    clock && say(clock.increment ? "with-increment" : "whole-game", minutes, clock.increment);
  const time = clock?.each_move ? say("each-move", clock.total) : forGame;
  const parts = [
    say(`rule-${rule}`),
    `${size}×${size}`,
    opening !== "free" && say(`opening-${opening}`),
    time,
  ];
  const unbroken = parts.flatMap((it) => (it ? it.replaceAll(" ", "\u00a0") : []));
  return unbroken.join(" · ");
}

/**
 * Cuts down a pile of accents, which would draw over the lines around it.
 * @param {string} text
 */
export function tame(text) {
  return text.replace(/(\p{M}{3})\p{M}+/gu, "$1");
}

/**
 * Short enough to leave room for the rest of a sentence.
 * @param {string} name
 */
export function shorten(name) {
  const letters = [...tame(name)];
  return letters.length > 16 ? `${letters.slice(0, 15).join("")}…` : letters.join("");
}

/**
 * @param {Game} game
 * @param {number} seat
 */
export function fullName(game, seat) {
  const standIn = seat === game.seat ? say("you") : say("player", seat + 1);
  return tame(game.players[seat]?.name || standIn);
}

/**
 * @param {Game} game
 * @param {number} seat
 */
export function nameOf(game, seat) {
  return shorten(fullName(game, seat));
}
