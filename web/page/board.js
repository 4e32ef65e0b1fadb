// The board, played by mouse, finger or keys. A player first aims at a point, and then chooses it.
// Only a mouse does both at once. A point is a name such as "h8", or "" for none.

import { isDeliberate } from "./button.js";
import { make, setText } from "./dom.js";
import { foulAt, isBarredByOpening } from "./game.js";
import { Grid } from "./grid.js";
import { Picture } from "./picture.js";
import { tr } from "./words.js";

/** @import { Colour, FoulPoint, GameSnapshot } from "../protocol" */
/** @import { Place } from "./grid.js" */

/**
 * What the board shows, beyond what the host has said.
 * @typedef {object} Scene
 * @property {string[]} moves All the game's moves, or fewer while it is stepped through.
 * @property {boolean} mayMove
 * @property {string[]} offers Black's candidates for the fifth stone, under some opening rules.
 * @property {string[]} sending The stones that the host has yet to confirm.
 * @property {string[]} undone The points that a takeback would empty.
 */

/** @typedef {{ game: GameSnapshot, scene: Scene, picture: Picture }} Shown */

/** @type {Record<string, Place>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * Returns the colour on each point after `moves`, which alternate in colour, Black's first.
 * @param {string[]} moves
 */
function stonesAfter(moves) {
  /** @type {Map<string, Colour>} */
  const stones = new Map();
  for (const [ply, move] of moves.entries()) {
    if (move !== "pass") stones.set(move, ply % 2 === 0 ? "black" : "white");
  }
  return stones;
}

export class Board {
  /** The point that Enter or a second tap would choose. */
  aimed = "";
  #hovered = "";
  /** The letter and digits of a point that is being typed. */
  #typed = "";
  /** Whether the last press came from a mouse, and not from a finger or a pen. */
  #isMouse = false;
  /** When the board appeared, or came to a new place on the screen. */
  #movedAt = 0;
  /** @type {Shown | undefined} */
  #shown;
  /** @type {Map<string, Colour>} In the order in which they were placed. */
  #stones = new Map();
  /** @type {FoulPoint | undefined} */
  #explainedFoul;
  #announcement = make("p", { className: "spoken", ariaLive: "assertive" });

  /** @param {{ onChoose: (point: string) => void, onAim: (point: string) => void }} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    const ariaLabel = `${tr("board")}. ${tr("board-keys")}`;
    const properties = { className: "board", tabIndex: 0, role: "application", ariaLabel };
    this.element = make("div", properties, this.#announcement);
    this.element.onpointerdown = (event) => {
      this.#isMouse = event.pointerType === "mouse";
    };
    this.element.onclick = (event) => this.#click(event);
    this.element.onpointermove = (event) => {
      this.#hover(event.pointerType === "mouse" ? this.#pointUnder(event) : "");
    };
    this.element.onpointerleave = () => this.#hover("");
    this.element.onkeydown = (event) => {
      if (event.ctrlKey || event.altKey || event.metaKey) return;
      if (this.#handleKey(event.key)) event.preventDefault();
    };
  }

  /**
   * @param {GameSnapshot} game
   * @param {Scene} scene
   */
  show(game, scene) {
    const before = this.#shown;
    const picture = before?.picture ?? new Picture(new Grid(game.size), game.stars);
    if (!before) this.element.prepend(picture.element);
    this.#shown = { game, scene, picture };

    // When the game starts, `actor` stops being null, and the invitation above the board goes.
    const hasJustStarted = before?.game.actor === null && game.actor !== null;
    if (!before || hasJustStarted) this.#movedAt = performance.now();
    // `turn` is a counter that the host raises whenever the position changes.
    const isSamePosition =
      game.turn === before?.game.turn && scene.moves.length === before.scene.moves.length;
    if (!isSamePosition) this.#drawStones(this.#shown);
    this.#drawMarks();
  }

  /**
   * Draws the lines that make a point forbidden.
   * @param {FoulPoint | undefined} foul
   */
  explain(foul) {
    this.#explainedFoul = foul;
    this.#drawMarks();
  }

  /** @param {string} point */
  aimAt(point) {
    this.aimed = point;
    this.#explainedFoul = undefined;
    setText(this.#announcement, point && `${point}, ${tr(`holds-${this.#contentOf(point)}`)}`);
    this.#drawMarks();
    this.listeners.onAim(point);
  }

  get #lastStone() {
    return [...this.#stones.keys()].at(-1) ?? "";
  }

  /**
   * Returns what a screen reader is told of a point: a colour, "barred" or "nothing".
   * @param {string} point
   */
  #contentOf(point) {
    const game = this.#shown?.game;
    const isBarred = game && (foulAt(game, point) || isBarredByOpening(game, point));
    return this.#stones.get(point) ?? (isBarred ? "barred" : "nothing");
  }

  /** @param {MouseEvent} event */
  #pointUnder(event) {
    return this.#shown?.picture.pointUnder(event) ?? "";
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const isDoubleClick = this.#isMouse && event.detail > 1;
    if (isDoubleClick) return;
    const point = this.#pointUnder(event);
    // A finger hides the point that it is on, so its first tap only aims.
    const isChosen = point !== "" && (this.#isMouse || point === this.aimed);
    if (!isChosen) this.aimAt(this.#shown?.scene.mayMove ? point : "");
    else if (isDeliberate(event, this.#movedAt)) this.listeners.onChoose(point);
  }

  /** @param {string} point */
  #hover(point) {
    if (point === this.#hovered) return;
    this.#hovered = point;
    this.#drawMarks();
  }

  /**
   * Returns whether the key means anything to the board.
   * @param {string} key
   */
  #handleKey(key) {
    if (!this.#shown || this.#shown.game.result) return false;
    const { grid } = this.#shown.picture;
    if (/^[a-z0-9]$/i.test(key)) {
      // A letter begins a new point, and a digit adds to its row.
      this.#typed = /\d/.test(key) ? this.#typed + key : key.toLowerCase();
      const isWholePoint = /^[a-z]\d+$/.test(this.#typed);
      this.aimAt(isWholePoint ? grid.pointAt(grid.placeOf(this.#typed)) : "");
      return true;
    }
    const arrow = ARROWS[key];
    if (arrow) this.#moveAim(grid, arrow);
    else if ((key === "Enter" || key === " ") && this.aimed) this.listeners.onChoose(this.aimed);
    else if (key === "Escape" || key === "Backspace") this.aimAt("");
    else return false;
    this.#typed = "";
    return true;
  }

  /**
   * The first press of an arrow only puts the aim on the last stone.
   * @param {Grid} grid
   * @param {Place} arrow
   */
  #moveAim(grid, arrow) {
    if (!this.aimed) {
      this.aimAt(this.#lastStone || grid.centre);
      return;
    }
    const { x, y } = grid.placeOf(this.aimed);
    this.aimAt(grid.pointAt({ x: x + arrow.x, y: y + arrow.y }) || this.aimed);
  }

  /** @param {Shown} shown */
  #drawStones({ game, scene, picture }) {
    const countBefore = this.#stones.size;
    this.#stones = stonesAfter(scene.moves);
    this.#explainedFoul = undefined;
    const newStone = this.#stones.size === countBefore + 1 ? this.#lastStone : "";
    const isLatestPosition = scene.moves.length === game.moves.length;
    picture.drawStones(this.#stones, newStone, isLatestPosition ? game.five : []);
  }

  #drawMarks() {
    if (!this.#shown) return;
    const { game, scene, picture } = this.#shown;
    const target = this.aimed || this.#hovered;
    const hasPreview = scene.mayMove && !this.#stones.has(target) && !foulAt(game, target);
    // What the host says of the position does not hold for an earlier one.
    const isLatestPosition = scene.moves.length === game.moves.length;
    /** @type {<Mark>(marks: Mark[]) => Mark[]} */
    const ifLatest = (marks) => (isLatestPosition ? marks : []);
    picture.drawMarks({
      colour: game.next,
      last: this.#lastStone,
      preview: hasPreview ? target : "",
      aimed: this.aimed,
      allowed: ifLatest(game.duty === "place" ? (game.points ?? []) : []),
      offers: ifLatest(scene.offers),
      sending: ifLatest(scene.sending),
      undone: ifLatest(scene.undone),
      fouls: ifLatest(game.fouls),
      foulLines: ifLatest(this.#explainedFoul?.lines ?? []),
    });
  }
}
