// The first page: a new game, the player's own games, open challenges and live games.

import { fill, make, recall, remember } from "./dom.js";
import { describeTerms, say } from "./words.js";

/** @import { Connection } from "./connection.js" */
/** @import { Listed, Tell } from "./protocol" */

const RULES = ["freestyle", "standard", "renju", "caro", "caro-exact"];
const OPENINGS = [
  "free",
  "pro",
  "long-pro",
  "swap",
  "swap1",
  "swap2",
  "rif",
  "yamaguchi",
  "soosyrv8",
  "taraguchi10",
];
const SIZES = Array.from({ length: 14 }, (_, index) => String(9 + index));
const LIST_EVERY = 3000;

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
const field = (label, control) => make("label", {}, make("span", {}, say(label)), control);

/**
 * @param {string[]} values
 * @param {(value: string) => string} word
 * @param {string} chosen
 */
const choice = (values, word, chosen) =>
  make(
    "select",
    {},
    ...values.map((value) => new Option(word(value), value, false, value === chosen)),
  );

/**
 * @param {number} least
 * @param {number} most
 * @param {number} value
 */
const number = (least, most, value) =>
  make("input", {
    type: "number",
    min: `${least}`,
    max: `${most}`,
    value: `${value}`,
    required: true,
  });

/** @param {Connection} connection */
export function nameField(connection) {
  const value = recall("name") ?? "";
  const name = make("input", { value, maxLength: 40, autocomplete: "given-name" });
  name.oninput = () => remember("name", name.value);
  name.onchange = () => connection.greet();
  return field("your-name", name);
}

export class Lobby {
  #lists = make("div", { className: "lists" });
  #listed = "";
  #isCreating = false;

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    this.element = make("div", { className: "lobby" }, this.#form(), this.#lists);
    this.timer = setInterval(() => document.hidden || this.greeted(), LIST_EVERY);
  }

  greeted() {
    if (this.connection.isOpen) this.connection.send({ type: "list" });
  }

  /** @param {Tell} tell */
  hear(tell) {
    // An invitation that was left open leads back to its table when the friend comes.
    if (tell.type === "game" && (this.#isCreating || (tell.actor !== null && tell.turn === 0)))
      location.hash = tell.id;
    // The same lists are left alone, since a link in them may have the focus.
    if (tell.type !== "list" || JSON.stringify(tell) === this.#listed) return;
    this.#listed = JSON.stringify(tell);
    fill(
      this.#lists,
      tell.yours.length > 0 && list("your-games", tell.yours, "continue"),
      list("open-games", tell.open, "join"),
      list("live-games", tell.live, "watch"),
    );
  }

  close() {
    clearInterval(this.timer);
  }

  #form() {
    const rule = choice(RULES, (it) => say(`rule-${it}`), "freestyle");
    const opening = choice(OPENINGS, (it) => say(`opening-${it}`), "free");
    const size = choice(SIZES, (it) => `${it}×${it}`, "15");
    const colour = choice(["random", "black", "white"], say, "random");
    const clock = choice(["none", "game", "move"], (it) => say(`clock-${it}`), "none");
    const [minutes, increment, seconds] = [
      number(1, 120, 10),
      number(0, 60, 0),
      number(3, 120, 30),
    ];
    const isPublic = choice(["private", "public"], say, "private");
    const times = make("div", { className: "fields" });
    clock.onchange = () => {
      const forGame = [field("minutes", minutes), field("increment", increment)];
      fill(times, ...({ game: forGame, move: [field("seconds", seconds)] }[clock.value] ?? []));
    };
    const fields = { rule, opening, size, colour, clock, who: isPublic };
    const form = make(
      "form",
      { className: "card" },
      make("h2", {}, say("new-game")),
      nameField(this.connection),
      make(
        "div",
        { className: "fields" },
        ...Object.entries(fields).map(([name, it]) => field(name, it)),
      ),
      times,
      make("button", { className: "primary" }, say("create")),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      /** @type {Record<string, object>} */
      const clocks = {
        game: { total: 60 * minutes.valueAsNumber, increment: increment.valueAsNumber },
        move: { total: seconds.valueAsNumber, each_move: true },
      };
      this.#isCreating = true;
      this.connection.send({
        type: "create",
        rule: rule.value,
        opening: opening.value,
        size: Number(size.value),
        colour: colour.value,
        clock: clocks[clock.value],
        public: isPublic.value === "public",
      });
    };
    return form;
  }
}

/**
 * @param {string} title
 * @param {Listed[]} games
 * @param {string} verb
 */
function list(title, games, verb) {
  const row = (/** @type {Listed} */ game) => {
    const names = game.names.map((name) => name || say("someone")).join(" – ");
    const words = make(
      "span",
      {},
      make("strong", {}, names),
      make("small", {}, describeTerms(game)),
    );
    return make("li", {}, make("a", { href: `#${game.id}` }, words, make("em", {}, say(verb))));
  };
  const rows =
    games.length > 0
      ? make("ul", {}, ...games.map(row))
      : make("p", { className: "muted" }, say("none-now"));
  return make("section", { className: "card" }, make("h2", {}, say(title)), rows);
}
