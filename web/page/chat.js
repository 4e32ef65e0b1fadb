// The players' chat, and the bubble that shows a line which came while the chat was out of sight.

import { plainButton } from "./button.js";
import { make, setChildren, setText } from "./dom.js";
import { trimAccentPiles, shortName } from "./names.js";
import { hostOptions } from "./options.js";
import { playSound } from "./sound.js";
import { browserStore, tabStore } from "./storage.js";
import { tr } from "./words.js";

/** @import { ChatLine, GameSnapshot } from "../protocol" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Outgoing } from "./types" */

const MOST_LINES_SHOWN = 100;

/**
 * The field's text is stored under this key, to outlast a reload. `show` copies it to the field.
 * @param {string} gameId
 */
function draftKey(gameId) {
  return `draft-${gameId}`;
}

function isMuted() {
  return browserStore.get("chat") === "off";
}

/**
 * Puts a refused line back in its game's field, before whatever has been typed since.
 * @param {Outgoing<"chat">} refused
 */
export function restoreDraft({ game, text }) {
  const typedSince = tabStore.get(draftKey(game)) ?? "";
  tabStore.set(draftKey(game), `${text} ${typedSince}`.trim());
}

/**
 * @param {GameSnapshot} game
 * @param {ChatLine} line
 */
function lineRow(game, { seat, text }, className = "") {
  const speaker = make("strong", {}, `${shortName(game, seat)} `);
  return make("p", { className }, speaker, trimAccentPiles(text));
}

export class Chat {
  /** @type {GameSnapshot | undefined} */
  #game;
  /** @type {ChatLine[]} */
  #lines = [];
  /** @type {ChatLine | undefined} The line for the bubble, until the chat comes into sight. */
  #unread;
  #isInSight = false;
  #sightObserver = new IntersectionObserver((entries) => this.#noteSight(entries), {
    threshold: 0.9,
  });
  #log = make("div", { className: "lines", role: "log", tabIndex: 0, ariaLabel: tr("chat") });
  #input = make("input", {
    maxLength: hostOptions.chat_characters,
    ariaLabel: tr("message"),
    placeholder: tr("message"),
    autocomplete: "off",
  });
  #form = make("form", { className: "row" }, this.#input, make("button", {}, tr("send")));
  #mute = plainButton("", () => this.#toggleMute(), "quiet");
  bubble = plainButton("", () => this.element.scrollIntoView({ block: "end" }), "bubble");
  element = make(
    "section",
    { className: "card chat" },
    make("header", {}, make("h3", {}, tr("chat")), this.#mute),
    this.#log,
    this.#form,
  );

  /**
   * @param {string} gameId
   * @param {Outbox} outbox
   */
  constructor(gameId, outbox) {
    this.gameId = gameId;
    this.outbox = outbox;
    this.#input.oninput = () => tabStore.set(draftKey(gameId), this.#input.value);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      // The next `show` empties the field.
      tabStore.set(draftKey(gameId), "");
      if (text) outbox.post({ type: "chat", game: gameId, text });
    };
    this.#sightObserver.observe(this.#log);
  }

  /** @param {{ lines: ChatLine[], whole: boolean }} message It has all lines, or only new ones. */
  receive({ lines, whole }) {
    const earlier = whole ? [] : this.#lines;
    this.#lines = [...earlier, ...lines].slice(-MOST_LINES_SHOWN);

    // The whole chat comes again after a reconnection or a reload. It is news only if its last line
    // is new.
    const last = lines.at(-1);
    const lastLineKey = `heard-${this.gameId}`;
    const isNews = !whole || JSON.stringify(last) !== tabStore.get(lastLineKey);
    tabStore.set(lastLineKey, JSON.stringify(last ?? null));
    const isOwnLine = last?.seat === this.#game?.seat;
    const shouldAlert = isNews && !isOwnLine && !isMuted();
    if (!shouldAlert) return;
    playSound("chat");
    if (!this.#isInSight) this.#unread = last;
  }

  /** @param {GameSnapshot} game */
  show(game) {
    this.#game = game;
    const draft = tabStore.get(draftKey(this.gameId)) ?? "";
    if (this.#input.value !== draft) this.#input.value = draft;
    setText(this.#mute, tr(isMuted() ? "unmute" : "mute"));
    this.#log.hidden = isMuted();
    this.#form.hidden = isMuted() || game.seat === null;
    const unread = isMuted() ? undefined : this.#unread;
    const preview = unread && `${shortName(game, unread.seat)}: ${trimAccentPiles(unread.text)}`;
    this.bubble.hidden = !preview;
    setText(this.bubble, preview ?? "");
    this.#showLines(game);
  }

  close() {
    this.#sightObserver.disconnect();
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #noteSight(entries) {
    this.#isInSight = entries.at(-1)?.isIntersecting ?? false;
    if (this.#isInSight) this.#unread = undefined;
  }

  #toggleMute() {
    browserStore.set("chat", isMuted() ? "on" : "off");
    if (this.#game) this.show(this.#game);
  }

  /** @param {GameSnapshot} game */
  #showLines(game) {
    const rows = this.#lines.map((line) => lineRow(game, line));
    for (const { text } of this.outbox.pending("chat", this.gameId)) {
      rows.push(lineRow(game, { seat: game.seat ?? 0, text }, "sending"));
    }
    // Unchanged rows are not replaced, so that a screen reader reads out only the new ones.
    const oldRows = [...this.#log.children];
    const firstNew = rows.findIndex((row, index) => !row.isEqualNode(oldRows[index] ?? null));
    if (firstNew >= 0) {
      for (const row of oldRows.slice(firstNew)) row.remove();
      this.#log.append(...rows.slice(firstNew));
      this.#log.scrollTop = this.#log.scrollHeight;
    } else if (rows.length < oldRows.length) {
      setChildren(this.#log, ...rows);
    }
  }
}
