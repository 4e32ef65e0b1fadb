// The form for a new game. It remembers its values.

import { Button } from "./button.js";
import { field, make } from "./dom.js";
import { recall, remember } from "./memory.js";
import { NameField, sendName } from "./name.js";
import { say } from "./words.js";

/** @import { Outbox } from "./outbox.js" */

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

/**
 * @param {string[]} values
 * @param {(value: string) => string} word
 */
function choice(values, word, chosen = values[0]) {
  const options = values.map((value) => new Option(word(value), value, false, value === chosen));
  return make("select", {}, ...options);
}

/**
 * @param {number} least
 * @param {number} most
 * @param {number} value
 */
function number(least, most, value) {
  const range = { min: String(least), max: String(most) };
  return make("input", { type: "number", ...range, value: String(value), required: true });
}

export class NewGame {
  /** Each by the name of its label. */
  #controls = {
    rule: choice(RULES, (it) => say(`rule-${it}`)),
    opening: choice(OPENINGS, (it) => say(`opening-${it}`)),
    size: choice(SIZES, (it) => `${it}×${it}`, "15"),
    colour: choice(["random", "black", "white"], say),
    who: choice(["private", "public"], say),
    clock: choice(["none", "game", "move"], (it) => say(`clock-${it}`)),
    minutes: number(1, 120, 10),
    increment: number(0, 60, 0),
    seconds: number(3, 120, 30),
  };
  create = new Button("primary");

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
    this.name = new NameField(outbox);
    const fields = Object.entries(this.#controls).map(([name, control]) => {
      control.name = name;
      control.value = recall(`form-${name}`) ?? control.value;
      control.oninput = () => {
        if (control.validity.valid) remember(`form-${name}`, control.value);
        this.show();
      };
      return field(say(name), control);
    });
    this.element = make(
      "form",
      { className: "card new-game" },
      make("h2", {}, say("new-game")),
      this.name.element,
      make("div", { className: "fields" }, ...fields),
      this.create.element,
    );
  }

  show() {
    const { clock, minutes, increment, seconds } = this.#controls;
    minutes.disabled = increment.disabled = clock.value !== "game";
    seconds.disabled = clock.value !== "move";
    this.name.show();
    const isBusy = this.outbox.has("create");
    this.create.show({ label: say("create"), act: () => this.#submit(), isBusy });
  }

  #submit() {
    if (!this.element.reportValidity()) return;
    const { rule, opening, size, colour, who, clock, minutes, increment, seconds } = this.#controls;
    const clocks = {
      game: { total: 60 * minutes.valueAsNumber, increment: increment.valueAsNumber },
      move: { total: seconds.valueAsNumber, each_move: true },
    };
    sendName(this.outbox);
    this.outbox.post({
      type: "create",
      rule: rule.value,
      opening: opening.value,
      size: Number(size.value),
      colour: colour.value,
      clock: clocks[/** @type {keyof typeof clocks} */ (clock.value)],
      public: who.value === "public",
    });
  }
}
