// One game. The host says what is legal and what has happened; this hands it to the table's parts.

import { Chat } from "./chat.js";
import { Controls } from "./controls.js";
import { fill, make, write } from "./dom.js";
import { Extras, saveRecord } from "./extras.js";
import { markTitle } from "./header.js";
import { Invitation } from "./invitation.js";
import { notify } from "./notice.js";
import { OfferCard } from "./offer.js";
import { Players } from "./players.js";
import { Seat } from "./seat.js";
import { sound } from "./sound.js";
import { Status } from "./status.js";
import { Steps } from "./steps.js";
import { termsAndOpening } from "./story.js";
import { Turn } from "./turn.js";
import { say } from "./words.js";

/** @import { Connection } from "./connection.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Ask, Game, Outcome, Tell } from "./protocol" */

const TICK = 250;

/**
 * Sounds a change in the game, and says what nothing else would.
 * @param {Game} old
 * @param {Game} game
 */
function announce(old, game) {
  const hasMoved = game.turn !== old.turn || game.actor !== old.actor;
  if (game.ending && !old.ending) sound("end");
  else if (hasMoved) sound(game.seat !== null && game.actor === game.seat ? "turn" : "step");
  else if (game.offer && !old.offer && game.offer[0] !== game.seat) sound("call");
  const isDeserted = old.actor !== null && game.actor === null && !game.ending;
  if (isDeserted && game.seat !== null) notify(say("guest-left"));
}

export class Table {
  /** @type {Game | undefined} */
  #game;
  /** When the game last came. */
  #heard = 0;
  /** @type {number | undefined} When the host went out of reach, if no game has come since. */
  #frozen;
  #players = new Players();
  #status = new Status();
  #steps = new Steps(() => this.show());
  #footnote = make("p", { className: "footnote" });

  /**
   * @param {string} id
   * @param {Connection} connection
   * @param {Outbox} outbox
   */
  constructor(id, connection, outbox) {
    this.id = id;
    this.connection = connection;
    this.seat = new Seat(id);
    this.turn = new Turn(id, outbox, () => this.show());
    this.controls = new Controls(this.turn, outbox);
    this.offer = new OfferCard(outbox);
    this.invitation = new Invitation(id, outbox);
    this.chat = new Chat(id, outbox);
    this.extras = new Extras(outbox);
    this.element = this.#layOut();
    this.element.onkeydown = (event) => this.#steps.press(event);
    this.timer = setInterval(() => this.#showPanel(), TICK);
  }

  follow() {
    this.connection.send({ type: "follow", game: this.id });
  }

  /** @param {Tell} tell */
  hear(tell) {
    if (tell.type === "game" && tell.id === this.id) return this.#take(tell);
    if (!("game" in tell) || tell.game !== this.id) return;
    if (tell.type === "chat") this.chat.hear(tell.lines, tell.whole);
    else if (tell.type === "sgf") saveRecord(tell.name, tell.text);
    else if (tell.type === "seat-code") this.seat.showCode(tell.code);
    else if (tell.type === "error" && tell.code === "no-such-game") this.#showGone();
    this.show();
  }

  /**
   * @param {Ask} ask
   * @param {Outcome} outcome
   */
  settle(ask, outcome) {
    const isDoneHere = ask.game === this.id && outcome.type === "done";
    if (isDoneHere && ask.type === "leave") location.replace("#");
    if (isDoneHere && ask.type === "join" && this.#game?.seat === null) notify(say("seat-taken"));
    this.show();
  }

  show() {
    if (this.connection.trouble) this.#frozen ??= performance.now();
    this.turn.showBoard(this.#steps.moves);
    this.#showPanel();
  }

  close() {
    clearInterval(this.timer);
    this.chat.close();
    this.connection.send({ type: "unfollow", game: this.id });
  }

  #layOut() {
    const { controls, chat } = this;
    const desk = [controls.asked, this.offer.element, chat.sign, this.#footnote];
    const prompt = make(
      "div",
      { className: "prompt" },
      make("div", { className: "headline" }, controls.lead, this.#status.element),
      make("div", { className: "desk" }, ...desk),
      controls.standing,
      this.#steps.stepper,
    );
    const rest = [this.#steps.list, chat.element, this.extras.element, this.#steps.voice];
    return make(
      "div",
      { className: "table", hidden: true },
      this.invitation.element,
      this.#players.far,
      this.turn.board.element,
      this.#players.near,
      make("div", { className: "panel" }, prompt, ...rest),
    );
  }

  /** @param {Game} game */
  #take(game) {
    const old = this.#game;
    // Back then leads to where the player came from, and not out of the new game into the old.
    if (game.rematch && old && !old.rematch) return location.replace(`#${game.rematch}`);
    this.#game = game;
    this.#heard = performance.now();
    this.#frozen = undefined;
    this.element.hidden = false;
    this.element.classList.toggle("waiting", game.actor === null && !game.ending);
    this.seat.catchUp(game);
    this.#steps.catchUp(game);
    this.turn.catchUp(game);
    this.show();
    if (old) announce(old, game);
    else this.#focusBoard();
    if (old?.seat === null && game.seat !== null) scrollTo(0, 0);
  }

  #showPanel() {
    const game = this.#game;
    if (!game) return;
    const focused = document.activeElement;
    const elapsed = (this.#frozen ?? performance.now()) - this.#heard;
    const claimIn = this.#claimIn(game, elapsed);
    const seatLoss = this.seat.loss(game);
    this.#players.show(game, elapsed, this.#frozen !== undefined);
    this.#status.show(game, {
      trouble: this.#trouble(game),
      remark: this.turn.remark,
      seatLoss,
      place: this.#steps.place,
      isSending: Boolean(this.turn.sending),
      held: this.turn.fifths.held.length,
      claimIn,
    });
    this.controls.show(game, claimIn !== undefined && claimIn <= 0);
    this.offer.show(game);
    this.invitation.show(game, seatLoss);
    this.chat.show(game);
    this.extras.show(game);
    write(this.#footnote, termsAndOpening(game));
    markTitle("table", this.#need(game));
    if (this.element.contains(focused) && focused?.closest("[hidden]")) this.#focusBoard();
  }

  /** @param {Game} game */
  #need(game) {
    if (this.turn.isOpen) return say("your-move");
    const [by, what] = game.offer ?? [];
    return by !== undefined && game.seat === 1 - by ? say(`asked-${what}`) : "";
  }

  /** @param {Game} game */
  #trouble(game) {
    const hasClocks = game.clock && !game.ending;
    const isLost = this.connection.state === "lost";
    return say(isLost && hasClocks ? "reconnecting-clocks" : this.connection.trouble);
  }

  /**
   * How long until the game can be claimed from the opponent, if that wait is running.
   * @param {Game} game
   * @param {number} elapsed
   */
  #claimIn(game, elapsed) {
    const wait = game.seat === null || game.ending ? null : game.players[1 - game.seat]?.claim_in;
    return typeof wait === "number" ? wait - elapsed : undefined;
  }

  #focusBoard() {
    this.turn.board.element.focus({ preventScroll: true, focusVisible: false });
  }

  #showGone() {
    this.#game = undefined;
    this.element.hidden = false;
    this.element.className = "dead-end";
    const home = make("a", { href: "#", className: "button primary" }, say("all-games"));
    const icon = make("img", { src: "icon.svg", alt: "" });
    fill(this.element, icon, make("p", { role: "alert" }, say("error-no-such-game")), home);
  }
}
