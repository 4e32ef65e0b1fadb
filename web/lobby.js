// The front page: the player's own games, a new game, open challenges and live games.

import { button } from "./button.js";
import { fill, make } from "./dom.js";
import { list } from "./lists.js";
import { sendName } from "./name.js";
import { NewGame } from "./new-game.js";
import { CodeField } from "./seat.js";
import { say } from "./words.js";

/** @import { Connection } from "./connection.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Ask, Listed, Listing, Outcome, Tell } from "./protocol" */

const LIST_EVERY = 3000;
/** The lists stand still for this long after a pointer has been at work on the page. */
const STILLNESS = 1000;
const FEW_FINISHED = 3;

export class Lobby {
  #own = make("div", { className: "lists own" });
  #others = make("div", { className: "lists" });
  /** @type {Listing | undefined} */
  #listing;
  #drawn = "";
  #stillUntil = 0;
  #finishedShown = FEW_FINISHED;

  /**
   * @param {Connection} connection
   * @param {Outbox} outbox
   */
  constructor(connection, outbox) {
    this.connection = connection;
    this.outbox = outbox;
    this.form = new NewGame(outbox);
    this.code = new CodeField(outbox);
    const parts = [this.#own, this.form.element, this.#others, this.code.element];
    this.element = make("div", { className: "lobby" }, ...parts);
    this.element.onpointerdown = this.element.onpointerup = () => {
      this.#stillUntil = performance.now() + STILLNESS;
    };
    this.timer = setInterval(() => document.hidden || this.follow(), LIST_EVERY);
  }

  follow() {
    this.connection.send({ type: "list" });
  }

  /** @param {Tell} tell */
  hear(tell) {
    if (tell.type === "call") this.follow();
    if (tell.type !== "list") return;
    if (this.#listing && performance.now() < this.#stillUntil) return;
    this.#listing = tell;
    this.#showLists();
  }

  /**
   * @param {Ask} ask
   * @param {Outcome} outcome
   */
  settle(ask, outcome) {
    const isMade = ask.type === "create" && outcome.type === "done";
    if (isMade) location.hash = outcome.game ?? "";
    else this.show();
  }

  show() {
    this.form.show();
    this.code.show();
  }

  close() {
    clearInterval(this.timer);
  }

  /** @param {Listed} game */
  #join(game) {
    sendName(this.outbox);
    this.outbox.post({ type: "join", game: game.id });
  }

  #showLists() {
    if (!this.#listing) return;
    const { yours, finished, open, live } = this.#listing;
    const showAll = () => {
      this.#finishedShown = Infinity;
      this.#showLists();
    };
    const more = finished.length > this.#finishedShown && button(say("show-all"), showAll, "quiet");
    const own = [
      yours.length > 0 && list("yours", yours),
      finished.length > 0 &&
        list("finished", finished.slice(0, this.#finishedShown), undefined, more),
    ];
    const others = [list("open", open, (game) => this.#join(game)), list("live", live)];
    // Rows that are drawn anew ignore a tap for a moment, so the same ones are left alone.
    const drawn = [...own, ...others].map((it) => it && it.outerHTML).join();
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const focused = document.activeElement?.getAttribute("href");
    const height = this.#own.offsetHeight;
    fill(this.#own, ...own);
    fill(this.#others, ...others);
    if (this.#own.offsetHeight !== height) this.form.create.moved();
    for (const link of this.element.querySelectorAll("a"))
      if (link.hash === focused) link.focus({ preventScroll: true });
  }
}
