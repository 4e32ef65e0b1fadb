// The list of steps, and stepping through a finished game.

import { Button, button } from "./button.js";
import { fill, make, write } from "./dom.js";
import { decisionWords, stepWords } from "./story.js";
import { say } from "./words.js";

/** @import { Game } from "./protocol" */

const STRIDES = [
  { name: "first", sign: "|‹", key: "Home", by: -Infinity },
  { name: "back", sign: "‹", key: "ArrowLeft", by: -1 },
  { name: "forward", sign: "›", key: "ArrowRight", by: 1 },
  { name: "last", sign: "›|", key: "End", by: Infinity },
];

export class Steps {
  /** @type {Game | undefined} */
  #game;
  /** @type {number | undefined} How many moves are shown, while the game is stepped through. */
  #shown;
  #listed = "";
  voice = make("p", { className: "spoken", ariaLive: "polite" });
  list = make("ol", { className: "card steps", tabIndex: 0, ariaLabel: say("moves") });
  stepper = make(
    "div",
    { className: "buttons stepper" },
    ...STRIDES.map(({ name, sign, by }) => {
      const stride = new Button("", false);
      stride.show({ label: sign, act: () => this.#goTo(this.moves.length + by) });
      stride.element.ariaLabel = say(name);
      return stride.element;
    }),
  );

  /** @param {() => void} stepped */
  constructor(stepped) {
    this.stepped = stepped;
  }

  /** The ones to show on the board. */
  get moves() {
    return this.#game?.moves.slice(0, this.#shown) ?? [];
  }

  /** Which move is shown, while the game is stepped through. */
  get place() {
    if (!this.#game || this.#shown === undefined) return "";
    return say("move-of", this.#shown, this.#game.moves.length);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const stride = STRIDES.find((it) => it.key === event.key);
    if (!stride || !this.#game?.ending || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    this.#goTo(this.moves.length + stride.by);
  }

  /** @param {Game} game */
  catchUp(game) {
    this.#game = game;
    this.list.hidden = game.steps.length === 0;
    this.stepper.hidden = !game.ending;
    const words = game.steps.map(
      (step, index) => decisionWords(game, index) || stepWords(game, step),
    );
    const listed = [...words, game.ending].join();
    if (listed === this.#listed) return;
    this.#listed = listed;
    let plies = 0;
    const items = words.map((text, index) => {
      if (game.steps[index] !== game.moves[plies]) return make("li", { className: "aside" }, text);
      const ply = ++plies;
      const move = game.ending ? button("", () => this.#goTo(ply)) : make("span");
      fill(move, make("small", {}, `${ply} `), text);
      return make("li", {}, move);
    });
    fill(this.list, ...items);
    write(this.voice, words.at(-1) ?? "");
    this.list.scrollTop = this.list.scrollHeight;
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.#shown = Math.min(Math.max(ply, 0), this.#game?.moves.length ?? 0);
    const moves = [...this.list.querySelectorAll("button")];
    const current = moves[this.#shown - 1];
    for (const move of moves) move.ariaCurrent = String(move === current);
    // Unlike `scrollIntoView`, this leaves the page where it is.
    this.list.scrollTop = (current?.offsetTop ?? 0) - this.list.clientHeight / 3;
    write(this.voice, this.moves.at(-1) ?? "");
    this.stepped();
  }
}
