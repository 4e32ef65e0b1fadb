// The player's turn: from a point that is aimed at to a step that is on its way to the host.

import { Board } from "./board.js";
import { Fifths } from "./fifths.js";
import { undoneSteps } from "./story.js";
import { say } from "./words.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Ask, Game } from "./protocol" */

/**
 * The points that some steps put a stone or an offer on.
 * @param {string[]} steps
 */
const pointsOf = (steps) => steps.flatMap((step) => step.match(/[a-z]\d+$/) ?? []);

export class Turn {
  /** Why the point that is aimed at cannot be played. */
  remark = "";
  fifths = new Fifths();
  board = new Board(
    (point) => this.choose(point),
    () => this.#consider(this.board.aimed),
  );
  /** @type {Game | undefined} */
  #game;
  #began = 0;

  /**
   * @param {string} id
   * @param {Outbox} outbox
   * @param {() => void} changed
   */
  constructor(id, outbox, changed) {
    this.id = id;
    this.outbox = outbox;
    this.changed = changed;
    this.fifths.held = outbox.pending("fifth-moves", id).at(-1)?.points ?? [];
  }

  /** The step for this position that the host has yet to answer. */
  get sending() {
    const steps = ["move", "fifth-moves"].flatMap((type) => this.outbox.pending(type, this.id));
    return steps.find((ask) => ask.turn === this.#game?.turn);
  }

  /** Whether the player may take a step now. */
  get isOpen() {
    return this.#isOwn() && !this.sending;
  }

  /** @param {Game} game */
  catchUp(game) {
    const isSame = game.turn === this.#game?.turn && game.actor === this.#game.actor;
    const wasOwn = this.#isOwn();
    this.#game = game;
    if (isSame) return;
    this.#began = performance.now();
    this.remark = "";
    this.fifths.catchUp(game);
    // An aim that outlived its position would let one tap place a stone.
    const isSpoilt = wasOwn || game.ending || this.#objection(game, this.board.aimed);
    if (isSpoilt) this.board.aimAt("");
  }

  /** @param {string[]} moves The ones to show. */
  showBoard(moves) {
    const game = this.#game;
    if (!game) return;
    const { point = "", points } = this.sending ?? {};
    this.board.show(game, {
      moves,
      isOpen: this.isOpen,
      offers: [...game.offers, ...(points ? [] : this.fifths.held)],
      sending: points ?? pointsOf([point]),
      undone: pointsOf(undoneSteps(game)),
    });
  }

  /** @param {string} point */
  choose(point) {
    this.#consider(point);
    if (this.remark || !this.isOpen) return;
    if (this.#game?.duty !== "offer") return this.play(point);
    this.fifths.toggle(point);
    this.board.aimAt("");
  }

  /** @param {string} step */
  play(step) {
    this.#post({ type: "move", point: step, ply: this.#game?.moves.length });
  }

  confirmFifths() {
    this.#post({ type: "fifth-moves", points: this.fifths.held });
  }

  #isOwn() {
    return typeof this.#game?.seat === "number" && this.#game.actor === this.#game.seat;
  }

  /** @param {Ask} ask */
  #post(ask) {
    const took = Math.round(performance.now() - this.#began);
    this.outbox.post({ ...ask, game: this.id, turn: this.#game?.turn, took });
    this.board.aimAt("");
  }

  /** @param {string} point */
  #consider(point) {
    this.board.explain(this.#game?.fouls.find((it) => it.point === point));
    this.remark = this.#game && point ? this.#objection(this.#game, point) : "";
    this.changed();
  }

  /**
   * Why a point cannot be played, going by what the host has told.
   * @param {Game} game
   * @param {string} point
   */
  #objection(game, point) {
    if (game.actor === null || game.seat === null || this.sending) return "";
    if (game.actor !== game.seat) return say("error-not-your-turn");
    if (game.moves.includes(point)) return say("taken", point);
    const foul = game.fouls.find((it) => it.point === point);
    if (foul) return say(`foul-${foul.kind}`, point);
    if (game.points?.includes(point) === false) return say("barred", point);
    return this.fifths.objection(game, point);
  }
}
