// The screen for one game. The host sends the whole game whenever it changes, and this hands it to
// the screen's parts. A spectator has no `seat`, and the `actor` is the seat that must act.

import { Chat } from "./chat.js";
import { Controls } from "./controls.js";
import { describeOpening, describeTerms } from "./describe.js";
import { make, setChildren, setText } from "./dom.js";
import { Footer, downloadSgf } from "./footer.js";
import { isOwnTurn, isWaitingForPlayer, openOffer, otherSeat } from "./game.js";
import { setTitleAlert } from "./header.js";
import { Invitation } from "./invitation.js";
import { showNotice } from "./notice.js";
import { OfferCard } from "./offer-card.js";
import { gameIdOf } from "./outbox.js";
import { Players } from "./players.js";
import { replaceScreen } from "./route.js";
import { OwnSeat } from "./seat.js";
import { playSound } from "./sound.js";
import { Status } from "./status.js";
import { StepList } from "./steps.js";
import { Turn } from "./turn.js";
import { tr } from "./words.js";

/** @import { Envelope, GameSnapshot, HostMessage } from "../protocol" */
/** @import { Connection } from "./connection.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Result, Screen } from "./types" */

/** The clocks are drawn again this often. */
const TICK_MS = 250;

/**
 * Plays the sound for a change in the game, and tells of a guest who has left.
 * @param {GameSnapshot} old
 * @param {GameSnapshot} game
 */
function announceChange(old, game) {
  const hasMovedOn = game.turn !== old.turn || game.actor !== old.actor;
  const newOffer = old.offer ? undefined : openOffer(game);
  if (game.ending && !old.ending) playSound("end");
  else if (hasMovedOn) playSound(isOwnTurn(game) ? "ownTurn" : "step");
  else if (newOffer && !newOffer.isOwn) playSound("call");

  const hasOpponentLeft = old.actor !== null && isWaitingForPlayer(game) && game.seat !== null;
  if (hasOpponentLeft) showNotice(tr("guest-left"));
}

/**
 * Returns how long it is until the win can be claimed from an absent opponent, while that wait
 * runs.
 * @param {GameSnapshot} game
 * @param {number} elapsedMs
 */
function timeUntilClaim(game, elapsedMs) {
  if (game.seat === null || game.ending) return undefined;
  const wait = game.players[otherSeat(game.seat)]?.claim_in;
  return typeof wait === "number" ? wait - elapsedMs : undefined;
}

/** @implements {Screen} */
export class Table {
  /** @type {GameSnapshot | undefined} */
  #game;
  #receivedAt = 0;
  /** @type {number | undefined} When the host went out of reach, if no game has come since. */
  #frozenAt;
  #players = new Players();
  #status = new Status();
  #steps = new StepList(() => this.show());
  #terms = make("p", { className: "terms" });

  /**
   * @param {string} gameId
   * @param {Connection} connection
   * @param {Outbox} outbox
   */
  constructor(gameId, connection, outbox) {
    this.gameId = gameId;
    this.connection = connection;
    this.seat = new OwnSeat(gameId);
    this.turn = new Turn(gameId, outbox, () => this.show());
    this.controls = new Controls(this.turn, outbox);
    this.offerCard = new OfferCard(outbox);
    this.invitation = new Invitation(gameId, outbox);
    this.chat = new Chat(gameId, outbox);
    this.footer = new Footer(outbox);
    this.element = this.#layOut();
    this.element.onkeydown = (event) => this.#steps.handleKey(event);
    this.timer = setInterval(() => this.#showAllButBoard(), TICK_MS);
  }

  requestData() {
    this.connection.send({ type: "follow", game: this.gameId });
  }

  /** @param {HostMessage} message */
  receive(message) {
    if (message.type === "game" && message.id === this.gameId) this.#update(message);
    if (!("game" in message) || message.game !== this.gameId) return;
    if (message.type === "chat") this.chat.receive(message);
    else if (message.type === "sgf") downloadSgf(message);
    else if (message.type === "seat-code") this.seat.showCode(message.code);
    else if (message.type === "error" && message.code === "no-such-game") this.#showGone();
    this.show();
  }

  /**
   * @param {Envelope} action
   * @param {Result} result
   */
  handleResult(action, result) {
    if (gameIdOf(action) === this.gameId && result.type === "done") {
      if (action.type === "leave") replaceScreen("");
      if (action.type === "join" && this.#game?.seat === null) showNotice(tr("seat-taken"));
    }
    this.show();
  }

  show() {
    if (this.connection.problem) this.#frozenAt ??= performance.now();
    this.turn.showBoard(this.#steps.shownMoves);
    this.#showAllButBoard();
  }

  close() {
    clearInterval(this.timer);
    this.chat.close();
    this.connection.send({ type: "unfollow", game: this.gameId });
  }

  #layOut() {
    const { controls, chat } = this;
    // The style sheet shows the bubble or the terms only while nothing before them is shown.
    const byUrgency = [controls.asked, this.offerCard.element, chat.bubble, this.#terms];
    const prompt = make(
      "div",
      { className: "prompt" },
      make("div", { className: "headline" }, controls.besideHeadline, this.#status.element),
      make("div", { className: "attention" }, ...byUrgency),
      controls.standing,
      this.#steps.stepper,
    );
    const rest = [this.#steps.list, chat.element, this.footer.element, this.#steps.announcement];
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

  /** @param {GameSnapshot} game */
  #update(game) {
    const old = this.#game;
    // A rematch has just been agreed, and `rematch` is the id of its game.
    if (old && !old.rematch && game.rematch) {
      replaceScreen(game.rematch);
      return;
    }
    this.#game = game;
    this.#receivedAt = performance.now();
    this.#frozenAt = undefined;
    this.element.hidden = false;
    this.element.classList.toggle("waiting", isWaitingForPlayer(game));
    this.seat.update(game);
    this.#steps.update(game);
    this.turn.update(game);
    this.show();
    if (old) announceChange(old, game);
    else this.#focusBoard();
    const hasJustSatDown = old?.seat === null && game.seat !== null;
    if (hasJustSatDown) scrollTo(0, 0);
  }

  #showAllButBoard() {
    const game = this.#game;
    if (!game) return;
    const focused = document.activeElement;
    const elapsedMs = (this.#frozenAt ?? performance.now()) - this.#receivedAt;
    const claimInMs = timeUntilClaim(game, elapsedMs);
    const mayClaim = claimInMs !== undefined && claimInMs <= 0;
    const lostSeat = this.seat.describeLoss(game);
    this.#players.show(game, { elapsedMs, isFrozen: this.#frozenAt !== undefined });
    this.#status.show(game, {
      warning: this.#describeConnection(game) || this.turn.objection,
      lostSeat,
      replayPosition: this.#steps.describePosition(),
      isSendingStep: Boolean(this.turn.sending),
      markedFifthMoves: this.turn.offerDraft.points.length,
      claimInMs,
    });
    this.controls.show(game, mayClaim);
    this.offerCard.show(game);
    this.invitation.show(game, lostSeat);
    this.chat.show(game);
    this.footer.show(game);
    // While the opening rule still sets a duty, the status names the opening instead.
    const opening = game.duty ? "" : describeOpening(game);
    setText(this.#terms, [describeTerms(game), opening].filter(Boolean).join(" · "));
    setTitleAlert("table", this.#describeNeed(game));
    const isFocusHidden = this.element.contains(focused) && focused?.closest("[hidden]");
    if (isFocusHidden) this.#focusBoard();
  }

  /**
   * Says what the game needs of the player, for the tab's title, or returns "".
   * @param {GameSnapshot} game
   */
  #describeNeed(game) {
    if (this.turn.mayMove) return tr("your-move");
    const offer = openOffer(game);
    return offer?.isForPlayer ? tr(`asked-${offer.what}`) : "";
  }

  /** @param {GameSnapshot} game */
  #describeConnection(game) {
    const areClocksUnknown = this.connection.state === "lost" && game.clock && !game.ending;
    return tr(areClocksUnknown ? "reconnecting-clocks" : this.connection.problem);
  }

  #focusBoard() {
    this.turn.board.element.focus({ preventScroll: true, focusVisible: false });
  }

  /** Replaces the table by a note that the host has no such game. */
  #showGone() {
    this.#game = undefined;
    this.element.hidden = false;
    this.element.className = "dead-end";
    const icon = make("img", { src: "icon.svg", alt: "" });
    const explanation = make("p", { role: "alert" }, tr("error-no-such-game"));
    const home = make("a", { href: "#", className: "button primary" }, tr("all-games"));
    setChildren(this.element, icon, explanation, home);
  }
}
