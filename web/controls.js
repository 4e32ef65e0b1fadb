// A table's buttons. Each has its own place, which no other button takes during a game.

import { Button } from "./button.js";
import { make } from "./dom.js";
import { openDialog } from "./notice.js";
import { stepWords } from "./story.js";
import { say } from "./words.js";

/** @import { Face } from "./button.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Game, Offer } from "./protocol" */
/** @import { Turn } from "./turn.js" */

/** Soosyrv-8 has the most: a number from one to eight. */
const MOST_CHOICES = 8;

/**
 * @param {string} className
 * @param {Button[]} buttons
 */
const row = (className, buttons) =>
  make("div", { className: `buttons ${className}` }, ...buttons.map((it) => it.element));

export class Controls {
  /** It appears only when the player aims, so no tap on it is hasty. */
  #play = new Button("primary", false);
  #claim = new Button("primary");
  #choices = Array.from({ length: MOST_CHOICES }, () => new Button("choice"));
  #confirm = new Button("primary");
  #rematch = new Button("primary");
  #pass = new Button();
  #draw = new Button();
  #takeback = new Button();
  #quit = new Button();
  /** @type {{ dialog: HTMLDialogElement, type: string } | undefined} */
  #question;

  /** Beside the headline. */
  lead = row("lead", [this.#play, this.#claim]);
  /** What an opening or the end of the game asks for. */
  asked = row("asked", [...this.#choices, this.#confirm, this.#rematch]);
  /** What is there throughout a game. */
  standing = row("standing", [this.#pass, this.#draw, this.#takeback, this.#quit]);

  /**
   * @param {Turn} turn
   * @param {Outbox} outbox
   */
  constructor(turn, outbox) {
    this.turn = turn;
    this.outbox = outbox;
  }

  /**
   * @param {Game} game
   * @param {boolean} mayClaim
   */
  show(game, mayClaim) {
    const isPlaying = game.seat !== null && game.actor !== null;
    const quitting = game.begun ? "resign" : "abort";
    // An answer to "Abort?" must not resign a game that has begun meanwhile.
    if (!isPlaying || this.#question?.type !== quitting) this.#question?.dialog.close();

    this.#play.show(this.#playFace());
    this.#claim.show(mayClaim && this.#claimFace(game));
    this.#showChoices(game);
    this.#rematch.show(game.ending ? this.#rematchFace(game) : false);
    this.asked.hidden = !this.asked.querySelector("button:not([hidden])");

    // Under the other rules only a player with no legal move may pass.
    const hasPass = game.rule === "renju" || game.choices.includes("pass");
    this.standing.hidden = !isPlaying;
    this.#pass.show(isPlaying && hasPass && this.#stepFace(game, "pass"));
    this.#draw.show(isPlaying && this.#offerFace(game, "draw"));
    this.#takeback.show(isPlaying && this.#offerFace(game, "takeback"));
    this.#quit.show(isPlaying && this.#quitFace(game, quitting));
  }

  /** @param {Game} game */
  #showChoices(game) {
    const { fifths, isOpen, sending } = this.turn;
    const isOwn = game.seat !== null && game.actor === game.seat;
    const choices = isOwn ? game.choices.filter((it) => it !== "pass") : [];
    this.#choices.forEach((button, index) => {
      const step = choices[index];
      button.show(step !== undefined && this.#stepFace(game, step));
      button.element.ariaLabel = step ? stepWords(game, step) : null;
    });
    const confirm = {
      label: say("confirm-offers"),
      isEnabled: isOpen && fifths.areComplete(game),
      isBusy: Boolean(sending),
      act: () => this.turn.confirmFifths(),
    };
    this.#confirm.show(isOwn && game.duty === "offer" && confirm);
  }

  /** @returns {Face | false} */
  #playFace() {
    const { board, fifths, isOpen, remark } = this.turn;
    const point = board.aimed;
    const label = say(fifths.held.includes(point) ? "withdraw-offer" : "play", point);
    return point !== "" && isOpen && !remark && { label, act: () => this.turn.choose(point) };
  }

  /**
   * @param {Game} game
   * @param {string} step
   * @returns {Face}
   */
  #stepFace(game, step) {
    return {
      label: step.match(/^declare-(\d+)/)?.[1] ?? stepWords(game, step),
      about: String(game.turn),
      isEnabled: this.turn.isOpen && game.choices.includes(step),
      isBusy: this.turn.sending?.point === step,
      act: () => this.turn.play(step),
    };
  }

  /**
   * @param {Game} game
   * @param {Offer} what
   * @returns {Face}
   */
  #offerFace(game, what) {
    // Two who offer a draw at once agree, but two who ask for a takeback mean different stones.
    const accept = what === "takeback" ? false : undefined;
    return {
      label: say(`offer-${what}`),
      isEnabled: game.may_offer.includes(what) && !this.turn.sending,
      isBusy: this.outbox.pending("offer", game.id).some((it) => it.what === what && !it.accept),
      act: () => this.outbox.post({ type: "offer", game: game.id, what, accept, turn: game.turn }),
    };
  }

  /**
   * @param {Game} game
   * @returns {Face | false}
   */
  #rematchFace(game) {
    const next = game.rematch;
    if (next) return { label: say("next-game"), act: () => (location.hash = next) };
    return game.seat !== null && !game.offer && this.#offerFace(game, "rematch");
  }

  /**
   * @param {Game} game
   * @returns {Face}
   */
  #claimFace(game) {
    const act = () => this.outbox.post({ type: "claim", game: game.id });
    return { label: say("claim"), act, isBusy: this.outbox.has("claim", game.id) };
  }

  /**
   * @param {Game} game
   * @param {"resign" | "abort"} type
   * @returns {Face}
   */
  #quitFace(game, type) {
    const deed = {
      label: say(`yes-${type}`),
      act: () => this.outbox.post({ type, game: game.id }),
    };
    const act = () => {
      const body = [make("p", { className: "muted" }, say(`after-${type}`))];
      const dialog = openDialog(say(`really-${type}`), body, say("play-on"), deed);
      this.#question = { dialog, type };
    };
    return { label: say(type), act, isBusy: this.outbox.has(type, game.id) };
  }
}
