// The page's frame: its header, its notice, and the lobby or the table that the address names.

import { Connection } from "./connection.js";
import { button, fill, make, recall, remember, write } from "./dom.js";
import { Lobby } from "./lobby.js";
import { Table } from "./table.js";
import { LANGUAGES, language, say } from "./words.js";

/** @import { Page } from "./protocol" */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} text */
const notify = (text) => write(part("notice"), text);

/** @type {Page | undefined} */
let page;
const connection = new Connection(
  (tell) => {
    if (tell.type === "welcome") {
      notify("");
      page?.greeted();
    } else if (tell.type === "error" && tell.code !== "stale") {
      notify(say(`error-${tell.code}`) || tell.message);
    } else if (tell.type === "game") {
      notify("");
    }
    page?.hear(tell);
  },
  () => notify(say("reconnecting")),
);

function showHeader() {
  const isSilent = recall("sound") === "off";
  const sound = button(
    say("sound"),
    () => {
      const isOn = sound.ariaPressed !== "true";
      remember("sound", isOn ? "on" : "off");
      sound.ariaPressed = String(isOn);
    },
    "quiet",
  );
  sound.ariaPressed = String(!isSilent);
  const options = LANGUAGES.map(
    ({ code, name }) => new Option(name, code, false, code === language.code),
  );
  const languages = make("select", { ariaLabel: say("language"), className: "quiet" }, ...options);
  languages.onchange = () => {
    remember("language", languages.value);
    location.reload();
  };
  const home = make("a", { href: "#" }, make("img", { src: "icon.svg", alt: "" }), say("gomoku"));
  fill(part("top"), make("h1", {}, home), sound, languages);
}

function route() {
  page?.close();
  const id = location.hash.slice(1);
  document.title = say("gomoku");
  if (connection.isOpen) notify("");
  page = id ? new Table(id, connection) : new Lobby(connection);
  fill(part("main"), page.element);
  if (connection.isOpen) page.greeted();
}

document.documentElement.lang = language.code;
showHeader();
addEventListener("hashchange", route);
route();
