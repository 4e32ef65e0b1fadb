// The players' chat, and the sign that a line has come while it was out of sight.

import { button } from "./button.js";
import { fill, make, write } from "./dom.js";
import { recall, remember, tab } from "./memory.js";
import { sound } from "./sound.js";
import { nameOf, say, tame } from "./words.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Ask, ChatLine, Game } from "./protocol" */

const MOST_LINES = 100;

/**
 * Puts a refused line back in its table's field, before whatever has been typed since.
 * @param {Ask} ask
 */
export function restoreDraft({ game, text }) {
  const key = `draft-${game}`;
  tab.remember(key, `${text} ${tab.recall(key) ?? ""}`.trim());
}

export class Chat {
  /** @type {ChatLine[]} */
  #said = [];
  /** @type {ChatLine | undefined} */
  #unread;
  #isInSight = false;
  #lines = make("div", { className: "lines", role: "log", tabIndex: 0, ariaLabel: say("chat") });
  #text = make("input", {
    maxLength: 300,
    ariaLabel: say("message"),
    placeholder: say("message"),
    autocomplete: "off",
  });
  #form = make("form", { className: "row" }, this.#text, make("button", {}, say("send")));
  #mute = button("", () => this.#toggleMute(), "quiet");
  #watcher = new IntersectionObserver(
    (entries) => {
      this.#isInSight = entries.at(-1)?.isIntersecting ?? false;
      if (this.#isInSight) this.#unread = undefined;
    },
    { threshold: 0.9 },
  );
  /** @type {Game | undefined} */
  #game;
  sign = button("", () => this.element.scrollIntoView({ block: "end" }), "bubble");
  element = make(
    "section",
    { className: "card chat" },
    make("header", {}, make("h3", {}, say("chat")), this.#mute),
    this.#lines,
    this.#form,
  );

  /**
   * @param {string} id
   * @param {Outbox} outbox
   */
  constructor(id, outbox) {
    this.id = id;
    this.outbox = outbox;
    this.draft = `draft-${id}`;
    this.#text.oninput = () => tab.remember(this.draft, this.#text.value);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      const text = this.#text.value.trim();
      tab.remember(this.draft, "");
      if (text) outbox.post({ type: "chat", game: id, text });
    };
    this.#watcher.observe(this.#lines);
  }

  /**
   * @param {ChatLine[]} lines
   * @param {boolean} isWhole
   */
  hear(lines, isWhole) {
    const last = lines.at(-1);
    const isNew = !isWhole || JSON.stringify(last) !== tab.recall(`heard-${this.id}`);
    tab.remember(`heard-${this.id}`, JSON.stringify(last ?? null));
    this.#said = [...(isWhole ? [] : this.#said), ...lines].slice(-MOST_LINES);
    if (!isNew || last?.seat === this.#game?.seat || recall("chat") === "off") return;
    sound("chat");
    if (!this.#isInSight) this.#unread = last;
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    const isMuted = recall("chat") === "off";
    const draft = tab.recall(this.draft) ?? "";
    if (this.#text.value !== draft) this.#text.value = draft;
    write(this.#mute, say(isMuted ? "unmute" : "mute"));
    this.#lines.hidden = isMuted;
    this.#form.hidden = isMuted || game.seat === null;
    const unread = isMuted ? undefined : this.#unread;
    this.sign.hidden = !unread;
    write(this.sign, unread ? `${nameOf(game, unread.seat)}: ${tame(unread.text)}` : "");
    this.#showLines(game);
  }

  close() {
    this.#watcher.disconnect();
  }

  #toggleMute() {
    remember("chat", recall("chat") === "off" ? "on" : "off");
    if (this.#game) this.show(this.#game);
  }

  /** @param {Game} game */
  #showLines(game) {
    /** @type {(line: ChatLine, className?: string) => HTMLElement} */
    const row = ({ seat, text }, className = "") =>
      make("p", { className }, make("strong", {}, `${nameOf(game, seat)} `), tame(text));
    const sending = this.outbox.pending("chat", this.id);
    const rows = [
      ...this.#said.map((line) => row(line)),
      ...sending.map(({ text = "" }) => row({ seat: game.seat ?? 0, text }, "sending")),
    ];
    // The rows that are right stay, so that a screen reader reads out only the new ones.
    const old = [...this.#lines.children];
    const firstNew = rows.findIndex((it, index) => !it.isEqualNode(old[index] ?? null));
    if (firstNew < 0 && rows.length === old.length) return;
    if (firstNew < 0) return fill(this.#lines, ...rows);
    for (const stale of old.slice(firstNew)) stale.remove();
    this.#lines.append(...rows.slice(firstNew));
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}
