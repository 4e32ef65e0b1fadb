// The WebSocket to the host. It comes back by itself after a cut, a locked phone or a restart.

import { recall, remember } from "./dom.js";

/** @import { Ask, Tell } from "./protocol" */

/** A host that is silent for this long is pinged, and after as long again taken to be gone. */
const SILENCE = 8000;
const LONGEST_WAIT = 5000;

export class Connection {
  /** Whether the host has said welcome on the present socket. */
  isOpen = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #wait = 0;

  /**
   * @param {(tell: Tell) => void} hear
   * @param {() => void} lost
   */
  constructor(hear, lost) {
    this.hear = hear;
    this.lost = lost;
    this.#connect();
    const wake = () => {
      if (document.hidden) return;
      if (this.isOpen) this.#ping(2000);
      else this.#connect();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  /**
   * What is sent with no connection is lost.
   * @param {Ask} ask
   */
  send(ask) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(ask));
  }

  /** Also tells the host of a new name. */
  greet() {
    this.send({ type: "hello", version: 1, name: recall("name") ?? "", token: recall("token") });
  }

  #connect() {
    this.#drop();
    const address = new URL("ws", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = (this.#socket = new WebSocket(address));
    socket.onopen = () => this.greet();
    socket.onclose = () => this.#retry();
    socket.onmessage = (event) => {
      this.#after(SILENCE, () => this.#ping(SILENCE));
      const tell = /** @type {Tell} */ (JSON.parse(event.data));
      if (tell.type === "welcome") {
        remember("token", tell.token);
        this.isOpen = true;
        this.#wait = 0;
      }
      this.hear(tell);
    };
    this.#after(SILENCE, () => this.#retry());
  }

  /** @param {number} patience */
  #ping(patience) {
    this.send({ type: "ping" });
    this.#after(patience, () => this.#retry());
  }

  #retry() {
    this.#drop();
    this.lost();
    this.#wait = Math.min(Math.max(2 * this.#wait, 250), LONGEST_WAIT);
    // A restarted server should not get all its clients back in the same instant.
    this.#after(this.#wait * (0.5 + Math.random() / 2), () => this.#connect());
  }

  #drop() {
    this.isOpen = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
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
