// The page's texts. Their English is in `web/words.json`, and the host serves their translations.

import { browserStore } from "./storage.js";

export const LANGUAGES = /** @type {const} */ ([
  { code: "en", name: "English" },
  { code: "zh-CN", name: "简体中文" },
  { code: "zh-TW", name: "繁體中文" },
  { code: "ja", name: "日本語" },
  { code: "ko", name: "한국어" },
  { code: "ru", name: "Русский" },
  { code: "vi", name: "Tiếng Việt" },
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

const wanted = browserStore.get("language") ?? browserLanguage();
export const language = LANGUAGES.find(({ code }) => code === wanted) ?? LANGUAGES[0];

const response = await fetch(new URL(`words/${language.code}.json`, import.meta.url));
/** @type {Record<string, string>} */
const texts = await response.json();

/**
 * Returns the text of that name in the reader's language, or "" if there is none. A gap `{}` in it
 * takes the next value, and a gap such as `{1}` the value with that number.
 * @param {string} name
 * @param {(string | number)[]} values
 */
export function tr(name, ...values) {
  const text = texts[name] ?? "";
  let nextIndex = 0;
  return text.replace(/\{(\d?)\}/g, (_gap, number) => {
    const index = number === "" ? nextIndex++ : Number(number);
    return String(values[index]);
  });
}

/**
 * Adds the language's full stop.
 * @param {string} text
 */
export function asSentence(text) {
  return tr("sentence", text);
}
