// The front page: the player's own games, a form for a new one, and other players' public games.

import { plainButton } from "./button.js";
import { make, setChildren } from "./dom.js";
import { gameList } from "./lists.js";
import { sendNameIfChanged } from "./name-field.js";
import { NewGameForm } from "./new-game.js";
import { goToGame } from "./route.js";
import { SeatCodeField } from "./seat.js";
import { tr } from "./words.js";

/** @import { Envelope, GameLists, GameSummary, HostMessage } from "../protocol" */
/** @import { Connection } from "./connection.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Result, Screen } from "./types" */

const REFRESH_MS = 3000;
/** The lists stand still for this long after a pointer has been at work on the page. */
const FREEZE_MS = 1000;
const FINISHED_SHOWN_AT_FIRST = 3;

/** @implements {Screen} */
export class Lobby {
  #ownLists = make("div", { className: "lists own" });
  #publicLists = make("div", { className: "lists" });
  /** @type {GameLists | undefined} */
  #games;
  /** The HTML of the lists as they were last drawn. */
  #drawnMarkup = "";
  #frozenUntil = 0;
  #finishedShown = FINISHED_SHOWN_AT_FIRST;

  /**
   * @param {Connection} connection
   * @param {Outbox} outbox
   */
  constructor(connection, outbox) {
    this.connection = connection;
    this.outbox = outbox;
    this.form = new NewGameForm(outbox);
    this.codeField = new SeatCodeField(outbox);
    const parts = [this.#ownLists, this.form.element, this.#publicLists, this.codeField.element];
    this.element = make("div", { className: "lobby" }, ...parts);
    this.element.onpointerdown = () => this.#freeze();
    this.element.onpointerup = () => this.#freeze();
    this.timer = setInterval(() => {
      if (!document.hidden) this.requestData();
    }, REFRESH_MS);
  }

  requestData() {
    this.connection.send({ type: "list" });
  }

  /** @param {HostMessage} message */
  receive(message) {
    // A call says that one of the player's games needs them, so the lists are out of date.
    if (message.type === "call") this.requestData();
    if (message.type !== "list") return;
    if (this.#games && performance.now() < this.#frozenUntil) return;
    this.#games = message;
    this.#showLists(message);
  }

  /**
   * @param {Envelope} action
   * @param {Result} result
   */
  handleResult(action, result) {
    if (action.type === "create" && result.type === "done") goToGame(result.game ?? "");
    else this.show();
  }

  show() {
    this.form.show();
    this.codeField.show();
  }

  close() {
    clearInterval(this.timer);
  }

  #freeze() {
    this.#frozenUntil = performance.now() + FREEZE_MS;
  }

  /** @param {GameSummary} game */
  #join(game) {
    sendNameIfChanged(this.outbox);
    this.outbox.post({ type: "join", game: game.id });
  }

  #showAllFinished() {
    this.#finishedShown = Infinity;
    if (this.#games) this.#showLists(this.#games);
  }

  /** @param {GameLists} games */
  #makeOwnLists({ yours, finished }) {
    const lists = [];
    if (yours.length > 0) lists.push(gameList("yours", yours));
    if (finished.length > 0) {
      const hasMore = finished.length > this.#finishedShown;
      const footer = hasMore && plainButton(tr("show-all"), () => this.#showAllFinished(), "quiet");
      lists.push(gameList("finished", finished.slice(0, this.#finishedShown), { footer }));
    }
    return lists;
  }

  /** @param {GameLists} games */
  #showLists(games) {
    const ownLists = this.#makeOwnLists(games);
    const publicLists = [
      gameList("open", games.open, { onOpen: (game) => this.#join(game) }),
      gameList("live", games.live),
    ];
    // Rows that are drawn anew ignore a tap for a moment, so unchanged ones are left alone.
    const markup = [...ownLists, ...publicLists].map((list) => list.outerHTML).join();
    if (markup === this.#drawnMarkup) return;
    this.#drawnMarkup = markup;

    const focusedLink = document.activeElement?.getAttribute("href");
    const heightAboveForm = this.#ownLists.offsetHeight;
    setChildren(this.#ownLists, ...ownLists);
    setChildren(this.#publicLists, ...publicLists);
    // If the form has moved, its button may now lie under a finger that was aimed at a row.
    if (this.#ownLists.offsetHeight !== heightAboveForm) this.form.createButton.restartGuard();
    for (const link of this.element.querySelectorAll("a")) {
      if (link.hash === focusedLink) link.focus({ preventScroll: true });
    }
  }
}
