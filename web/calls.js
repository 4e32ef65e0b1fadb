// The banner that leads to a game which needs the player, whatever they are looking at.

import { Button } from "./button.js";
import { make } from "./dom.js";
import { markTitle } from "./header.js";
import { sound } from "./sound.js";
import { say, shorten } from "./words.js";

/** @import { Listed } from "./protocol" */

/**
 * The host repeats its calls after every cut. This is the same for a call and its repeats.
 * @param {Listed} call
 */
const occasion = (call) => `${call.id} ${call.need} ${call.plies} ${call.date}`;

/** @param {Listed} call */
function callWords(call) {
  const opponent = shorten(call.names[call.seat === 0 ? 1 : 0] || say("someone"));
  return say(`call-${call.need}`, opponent);
}

export class Calls {
  /** @type {Map<string, Listed>} By game, the newest last. */
  #calls = new Map();
  /** @type {Set<string>} */
  #rung = new Set();
  /** @type {Set<string>} */
  #dismissed = new Set();
  #go = new Button("go");
  #dismiss = new Button("dismiss");
  element = make(
    "div",
    { className: "call", role: "alert" },
    this.#go.element,
    this.#dismiss.element,
  );

  constructor() {
    this.#dismiss.element.ariaLabel = say("close");
  }

  /** @param {Listed} call */
  hear(call) {
    this.#calls.delete(call.id);
    if (call.need) {
      this.#calls.set(call.id, call);
      if (!this.#rung.has(occasion(call))) sound("call");
      this.#rung.add(occasion(call));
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
    const calls = [...this.#calls.values()].filter((it) => !this.#dismissed.has(occasion(it)));
    const call = calls.at(-1);
    const words = call ? callWords(call) : "";
    const label = calls.length > 1 ? `${words} (+${calls.length - 1})` : words;
    const dismiss = () => {
      for (const it of calls) this.#dismissed.add(occasion(it));
      this.#show();
    };
    this.element.hidden = !call;
    this.#go.show(call && { label, about: call.id, act: () => (location.hash = call.id) });
    this.#dismiss.show(call && { label: "×", about: label, act: dismiss });
    markTitle("call", words);
  }
}
