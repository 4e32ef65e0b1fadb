// The list of a game's steps, and stepping through a finished game. The stones and passes among the
// steps are its moves, and only they are numbered.

import { Button, plainButton } from "./button.js";
import { describeDecision, describeStep } from "./describe.js";
import { make, setChildren, setText } from "./dom.js";
import { tr } from "./words.js";

/** @import { GameSnapshot } from "../protocol" */

/** The buttons and keys that step through a game, and how many moves each goes forward. */
const JUMPS = [
  { textName: "first", label: "|‹", key: "Home", moves: -Infinity },
  { textName: "back", label: "‹", key: "ArrowLeft", moves: -1 },
  { textName: "forward", label: "›", key: "ArrowRight", moves: 1 },
  { textName: "last", label: "›|", key: "End", moves: Infinity },
];

export class StepList {
  /** @type {GameSnapshot | undefined} */
  #game;
  /** @type {number | undefined} How many moves are shown, once the game is stepped through. */
  #shownCount;
  /** What the list was last drawn from. It is left alone while this stays the same. */
  #drawnFrom = "";
  announcement = make("p", { className: "spoken", ariaLive: "polite" });
  list = make("ol", { className: "card steps", tabIndex: 0, ariaLabel: tr("moves") });
  stepper = make("div", { className: "buttons stepper" });

  /** @param {() => void} onJump */
  constructor(onJump) {
    this.onJump = onJump;
    for (const { textName, label, moves } of JUMPS) {
      const button = new Button("", { isGuarded: false });
      button.show({ label, onPress: () => this.#jumpTo(this.shownMoves.length + moves) });
      button.element.ariaLabel = tr(textName);
      this.stepper.append(button.element);
    }
  }

  /** The moves to show on the board. */
  get shownMoves() {
    return this.#game?.moves.slice(0, this.#shownCount) ?? [];
  }

  /** Says which move is shown while the game is stepped through, and otherwise returns "". */
  describePosition() {
    if (!this.#game || this.#shownCount === undefined) return "";
    return tr("move-of", this.#shownCount, this.#game.moves.length);
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const jump = JUMPS.find(({ key }) => key === event.key);
    if (!jump || !this.#game?.ending || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    this.#jumpTo(this.shownMoves.length + jump.moves);
  }

  /** @param {GameSnapshot} game */
  update(game) {
    this.#game = game;
    this.list.hidden = game.steps.length === 0;
    this.stepper.hidden = !game.ending;
    const texts = game.steps.map(
      (step, index) => describeDecision(game, index) || describeStep(game, step),
    );
    const drawnFrom = [...texts, game.ending].join();
    if (drawnFrom === this.#drawnFrom) return;
    this.#drawnFrom = drawnFrom;

    const items = [];
    let movesListed = 0;
    for (const [index, text] of texts.entries()) {
      // The moves come in the same order among the steps, so the next one is the only candidate.
      const isMove = game.steps[index] === game.moves[movesListed];
      if (isMove) {
        movesListed += 1;
        items.push(this.#moveItem(game, movesListed, text));
      } else {
        items.push(make("li", { className: "aside" }, text));
      }
    }
    setChildren(this.list, ...items);
    setText(this.announcement, texts.at(-1) ?? "");
    this.list.scrollTop = this.list.scrollHeight;
  }

  /**
   * @param {GameSnapshot} game
   * @param {number} number
   * @param {string} text
   */
  #moveItem(game, number, text) {
    const move = game.ending ? plainButton("", () => this.#jumpTo(number)) : make("span");
    setChildren(move, make("small", {}, `${number} `), text);
    return make("li", {}, move);
  }

  /** @param {number} count How many moves to show. It may be out of range. */
  #jumpTo(count) {
    this.#shownCount = Math.min(Math.max(count, 0), this.#game?.moves.length ?? 0);
    const buttons = [...this.list.querySelectorAll("button")];
    const current = buttons[this.#shownCount - 1];
    for (const button of buttons) button.ariaCurrent = String(button === current);
    // Unlike `scrollIntoView`, this leaves the page where it is.
    this.list.scrollTop = (current?.offsetTop ?? 0) - this.list.clientHeight / 3;
    setText(this.announcement, this.shownMoves.at(-1) ?? "");
    this.onJump();
  }
}
