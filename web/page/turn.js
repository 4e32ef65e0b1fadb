// The player's turn: from a point that is aimed at on the board to a step that is sent to the host.
// A game's `turn` is something else: a counter that grows whenever its position changes.
//
// Under some opening rules, Black offers several points for the fifth stone. These *fifth moves*
// are marked in an `OfferDraft`, and sent together.

import { Board } from "./board.js";
import { foulAt, isBarredByOpening, isOwnTurn, pointsOf, undoneSteps } from "./game.js";
import { OfferDraft } from "./offer-draft.js";
import { tr } from "./words.js";

/** @import { GameSnapshot } from "../protocol" */
/** @import { Outbox } from "./outbox.js" */

export class Turn {
  /** Why the point that is aimed at cannot be played, or "". */
  objection = "";
  board = new Board({
    onChoose: (point) => this.choose(point),
    onAim: (point) => this.#showObjection(point),
  });
  /** @type {GameSnapshot | undefined} */
  #game;
  /** When the present position arrived, from which the player's thinking time is counted. */
  #beganAt = 0;

  /**
   * @param {string} gameId
   * @param {Outbox} outbox
   * @param {() => void} onChange
   */
  constructor(gameId, outbox, onChange) {
    this.gameId = gameId;
    this.outbox = outbox;
    this.onChange = onChange;
    // Fifth moves that were on their way before a reload are marked again.
    const unanswered = outbox.pending("fifth-moves", gameId).at(-1);
    this.offerDraft = new OfferDraft(unanswered?.points ?? []);
  }

  /** The message with a step for this position that the host has yet to answer, if there is one. */
  get sending() {
    const moves = this.outbox.pending("move", this.gameId);
    const offers = this.outbox.pending("fifth-moves", this.gameId);
    return [...moves, ...offers].find(({ turn }) => turn === this.#game?.turn);
  }

  get mayMove() {
    return this.#game !== undefined && isOwnTurn(this.#game) && !this.sending;
  }

  /** @param {GameSnapshot} game */
  update(game) {
    const old = this.#game;
    this.#game = game;
    if (game.turn === old?.turn && game.actor === old.actor) return;
    this.#beganAt = performance.now();
    this.objection = "";
    this.offerDraft.update(game);
    // An aim that outlived its position would let one tap place a stone. Only an aim that was taken
    // while waiting for the opponent is kept, if its point can still be played.
    const wasOwnTurn = old !== undefined && isOwnTurn(old);
    if (wasOwnTurn || game.ending || this.#objectionTo(game, this.board.aimed)) {
      this.board.aimAt("");
    }
  }

  /** @param {string[]} moves The game's moves, or fewer while it is stepped through. */
  showBoard(moves) {
    const game = this.#game;
    if (!game) return;
    const { sending } = this;
    const drafted = sending?.type === "fifth-moves" ? [] : this.offerDraft.points;
    const stepsBeingSent = sending?.type === "move" ? [sending.point] : (sending?.points ?? []);
    this.board.show(game, {
      moves,
      mayMove: this.mayMove,
      offers: [...game.offers, ...drafted],
      sending: pointsOf(stepsBeingSent),
      undone: pointsOf(undoneSteps(game)),
    });
  }

  /**
   * Plays a point or, where fifth moves are to be offered, marks or unmarks it.
   * @param {string} point
   */
  choose(point) {
    this.#showObjection(point);
    if (this.objection || !this.mayMove) return;
    if (this.#game?.duty === "offer") {
      this.offerDraft.toggle(point);
      this.board.aimAt("");
    } else {
      this.sendStep(point);
    }
  }

  /** @param {string} step */
  sendStep(step) {
    if (!this.#game) return;
    const ply = this.#game.moves.length;
    this.outbox.post({ type: "move", point: step, ply, ...this.#stepContext(this.#game) });
    this.board.aimAt("");
  }

  sendOffers() {
    if (!this.#game) return;
    const { points } = this.offerDraft;
    this.outbox.post({ type: "fifth-moves", points, ...this.#stepContext(this.#game) });
    this.board.aimAt("");
  }

  /**
   * The host needs to know which position a step is for, and how long the player thought.
   * @param {GameSnapshot} game
   */
  #stepContext(game) {
    return { game: game.id, turn: game.turn, took: Math.round(performance.now() - this.#beganAt) };
  }

  /** @param {string} point */
  #showObjection(point) {
    const game = this.#game;
    this.board.explain(game && foulAt(game, point));
    this.objection = game && point ? this.#objectionTo(game, point) : "";
    this.onChange();
  }

  /**
   * Says why a point cannot be played, going by what the host has sent, or returns "".
   * @param {GameSnapshot} game
   * @param {string} point
   */
  #objectionTo(game, point) {
    if (game.actor === null || game.seat === null || this.sending) return "";
    if (!isOwnTurn(game)) return tr("error-not-your-turn");
    if (game.moves.includes(point)) return tr("taken", point);
    const foul = foulAt(game, point);
    if (foul) return tr(`foul-${foul.kind}`, point);
    if (isBarredByOpening(game, point)) return tr("barred", point);
    return this.offerDraft.objectionTo(game, point);
  }
}
