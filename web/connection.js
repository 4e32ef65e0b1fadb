// The WebSocket to the host. It comes back by itself after a cut, a locked phone or a restart.

import { recall, remember } from "./memory.js";

/** @import { Ask, Tell } from "./protocol" */

/** The host is pinged after this much silence, or sooner if it owes an answer. */
const SILENCE = 5000;
const ANSWER = 1000;
/** A socket that brings no pong or no welcome in this time is replaced. */
const PONG = 1500;
const WELCOME = 3000;
const MOST_PATIENCE = 8;
const LONGEST_WAIT = 4000;

export class Connection {
  /** @type {"new" | "open" | "paused" | "lost"} It is paused while the host's disk refuses. */
  state = "new";
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #wait = 0;
  /** Stretches the times above, so that a slow link is not taken for a dead one for ever. */
  #patience = 1;
  #isOwed = false;
  #pinged = 0;

  /**
   * @param {(tell: Tell) => void} hear
   * @param {() => void} changed Called when the state has changed.
   */
  constructor(hear, changed) {
    this.hear = hear;
    this.changed = changed;
    this.#connect();
    const wake = () => {
      if (document.hidden) return;
      if (this.state === "lost") this.#connect();
      else if (this.state !== "new") this.#ping();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  /** The name of the text that says what is wrong, if anything is. */
  get trouble() {
    return { new: "", open: "", paused: "error-storage", lost: "reconnecting" }[this.state];
  }

  /**
   * Sends it now or never. What must arrive goes through the outbox.
   * @param {Ask} ask
   */
  send(ask) {
    if (this.state !== "open") return;
    this.#write(ask);
    this.expect();
  }

  /** The host owes an answer, so silence is soon suspect. */
  expect() {
    if (this.state !== "open" || this.#isOwed) return;
    this.#isOwed = true;
    this.#after(ANSWER * this.#patience, () => this.#ping());
  }

  /** @param {Ask} ask */
  #write(ask) {
    this.#socket?.send(JSON.stringify(ask));
  }

  #connect() {
    this.#drop();
    const address = new URL("ws", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => {
      const name = recall("name") ?? "";
      this.#write({ type: "hello", version: 1, name, token: recall("token"), calls: true });
    };
    this.#socket.onclose = () => this.#retry();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#after(WELCOME * this.#patience, () => this.#replace());
  }

  /** @param {Tell} tell */
  #receive(tell) {
    const isPrompt = tell.type === "pong" && performance.now() - this.#pinged < ANSWER;
    if (isPrompt) this.#patience = 1;
    this.#isOwed = false;
    this.#after(SILENCE, () => this.#ping());
    if (tell.type === "welcome") {
      remember("token", tell.token);
      this.#wait = 0;
      this.#become("open");
    } else if (tell.type === "pause") {
      this.#become(tell.paused ? "paused" : "open");
    }
    this.hear(tell);
  }

  #ping() {
    this.#isOwed = true;
    this.#pinged = performance.now();
    this.#write({ type: "ping" });
    this.#after(PONG * this.#patience, () => this.#replace());
  }

  #replace() {
    this.#patience = Math.min(this.#patience + 1, MOST_PATIENCE);
    this.#connect();
    this.#become("lost");
  }

  #retry() {
    this.#drop();
    this.#wait = Math.min(Math.max(2 * this.#wait, 250), LONGEST_WAIT);
    // A restarted server should not get all its clients back in the same instant.
    this.#after(this.#wait * (0.5 + Math.random() / 2), () => this.#connect());
    this.#become("lost");
  }

  #drop() {
    this.#isOwed = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  /** @param {Connection["state"]} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.changed();
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
