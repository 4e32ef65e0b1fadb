// The top of every page, and the title of its tab.

import { button } from "./button.js";
import { fill, make, part } from "./dom.js";
import { recall, remember } from "./memory.js";
import { LANGUAGES, language, say } from "./words.js";

const needs = { table: "", call: "" };

/**
 * Marks the title while a game needs the player.
 * @param {keyof typeof needs} source
 * @param {string} need
 */
export function markTitle(source, need) {
  needs[source] = need;
  const first = needs.table || needs.call;
  const title = first ? `● ${first} · ${say("gomoku")}` : say("gomoku");
  if (document.title !== title) document.title = title;
}

function soundSwitch() {
  const toggle = () => {
    const isOn = sound.ariaPressed !== "true";
    remember("sound", isOn ? "on" : "off");
    sound.ariaPressed = String(isOn);
  };
  const sound = button(say("sound"), toggle, "quiet");
  sound.ariaPressed = String(recall("sound") !== "off");
  return sound;
}

function languageChoice() {
  const options = LANGUAGES.map(
    ({ code, name }) => new Option(name, code, false, code === language.code),
  );
  const choice = make("select", { ariaLabel: say("language"), className: "quiet" }, ...options);
  choice.onchange = () => {
    remember("language", choice.value);
    location.reload();
  };
  return choice;
}

/** @param {HTMLElement} calls */
export function showHeader(calls) {
  document.documentElement.lang = language.code;
  const home = make("a", { href: "#" }, make("img", { src: "icon.svg", alt: "" }), say("gomoku"));
  fill(part("top"), make("h1", {}, home), calls, soundSwitch(), languageChoice());
}
