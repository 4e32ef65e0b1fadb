// The WebSocket to the host. It comes back by itself after an outage, a locked phone or a restart.
//
// A socket whose network has vanished does not close. So a silent host is pinged, and the socket is
// replaced if no answer comes. One timer serves for whichever of these steps is next.

import { browserStore } from "./storage.js";

/** @import { Envelope, HostMessage } from "../protocol" */

const PROTOCOL_VERSION = 1;
/** The host is pinged after this long with no message, or sooner if it owes an answer. */
const PING_AFTER_SILENCE_MS = 5000;
const PING_AFTER_SENDING_MS = 1000;
/** A socket is replaced if a ping, or a new connection, has had no answer for this long. */
const PONG_TIMEOUT_MS = 1500;
const WELCOME_TIMEOUT_MS = 3000;
const MOST_TIMEOUT_FACTOR = 8;
/** The wait before connecting again doubles each time, from the shortest to the longest. */
const SHORTEST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

export class Connection {
  /** @type {"new" | "open" | "paused" | "lost"} It is paused while the host cannot save games. */
  state = "new";
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #retryMs = 0;
  /** This multiplies the timeouts, so that a slow line is not taken for a dead one for ever. */
  #timeoutFactor = 1;
  /** Whether something has been sent since the host's last message. */
  #isAnswerDue = false;
  #pingedAt = 0;

  /** @param {{ onMessage: (message: HostMessage) => void, onStateChange: () => void }} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    this.#connect();
    document.addEventListener("visibilitychange", () => this.#checkAtOnce());
    addEventListener("online", () => this.#checkAtOnce());
  }

  /** The name of the text that says what is wrong, or "" if nothing is. */
  get problem() {
    if (this.state === "paused") return "error-storage";
    return this.state === "lost" ? "reconnecting" : "";
  }

  /**
   * Sends a message now or never. What must arrive goes through the outbox.
   * @param {Envelope} message
   */
  send(message) {
    if (this.state !== "open") return;
    this.#write(message);
    this.expectAnswer();
  }

  /** Notes that the host owes an answer, so that it is pinged soon if none comes. */
  expectAnswer() {
    if (this.state !== "open" || this.#isAnswerDue) return;
    this.#isAnswerDue = true;
    this.#setTimer(PING_AFTER_SENDING_MS * this.#timeoutFactor, () => this.#ping());
  }

  /** Tests the socket when the tab or the network comes back, as it may have died meanwhile. */
  #checkAtOnce() {
    if (document.hidden) return;
    if (this.state === "lost") this.#connect();
    else if (this.state !== "new") this.#ping();
  }

  /** @param {Envelope} message */
  #write(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  #connect() {
    this.#closeSocket();
    const address = new URL("ws", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => this.#sayHello();
    this.#socket.onclose = () => this.#retryLater();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#setTimer(WELCOME_TIMEOUT_MS * this.#timeoutFactor, () => this.#replaceSilentSocket());
  }

  #sayHello() {
    const name = browserStore.get("name") ?? "";
    const token = browserStore.get("token");
    this.#write({ type: "hello", version: PROTOCOL_VERSION, name, token, calls: true });
  }

  /** @param {HostMessage} message */
  #receive(message) {
    // A quick answer to a ping shows that the line is fast again.
    const sincePing = performance.now() - this.#pingedAt;
    if (message.type === "pong" && sincePing < PING_AFTER_SENDING_MS) this.#timeoutFactor = 1;
    this.#isAnswerDue = false;
    this.#setTimer(PING_AFTER_SILENCE_MS, () => this.#ping());
    if (message.type === "welcome") {
      browserStore.set("token", message.token);
      this.#retryMs = 0;
      this.#setState("open");
    } else if (message.type === "pause") {
      this.#setState(message.paused ? "paused" : "open");
    }
    this.listeners.onMessage(message);
  }

  #ping() {
    this.#isAnswerDue = true;
    this.#pingedAt = performance.now();
    this.#write({ type: "ping" });
    this.#setTimer(PONG_TIMEOUT_MS * this.#timeoutFactor, () => this.#replaceSilentSocket());
  }

  #replaceSilentSocket() {
    this.#timeoutFactor = Math.min(this.#timeoutFactor + 1, MOST_TIMEOUT_FACTOR);
    this.#connect();
    this.#setState("lost");
  }

  #retryLater() {
    this.#closeSocket();
    this.#retryMs = Math.min(Math.max(2 * this.#retryMs, SHORTEST_RETRY_MS), LONGEST_RETRY_MS);
    // A restarted server should not get all its clients back in the same instant.
    const jitter = 0.5 + Math.random() / 2;
    this.#setTimer(this.#retryMs * jitter, () => this.#connect());
    this.#setState("lost");
  }

  #closeSocket() {
    this.#isAnswerDue = false;
    if (!this.#socket) return;
    this.#socket.onopen = null;
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
  }

  /** @param {Connection["state"]} state */
  #setState(state) {
    if (state === this.state) return;
    this.state = state;
    this.listeners.onStateChange();
  }

  /**
   * @param {number} delayMs
   * @param {() => void} action
   */
  #setTimer(delayMs, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
}
