// The page's texts. Each language has a file of them in `words/`.

import { recall } from "./dom.js";

/** @import { Terms } from "./protocol" */

export const LANGUAGES = /** @type {const} */ ([
  { code: "en", name: "English" },
  { code: "zh-CN", name: "简体中文" },
  { code: "zh-TW", name: "繁體中文" },
  { code: "ja", name: "日本語" },
  { code: "ko", name: "한국어" },
  { code: "ru", name: "Русский" },
  { code: "vi", name: "Tiếng Việt" },
]);

const locale = new Intl.Locale(navigator.language).maximize();
const chinese = locale.script === "Hant" ? "zh-TW" : "zh-CN";
const wanted = recall("language") ?? (locale.language === "zh" ? chinese : locale.language);
export const language = LANGUAGES.find(({ code }) => code === wanted) ?? LANGUAGES[0];

/** @type {Record<string, string>} */
const texts = await (await fetch(new URL(`words/${language.code}.json`, import.meta.url))).json();

/**
 * A text with its gaps filled. Empty if there is none of that name.
 * @param {string} name
 * @param {(string | number)[]} values
 */
export function say(name, ...values) {
  const text = texts[name] ?? "";
  return text.replace(/\{(\d)\}/g, (_, place) => String(values[Number(place)]));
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
  return parts.filter(Boolean).join(" · ");
}
