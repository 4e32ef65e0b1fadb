// The player's actions. Each is kept, even through a reload, and sent again until the host has
// carried it out or refused it. It has a `ref`, by which the host carries it out only once.

import { hostOptions } from "./options.js";
import { tabStore } from "./storage.js";
import { tr } from "./words.js";

/** @import { Envelope, HostMessage } from "../protocol" */
/** @import { ButtonState } from "./button.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Outgoing } from "./types" */

/** An action that the host could not save is sent again after this long. */
const STORAGE_RETRY_MS = 2000;

/** Makes a new ref. `crypto.randomUUID` needs https, which a host on a home network lacks. */
function randomRef() {
  const numbers = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(numbers, (number) => number.toString(36)).join("-");
}

/** @param {Envelope} action */
export function gameIdOf(action) {
  return "game" in action ? action.game : undefined;
}

export class Outbox {
  /** @type {Envelope[]} The oldest is first. */
  #actions = JSON.parse(tabStore.get("outbox") ?? "[]");
  /** @type {Set<Envelope>} These have been handed to the connection since the last `resend`. */
  #sent = new Set();

  /**
   * @param {Connection} connection
   * @param {() => void} onPost
   */
  constructor(connection, onPost) {
    this.connection = connection;
    this.onPost = onPost;
  }

  /** @param {Envelope} action */
  post(action) {
    this.#store([...this.#actions, { ...action, ref: randomRef() }]);
    this.#sendUnsent();
    this.onPost();
  }

  /**
   * Returns the unanswered actions of a type, in one game or in none.
   * @template {Envelope["type"]} Type
   * @param {Type} type
   * @param {string} [gameId]
   */
  pending(type, gameId) {
    const actions = this.#actions.filter(
      (action) => action.type === type && gameIdOf(action) === gameId,
    );
    return /** @type {Outgoing<Type>[]} */ (actions);
  }

  /**
   * @param {Envelope["type"]} type
   * @param {string} [gameId]
   */
  has(type, gameId) {
    return this.pending(type, gameId).length > 0;
  }

  /**
   * Describes a button that posts `action`, and is busy until the host has answered.
   * @param {string} textName
   * @param {Envelope} action
   * @returns {ButtonState}
   */
  buttonFor(textName, action) {
    const isBusy = this.has(action.type, gameIdOf(action));
    return { label: tr(textName), isBusy, onPress: () => this.post(action) };
  }

  /** Sends every unanswered action again, as after a new connection. */
  resend() {
    this.#sent.clear();
    this.#sendUnsent();
  }

  /**
   * Takes any message from the host. Returns the action that it finishes, if it finishes one.
   * @param {HostMessage} message
   */
  receive(message) {
    const finished = this.#takeFinished(message);
    if (this.#actions.length > 0) this.connection.expectAnswer();
    return finished;
  }

  /** @param {HostMessage} message */
  #takeFinished(message) {
    if (!("ref" in message)) return undefined;
    const action = this.#actions.find(({ ref }) => ref === message.ref);
    if (!action) return undefined;
    if (message.type === "error" && message.code === "storage") {
      // The end of a pause brings a resend, but a disk can also fail once with no pause.
      if (this.connection.state === "open") setTimeout(() => this.resend(), STORAGE_RETRY_MS);
      return undefined;
    }
    this.#sent.delete(action);
    this.#store(this.#actions.filter((other) => other !== action));
    this.#sendUnsent();
    return action;
  }

  /** @param {Envelope[]} actions */
  #store(actions) {
    this.#actions = actions;
    tabStore.set("outbox", JSON.stringify(actions));
  }

  /** The host remembers only so many refs, so no more actions than that are under way at once. */
  #sendUnsent() {
    for (const action of this.#actions.slice(0, hostOptions.remembered_refs)) {
      // A connection that is not open drops the action, and `resend` makes up for that.
      if (!this.#sent.has(action)) this.connection.send(action);
      this.#sent.add(action);
    }
  }
}
