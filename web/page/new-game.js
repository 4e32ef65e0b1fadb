// The form for a new game. It remembers its values.

import { Button } from "./button.js";
import { labelled, make } from "./dom.js";
import { NameField, sendNameIfChanged } from "./name-field.js";
import { hostOptions } from "./options.js";
import { browserStore } from "./storage.js";
import { tr } from "./words.js";

/** @import { Clock, ColourPreference, OpeningRule, Rule } from "../protocol" */
/** @import { Outbox } from "./outbox.js" */

/**
 * @template {string | number} Value
 * @param {Value[]} values
 * @param {(value: Value) => string} labelOf
 */
function menu(values, labelOf, initial = values[0]) {
  const options = values.map((value) => make("option", { value: String(value) }, labelOf(value)));
  const select = make("select", {}, ...options);
  select.value = String(initial);
  return select;
}

/** @param {{ min: number, max: number, initial: number }} range */
function numberInput({ min, max, initial }) {
  const range = { min: String(min), max: String(max) };
  return make("input", { type: "number", ...range, value: String(initial), required: true });
}

export class NewGameForm {
  /** A control's key is also the name of the text that labels it. */
  #controls = {
    rule: menu(hostOptions.rules, (rule) => tr(`rule-${rule}`)),
    opening: menu(hostOptions.openings, (opening) => tr(`opening-${opening}`)),
    size: menu(hostOptions.sizes, (size) => `${size}×${size}`, hostOptions.default_size),
    colour: menu(["random", "black", "white"], tr),
    who: menu(["private", "public"], tr),
    clock: menu(["none", "game", "move"], (kind) => tr(`clock-${kind}`)),
    minutes: numberInput({ min: 1, max: 120, initial: 10 }),
    increment: numberInput({ min: 0, max: 60, initial: 0 }),
    seconds: numberInput({ min: 3, max: 120, initial: 30 }),
  };
  createButton = new Button("primary");

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
    this.nameField = new NameField(outbox);
    const fields = Object.entries(this.#controls).map(([name, control]) => {
      control.name = name;
      control.value = browserStore.get(`form-${name}`) ?? control.value;
      control.oninput = () => {
        if (control.validity.valid) browserStore.set(`form-${name}`, control.value);
        this.show();
      };
      return labelled(tr(name), control);
    });
    this.element = make(
      "form",
      { className: "card new-game" },
      make("h2", {}, tr("new-game")),
      this.nameField.element,
      make("div", { className: "fields" }, ...fields),
      this.createButton.element,
    );
  }

  show() {
    // The style sheet hides a field that is disabled.
    const { clock, minutes, increment, seconds } = this.#controls;
    minutes.disabled = clock.value !== "game";
    increment.disabled = clock.value !== "game";
    seconds.disabled = clock.value !== "move";
    this.nameField.show();
    const isBusy = this.outbox.has("create");
    this.createButton.show({ label: tr("create"), onPress: () => this.#submit(), isBusy });
  }

  /** @returns {Clock | null} */
  #chosenClock() {
    const { clock, minutes, increment, seconds } = this.#controls;
    if (clock.value === "game") {
      const total = 60 * minutes.valueAsNumber;
      return { total, increment: increment.valueAsNumber, each_move: false };
    }
    if (clock.value === "move") {
      return { total: seconds.valueAsNumber, increment: 0, each_move: true };
    }
    return null;
  }

  #submit() {
    if (!this.element.reportValidity()) return;
    const { rule, opening, size, colour, who } = this.#controls;
    sendNameIfChanged(this.outbox);
    this.outbox.post({
      type: "create",
      rule: /** @type {Rule} */ (rule.value),
      opening: /** @type {OpeningRule} */ (opening.value),
      size: Number(size.value),
      colour: /** @type {ColourPreference} */ (colour.value),
      clock: this.#chosenClock(),
      public: who.value === "public",
    });
  }
}
