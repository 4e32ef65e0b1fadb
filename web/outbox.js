// The player's actions, each kept and sent again until the host has carried it out or refused it.

import { tab } from "./memory.js";

/** @import { Connection } from "./connection.js" */
/** @import { Ask, Tell } from "./protocol" */

/** The host remembers only so many refs, so no more may be unanswered at once. */
const MOST_SENT = 8;
const STORAGE_RETRY = 2000;

/** `crypto.randomUUID` needs https, which a host on a home network does not have. */
function randomRef() {
  const numbers = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(numbers, (number) => number.toString(36)).join("-");
}

export class Outbox {
  /** @type {Ask[]} The oldest first. */
  #asks = JSON.parse(tab.recall("outbox") ?? "[]");
  /** @type {Set<Ask>} Those that the present socket has carried. */
  #sent = new Set();

  /**
   * @param {Connection} connection
   * @param {() => void} posted
   */
  constructor(connection, posted) {
    this.connection = connection;
    this.posted = posted;
  }

  /** @param {Ask} ask */
  post(ask) {
    this.#keep([...this.#asks, { ...ask, ref: randomRef() }]);
    this.#flush();
    this.posted();
  }

  /**
   * @param {string} type
   * @param {string} [game]
   */
  pending(type, game) {
    return this.#asks.filter((ask) => ask.type === type && ask.game === game);
  }

  /**
   * @param {string} type
   * @param {string} [game]
   */
  has(type, game) {
    return this.pending(type, game).length > 0;
  }

  resend() {
    this.#sent.clear();
    this.#flush();
  }

  /**
   * Returns the action that this message ends, if it ends one.
   * @param {Tell} tell
   */
  hear(tell) {
    let ask = "ref" in tell ? this.#asks.find((it) => it.ref === tell.ref) : undefined;
    if (ask && tell.type === "error" && tell.code === "storage") {
      // A pause ends with a resend, but a disk can also fail once with no pause.
      if (this.connection.state === "open") setTimeout(() => this.resend(), STORAGE_RETRY);
      ask = undefined;
    }
    if (ask) {
      this.#sent.delete(ask);
      this.#keep(this.#asks.filter((it) => it !== ask));
      this.#flush();
    }
    if (this.#asks.length > 0) this.connection.expect();
    return ask;
  }

  /** @param {Ask[]} asks */
  #keep(asks) {
    this.#asks = asks;
    tab.remember("outbox", JSON.stringify(asks));
  }

  #flush() {
    for (const ask of this.#asks.slice(0, MOST_SENT)) {
      if (!this.#sent.has(ask)) this.connection.send(ask);
      this.#sent.add(ask);
    }
  }
}
