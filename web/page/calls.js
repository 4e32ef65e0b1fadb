// The banner that leads to a game which needs the player, whatever they are looking at. A *call* is
// the host's message that a game needs them. A later call whose `need` is null withdraws it.

import { Button } from "./button.js";
import { make } from "./dom.js";
import { otherSeat } from "./game.js";
import { setTitleAlert } from "./header.js";
import { shorten } from "./names.js";
import { goToGame } from "./route.js";
import { playSound } from "./sound.js";
import { tr } from "./words.js";

/** @import { GameSummary } from "../protocol" */

/**
 * The host repeats its calls on each new connection. A call and its repeats have the same key.
 * @param {GameSummary} call
 */
function keyOf(call) {
  return `${call.id} ${call.need} ${call.plies} ${call.date}`;
}

/** @param {GameSummary} call */
function describeCall(call) {
  const opponent = call.names[otherSeat(call.seat ?? 1)] || tr("someone");
  return tr(`call-${call.need}`, shorten(opponent));
}

export class CallBanner {
  /** @type {Map<string, GameSummary>} The calls by their games' ids, the newest last. */
  #calls = new Map();
  /** @type {Set<string>} The calls that have had their sound, by `keyOf`. */
  #soundedKeys = new Set();
  /** @type {Set<string>} The calls that the player has closed, by `keyOf`. */
  #dismissedKeys = new Set();
  #go = new Button("go");
  #dismiss = new Button("dismiss");

  constructor() {
    this.#dismiss.element.ariaLabel = tr("close");
    const buttons = [this.#go.element, this.#dismiss.element];
    this.element = make("div", { className: "call", role: "alert" }, ...buttons);
  }

  /** @param {GameSummary} call */
  receive(call) {
    // Deleting first also moves a renewed call to the end of the map, as the newest.
    this.#calls.delete(call.id);
    if (call.need) {
      this.#calls.set(call.id, call);
      if (!this.#soundedKeys.has(keyOf(call))) playSound("call");
      this.#soundedKeys.add(keyOf(call));
    }
    this.#show();
  }

  /** @param {string} id */
  forget(id) {
    this.#calls.delete(id);
    this.#show();
  }

  forgetAll() {
    this.#calls.clear();
    this.#show();
  }

  #show() {
    const calls = [...this.#calls.values()].filter((call) => !this.#dismissedKeys.has(keyOf(call)));
    const newest = calls.at(-1);
    const text = newest ? describeCall(newest) : "";
    const label = calls.length > 1 ? `${text} (+${calls.length - 1})` : text;
    const dismissAll = () => {
      for (const call of calls) this.#dismissedKeys.add(keyOf(call));
      this.#show();
    };
    this.element.hidden = !newest;
    this.#go.show(newest && { label, subject: newest.id, onPress: () => goToGame(newest.id) });
    this.#dismiss.show(newest && { label: "×", subject: label, onPress: dismissAll });
    setTitleAlert("call", text);
  }
}
