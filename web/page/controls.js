// A game's buttons. Each has its own place, which no other button takes during the game.
//
// "Offer" has two senses here. A player offers a draw, a takeback or a rematch. And under some
// opening rules, Black offers several points for the fifth stone, which are the *fifth moves*.

import { Button } from "./button.js";
import { describeStep } from "./describe.js";
import { make } from "./dom.js";
import { isOwnTurn, parseStep } from "./game.js";
import { openDialog } from "./notice.js";
import { goToGame } from "./route.js";
import { tr } from "./words.js";

/** @import { GameSnapshot, Offer } from "../protocol" */
/** @import { ButtonState } from "./button.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Turn } from "./turn.js" */

/** A row with more choices than this scrolls sideways, since they would not fit on a phone. */
const CHOICES_THAT_FIT = 8;

/**
 * @param {string} className
 * @param {Button[]} buttons
 */
function row(className, buttons) {
  const elements = buttons.map((button) => button.element);
  return make("div", { className: `buttons ${className}` }, ...elements);
}

export class Controls {
  /** This appears only when the player aims at a point, so no tap on it is hasty. */
  #play = new Button("primary", { isGuarded: false });
  #claim = new Button("primary");
  /** @type {Button[]} There are as many as the opening has ever needed at once. */
  #choices = [];
  #confirmFifthMoves = new Button("primary");
  #rematch = new Button("primary");
  #pass = new Button();
  #draw = new Button();
  #takeback = new Button();
  #quit = new Button();
  /**
   * The dialog that last asked whether the player really wants to quit.
   * @type {{ dialog: HTMLDialogElement, type: "resign" | "abort" } | undefined}
   */
  #quitQuestion;

  /** This row has the buttons that play the aimed point, and that claim the win. */
  besideHeadline = row("lead", [this.#play, this.#claim]);
  /** This row has what an opening or the end of the game asks for. */
  asked = row("asked", [this.#confirmFifthMoves, this.#rematch]);
  /** This row is there throughout a game. */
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
   * @param {GameSnapshot} game
   * @param {boolean} mayClaim
   */
  show(game, mayClaim) {
    const isPlaying = game.seat !== null && game.actor !== null;
    const quitType = game.may_abort ? "abort" : "resign";
    // An answer to "Abort?" must not resign a game that has begun meanwhile.
    if (!isPlaying || this.#quitQuestion?.type !== quitType) this.#quitQuestion?.dialog.close();

    this.#play.show(this.#playState());
    this.#claim.show(mayClaim && this.outbox.buttonFor("claim", { type: "claim", game: game.id }));

    this.#showChoices(game);
    const mustOfferFifthMoves = isOwnTurn(game) && game.duty === "offer";
    this.#confirmFifthMoves.show(mustOfferFifthMoves && this.#confirmFifthMovesState(game));
    this.#rematch.show(game.ending && this.#rematchState(game));
    this.asked.hidden = !this.asked.querySelector("button:not([hidden])");

    const hasPass = game.has_passes || game.choices.includes("pass");
    this.standing.hidden = !isPlaying;
    this.#pass.show(isPlaying && hasPass && this.#stepState(game, "pass"));
    this.#draw.show(isPlaying && this.#offerState(game, "draw"));
    this.#takeback.show(isPlaying && this.#offerState(game, "takeback"));
    this.#quit.show(isPlaying && this.#quitState(game, quitType));
  }

  /** @param {GameSnapshot} game */
  #showChoices(game) {
    const steps = isOwnTurn(game) ? game.choices.filter((step) => step !== "pass") : [];
    while (this.#choices.length < steps.length) {
      const button = new Button("choice");
      this.#choices.push(button);
      this.#confirmFifthMoves.element.before(button.element);
    }
    for (const [index, button] of this.#choices.entries()) {
      const step = steps[index];
      button.show(step !== undefined && this.#stepState(game, step));
      button.element.ariaLabel = step ? describeStep(game, step) : null;
    }
    this.asked.classList.toggle("crowded", steps.length > CHOICES_THAT_FIT);
  }

  /** @returns {ButtonState | false} */
  #playState() {
    const { board, offerDraft, mayMove, objection } = this.turn;
    const point = board.aimed;
    if (!point || !mayMove || objection) return false;
    const label = tr(offerDraft.points.includes(point) ? "withdraw-offer" : "play", point);
    return { label, onPress: () => this.turn.choose(point) };
  }

  /**
   * @param {GameSnapshot} game
   * @returns {ButtonState}
   */
  #confirmFifthMovesState(game) {
    return {
      label: tr("confirm-offers"),
      isEnabled: this.turn.mayMove && this.turn.offerDraft.isComplete(game),
      isBusy: Boolean(this.turn.sending),
      onPress: () => this.turn.sendOffers(),
    };
  }

  /**
   * @param {GameSnapshot} game
   * @param {string} step
   * @returns {ButtonState}
   */
  #stepState(game, step) {
    const { verb, object } = parseStep(step);
    const { sending } = this.turn;
    return {
      // A row of declarations has room only for their numbers.
      label: verb === "declare" ? object : describeStep(game, step),
      subject: String(game.turn),
      isEnabled: this.turn.mayMove && game.choices.includes(step),
      isBusy: sending?.type === "move" && sending.point === step,
      onPress: () => this.turn.sendStep(step),
    };
  }

  /**
   * @param {GameSnapshot} game
   * @param {Offer} what
   * @returns {ButtonState}
   */
  #offerState(game, what) {
    // If both players offer a draw at once, the host takes that as agreement. Two takebacks would
    // undo different stones, so `accept: false` keeps one from accepting the other.
    const accept = what === "takeback" ? false : undefined;
    const pendingOffers = this.outbox.pending("offer", game.id);
    return {
      label: tr(`offer-${what}`),
      isEnabled: game.may_offer.includes(what) && !this.turn.sending,
      isBusy: pendingOffers.some((offer) => offer.what === what && !offer.accept),
      onPress: () =>
        this.outbox.post({ type: "offer", game: game.id, what, accept, turn: game.turn }),
    };
  }

  /**
   * @param {GameSnapshot} game
   * @returns {ButtonState | false}
   */
  #rematchState(game) {
    const nextGame = game.rematch;
    if (nextGame) return { label: tr("next-game"), onPress: () => goToGame(nextGame) };
    return game.seat !== null && !game.offer && this.#offerState(game, "rematch");
  }

  /**
   * @param {GameSnapshot} game
   * @param {"resign" | "abort"} type
   * @returns {ButtonState}
   */
  #quitState(game, type) {
    const askFirst = () => {
      const dialog = openDialog({
        title: tr(`really-${type}`),
        body: [make("p", { className: "muted" }, tr(`after-${type}`))],
        closeLabel: tr("play-on"),
        action: this.outbox.buttonFor(`yes-${type}`, { type, game: game.id }),
      });
      this.#quitQuestion = { dialog, type };
    };
    return { label: tr(type), onPress: askFirst, isBusy: this.outbox.has(type, game.id) };
  }
}
