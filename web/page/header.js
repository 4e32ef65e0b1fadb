// The top of the page, and the title of its tab.

import { plainButton } from "./button.js";
import { byId, make, setChildren } from "./dom.js";
import { isSoundOn, setSoundOn } from "./sound.js";
import { browserStore } from "./storage.js";
import { LANGUAGES, language, tr } from "./words.js";

/** What the player is needed for: by the game on the screen (`table`), and by another (`call`). */
const titleAlerts = { table: "", call: "" };

/**
 * Marks the tab's title while a game needs the player.
 * @param {keyof typeof titleAlerts} source
 * @param {string} text What is needed, or "".
 */
export function setTitleAlert(source, text) {
  titleAlerts[source] = text;
  const alert = titleAlerts.table || titleAlerts.call;
  const title = alert ? `● ${alert} · ${tr("gomoku")}` : tr("gomoku");
  if (document.title !== title) document.title = title;
}

function soundSwitch() {
  const toggle = () => {
    const isOn = button.ariaPressed !== "true";
    setSoundOn(isOn);
    button.ariaPressed = String(isOn);
  };
  const button = plainButton(tr("sound"), toggle, "quiet");
  button.ariaPressed = String(isSoundOn());
  return button;
}

function languageMenu() {
  const options = LANGUAGES.map(({ code, name }) => make("option", { value: code }, name));
  const menu = make("select", { ariaLabel: tr("language"), className: "quiet" }, ...options);
  menu.value = language.code;
  menu.onchange = () => {
    browserStore.set("language", menu.value);
    location.reload();
  };
  return menu;
}

/** @param {HTMLElement} callBanner */
export function showHeader(callBanner) {
  document.documentElement.lang = language.code;
  const home = make("a", { href: "#" }, make("img", { src: "icon.svg", alt: "" }), tr("gomoku"));
  setChildren(byId("top"), make("h1", {}, home), callBanner, soundSwitch(), languageMenu());
}
