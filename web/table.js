// One game. The host says what is legal and what has happened; this shows it, and asks.

import { Board } from "./board.js";
import { button, fill, make, recall, write } from "./dom.js";
import { nameField } from "./lobby.js";
import { Offers } from "./offers.js";
import { clockFace, nameOf, playerRow, status, stepWords } from "./panel.js";
import { say } from "./words.js";

/** @import { Connection } from "./connection.js" */
/** @import { Ask, ChatLine, Game, Tell } from "./protocol" */

/** @type {AudioContext | undefined} */
let audio;
// A browser lets a page make sounds only once it has been touched.
for (const kind of ["click", "keydown"])
  addEventListener(kind, () => void (audio ??= new AudioContext()).resume());

/** @param {number} pitch */
function knock(pitch) {
  if (!audio || recall("sound") === "off") return;
  const [tone, gain] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio)];
  gain.gain
    .setValueAtTime(0.25, audio.currentTime)
    .exponentialRampToValueAtTime(0.001, audio.currentTime + 0.15);
  tone.connect(gain).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.15);
}

export class Table {
  /** @type {Game | undefined} */
  #game;
  /** When the game last came, and when its present turn did. */
  #heard = 0;
  #turnBegan = 0;
  /** @type {Ask | undefined} A move that the host has not answered. It is sent again after a cut. */
  #unanswered;
  /** @type {number | undefined} How many moves are shown, while a finished game is stepped through. */
  #shown;
  #offers = new Offers();
  #remark = "";
  #isResigning = false;
  #buttonLabels = "";

  #board = new Board(
    (point) => this.#choose(point),
    () => this.#remarkOn(this.#board.aimed),
  );
  #players = make("ul", { className: "card players" });
  #headline = make("h2");
  #detail = make("p");
  #status = make("div", { className: "status", role: "status" }, this.#headline, this.#detail);
  #absence = make("p", { className: "alarm" });
  #buttons = make("div", { className: "buttons" });
  #voice = make("p", { className: "spoken", ariaLive: "polite" });
  #steps = make("ol", { className: "card steps", tabIndex: 0, ariaLabel: say("moves") });
  #lines = make("div", { className: "lines", role: "log", tabIndex: 0, ariaLabel: say("chat") });

  /**
   * @param {string} id
   * @param {Connection} connection
   */
  constructor(id, connection) {
    this.id = id;
    this.connection = connection;
    this.invitation = this.#makeInvitation();
    this.name = nameField(connection);
    this.talk = this.#makeChat();
    const parts = [
      this.#status,
      this.#absence,
      this.invitation,
      this.#players,
      this.#buttons,
      this.name,
    ];
    const panel = make(
      "div",
      { className: "panel" },
      ...parts,
      this.#steps,
      this.talk,
      this.#voice,
    );
    this.element = make("div", { className: "table", hidden: true }, this.#board.element, panel);
    this.element.onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
      if (by && this.#game?.result && !(event.target instanceof HTMLInputElement)) this.#step(by);
    };
    this.timer = setInterval(() => this.#showTimes(), 250);
  }

  greeted() {
    this.#send({ type: "join" });
    if (this.#unanswered) this.#send(this.#unanswered);
  }

  /** @param {Tell} tell */
  hear(tell) {
    if (tell.type === "game" && tell.id === this.id) {
      this.#take(tell);
    } else if (tell.type === "chat" && tell.game === this.id) {
      if (tell.whole) fill(this.#lines);
      this.#addChat(tell.lines);
    } else if (tell.type === "sgf") {
      const href = URL.createObjectURL(new Blob([tell.text], { type: "application/x-go-sgf" }));
      make("a", { href, download: "gomoku.sgf" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } else if (tell.type === "error") {
      this.#unanswered = undefined;
      this.#offers.isConfirmed = false;
      if (tell.code === "no-such-game") {
        this.#game = undefined;
        this.element.hidden = false;
        fill(this.element, make("a", { href: "#", className: "button primary" }, say("all-games")));
      }
      this.#show();
    }
  }

  close() {
    clearInterval(this.timer);
    // An invitation stays open while its maker looks at the other games.
    if (this.#game?.actor !== null || this.#game.result) this.#send({ type: "leave" });
  }

  /** @param {Ask} ask */
  #send(ask) {
    this.connection.send({ ...ask, game: this.id });
  }

  /** @param {Game} game */
  #take(game) {
    const old = this.#game;
    this.#game = game;
    this.#heard = performance.now();
    if (game.rematch && old && !old.rematch) return void (location.hash = game.rematch);
    if (game.turn !== old?.turn || game.actor !== old.actor) {
      this.#turnBegan = this.#heard;
      this.#unanswered = this.#shown = undefined;
      this.#remark = "";
      if (old) knock(game.result ? 392 : game.actor === game.seat ? 880 : 587);
      const last = game.steps.at(-1);
      write(this.#voice, last ? stepWords(last) : "");
      this.#showSteps(game);
      this.#offers.catchUp(game);
      if (this.#offers.isConfirmed) this.#confirmOffers();
    }
    if (old?.offer && old.offer[0] === game.seat && !game.offer && old.turn === game.turn)
      this.#remark = say("declined");
    this.element.hidden = false;
    this.#show();
    if (!old) this.#board.element.focus({ preventScroll: true, focusVisible: false });
  }

  #isOpen() {
    return this.#game?.actor === this.#game?.seat && this.#game?.seat !== null && !this.#unanswered;
  }

  /**
   * Says why a point cannot be played, going by what the host has told. Returns whether it can.
   * @param {string} point
   */
  #remarkOn(point) {
    const game = this.#game;
    const foul = game?.fouls.find((it) => it.point === point);
    this.#board.explain(foul);
    if (!point || !game || game.result || game.seat === null) this.#remark = "";
    else if (game.actor !== game.seat)
      this.#remark = game.actor === null ? "" : say("error-not-your-turn");
    else if (this.#board.holds(point)) this.#remark = say("taken", point);
    else if (foul) this.#remark = say(`foul-${foul.kind}`, point);
    else if (game.points?.includes(point) === false) this.#remark = say("barred", point);
    else this.#remark = this.#offers.objection(game, point);
    this.#show();
    return !this.#remark;
  }

  /** @param {string} point */
  #choose(point) {
    if (!this.#remarkOn(point) || !this.#isOpen()) return;
    if (this.#game?.duty !== "offer") return this.#move(point);
    this.#offers.toggle(point);
    this.#board.aimAt("");
  }

  /** The host takes them one at a time, so each answer brings this round again. */
  #confirmOffers() {
    this.#offers.isConfirmed = true;
    this.#move(this.#offers.held[0] ?? "");
  }

  /** @param {string} point */
  #move(point) {
    const took = Math.round(performance.now() - this.#turnBegan);
    this.#unanswered = {
      type: "move",
      point,
      ply: this.#game?.moves.length,
      turn: this.#game?.turn,
      took,
    };
    this.#send(this.#unanswered);
    this.#board.aimAt("");
  }

  /** @param {number} by */
  #step(by) {
    const all = this.#game?.moves.length ?? 0;
    this.#shown = Math.min(Math.max((this.#shown ?? all) + by, 0), all);
    write(this.#voice, say("move-of", this.#shown, all, this.#game?.moves[this.#shown - 1] ?? ""));
    this.#show();
  }

  #show() {
    const game = this.#game;
    if (!game) return;
    const shown = { ...game, offers: [...game.offers, ...this.#offers.held] };
    const [headline, detail] = status(shown);
    const isWaiting = game.actor === null && !game.result;
    const offer =
      game.offer &&
      say(
        game.offer[0] === game.seat ? "offer-sent" : `offers-${game.offer[1]}`,
        nameOf(game, game.offer[0]),
      );
    this.#board.show(shown, game.moves.slice(0, this.#shown), this.#isOpen());
    write(this.#headline, this.#isResigning && !game.result ? say("really-resign") : headline);
    write(this.#detail, this.#remark || offer || detail);
    this.#detail.className = this.#remark ? "alarm" : offer ? "asking" : "muted";
    this.#status.classList.toggle("final", Boolean(game.result));
    document.title = (this.#isOpen() ? `● ${say("your-move")} · ` : "") + say("gomoku");
    this.element.classList.toggle("waiting", isWaiting);
    this.invitation.hidden = !isWaiting;
    this.name.hidden = game.seat === null || game.steps.length > 0;
    this.#steps.hidden = game.steps.length === 0;
    this.talk.hidden = isWaiting;
    this.talk.classList.toggle("watching", game.seat === null);
    this.#showTimes();
  }

  #showTimes() {
    const game = this.#game;
    if (!game) return;
    const elapsed = performance.now() - this.#heard;
    const rows = [0, 1].map((seat) => playerRow(game, seat, elapsed));
    if (rows.some((row, seat) => !row.isEqualNode(this.#players.children.item(seat))))
      fill(this.#players, ...rows);
    const other = game.seat === null || game.actor === null ? null : game.players[1 - game.seat];
    const wait = typeof other?.claim_in === "number" ? other.claim_in - elapsed : undefined;
    write(
      this.#absence,
      wait === undefined ? "" : wait > 0 ? say("claim-in", clockFace(wait)) : say("claim-now"),
    );
    this.#showButtons(this.#actions(game, wait !== undefined && wait <= 0));
  }

  /**
   * @param {Game} game
   * @param {boolean} mayClaim
   * @returns {(HTMLButtonElement | false)[]}
   */
  #actions(game, mayClaim) {
    const ask = (/** @type {string} */ label, /** @type {Ask} */ message, look = "") =>
      button(say(label), () => this.#send({ ...message, turn: this.#game?.turn }), look);
    const resigning = (/** @type {boolean} */ is) => () => {
      this.#isResigning = is;
      this.#show();
    };
    const answers =
      game.offer && game.seat === 1 - game.offer[0]
        ? [
            ask("accept", { type: "offer", what: game.offer[1] }, "primary"),
            ask("decline", { type: "decline", what: game.offer[1] }),
          ]
        : [];
    const offers = game.may_offer.map((what) =>
      ask(`offer-${what}`, { type: "offer", what }, game.result ? "primary" : ""),
    );
    if (game.result) {
      const steps = {
        first: ["|‹", -Infinity],
        back: ["‹", -1],
        forward: ["›", 1],
        last: ["›|", Infinity],
      };
      const stepper = Object.entries(steps).map(([name, [sign, by]]) =>
        Object.assign(
          button(String(sign), () => this.#step(Number(by)), "step"),
          { ariaLabel: say(name) },
        ),
      );
      const next =
        game.rematch !== null &&
        button(say("next-game"), () => (location.hash = game.rematch ?? ""), "primary");
      return [...stepper, ...answers, ...offers, next, ask("download", { type: "sgf" })];
    }
    if (game.seat === null) return [];
    if (game.actor === null)
      return [button(say("withdraw"), () => (this.#send({ type: "leave" }), (location.hash = "")))];
    if (this.#isResigning)
      return [
        ask("yes-resign", { type: "resign" }, "primary"),
        button(say("play-on"), resigning(false)),
      ];
    const aimed = this.#board.aimed;
    const choices = this.#isOpen() ? game.choices : [];
    return [
      mayClaim && ask("claim", { type: "claim" }, "primary"),
      ...answers,
      this.#isOpen() &&
        this.#offers.areComplete(game) &&
        button(say("confirm-offers"), () => this.#confirmOffers(), "primary"),
      ...choices.map((it) =>
        button(stepWords(it, game.duty), () => this.#move(it), it === "pass" ? "" : "primary"),
      ),
      ...offers,
      button(say("resign"), resigning(true)),
      // Last, so that no other button moves under a finger when it appears.
      Boolean(aimed) &&
        this.#isOpen() &&
        !this.#remark &&
        button(
          say(this.#offers.held.includes(aimed) ? "withdraw-offer" : "play", aimed),
          () => this.#choose(aimed),
          "primary wide",
        ),
    ];
  }

  /**
   * The same buttons are left alone, since one may have the focus.
   * @param {(HTMLButtonElement | false)[]} buttons
   */
  #showButtons(buttons) {
    const labels = buttons.map((it) => it && it.textContent).join() + this.#game?.offer;
    if (labels === this.#buttonLabels) return;
    const hadFocus = this.#buttons.contains(document.activeElement);
    this.#buttonLabels = labels;
    fill(this.#buttons, ...buttons);
    if (hadFocus)
      (this.#isResigning
        ? buttons.findLast((it) => it) || this.#board.element
        : this.#board.element
      ).focus({ preventScroll: true });
  }

  /** @param {Game} game */
  #showSteps(game) {
    let ply = 0;
    const item = (/** @type {string} */ step) => {
      const isMove = step === game.moves[ply];
      return make("li", {}, isMove && make("small", {}, `${++ply} `), stepWords(step));
    };
    fill(this.#steps, ...game.steps.map(item));
    this.#steps.scrollTop = this.#steps.scrollHeight;
  }

  /** @param {ChatLine[]} lines */
  #addChat(lines) {
    const game = this.#game;
    if (!game) return;
    this.#lines.append(
      ...lines.map((it) => make("p", {}, make("strong", {}, `${nameOf(game, it.seat)} `), it.text)),
    );
    while (this.#lines.children.length > 100) this.#lines.firstChild?.remove();
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }

  #makeChat() {
    const text = make("input", {
      maxLength: 300,
      ariaLabel: say("message"),
      placeholder: say("message"),
      autocomplete: "off",
    });
    const form = make("form", {}, text, make("button", {}, say("send")));
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!text.value.trim() || !this.connection.isOpen) return;
      this.#send({ type: "chat", text: text.value });
      text.value = "";
    };
    const mute = button(
      say("mute"),
      () => {
        this.#lines.hidden = form.hidden = !form.hidden;
        write(mute, say(form.hidden ? "unmute" : "mute"));
      },
      "quiet",
    );
    const heading = make("header", {}, make("h3", {}, say("chat")), mute);
    return make("section", { className: "card chat" }, heading, this.#lines, form);
  }

  #makeInvitation() {
    const link = make("input", { readOnly: true, value: location.href, ariaLabel: say("link") });
    link.onfocus = () => link.select();
    const copy = button(
      say("copy"),
      () => {
        link.select();
        // The newer way needs https, which a host on a home network does not have.
        if (document.execCommand("copy")) write(copy, say("copied"));
      },
      "primary",
    );
    return make(
      "section",
      { className: "card" },
      make("p", {}, say("invite")),
      make("div", { className: "row" }, link, copy),
    );
  }
}
