// The board: drawn as SVG, one unit to a cell, and played by mouse, finger or keys.

import { fill, make, write } from "./dom.js";
import { say } from "./words.js";

/** @import { Colour, Foul, Game } from "./protocol" */

/** Around the grid, in cells. */
const MARGIN = 1;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {string} light
 * @param {string} dark
 */
const sheen = (id, light, dark) =>
  shape(
    "radialGradient",
    { id, cx: 0.35, cy: 0.3, r: 0.75 },
    shape("stop", { offset: 0, "stop-color": light }),
    shape("stop", { offset: 1, "stop-color": dark }),
  );

/** @param {number} column */
const letter = (column) => String.fromCharCode(97 + column);

export class Board {
  /** The point that Enter or a second tap would play. */
  aimed = "";
  /** @type {Game | undefined} */
  #game;
  /** @type {Map<string, Colour>} */
  #stones = new Map();
  /** @type {Foul | undefined} */
  #foul;
  #isOpen = false;
  #isLatest = true;
  #hovered = "";
  #typed = "";
  #picture = shape("svg", { "aria-hidden": "true" });
  #layers = { grid: shape("g", {}), stones: shape("g", {}), marks: shape("g", {}) };
  #voice = make("p", { className: "spoken", ariaLive: "assertive" });

  /**
   * @param {(point: string) => void} choose
   * @param {() => void} aim
   */
  constructor(choose, aim) {
    this.choose = choose;
    this.aim = aim;
    const sheens = [sheen("black", "#45423F", "#0C0C0D"), sheen("white", "#FFFFFF", "#D9DAE0")];
    this.#picture.append(shape("defs", {}, ...sheens), ...Object.values(this.#layers));
    const ariaLabel = `${say("board")}. ${say("board-keys")}`;
    const properties = { className: "board", tabIndex: 0, role: "application", ariaLabel };
    this.element = make("div", properties, this.#picture, this.#voice);

    let isMouse = false;
    this.element.onpointerdown = (event) => void (isMouse = event.pointerType === "mouse");
    this.element.onclick = (event) => {
      const point = this.#pointAt(event);
      // A finger hides the point that it is on, so its first tap only aims.
      if (point && (isMouse || point === this.aimed)) this.choose(point);
      else this.aimAt(this.#isOpen ? point : "");
    };
    this.element.onpointermove = (event) =>
      this.#hover(event.pointerType === "mouse" ? this.#pointAt(event) : "");
    this.element.onpointerleave = () => this.#hover("");
    this.element.onkeydown = (event) => {
      if (!(event.ctrlKey || event.altKey || event.metaKey) && this.#press(event.key))
        event.preventDefault();
    };
  }

  /**
   * @param {Game} game
   * @param {string[]} moves The ones to show, Black's first.
   * @param {boolean} isOpen Whether this player may move on it.
   */
  show(game, moves, isOpen) {
    if (game.size !== this.#game?.size) this.#drawGrid(game);
    const before = this.#stones;
    this.#stones = new Map(
      moves.flatMap((point, ply) =>
        point === "pass" ? [] : [[point, ply % 2 ? "white" : "black"]],
      ),
    );
    if (game.turn !== this.#game?.turn) this.#foul = undefined;
    this.#game = game;
    this.#isOpen = isOpen;
    this.#isLatest = moves.length === game.moves.length;
    const isOneMore = this.#stones.size === before.size + 1;
    const stones = [...this.#stones].map(([point, colour]) =>
      this.#stone(point, colour, isOneMore && !before.has(point) ? "new" : ""),
    );
    fill(this.#layers.stones, ...stones);
    this.#drawMarks();
  }

  /** @param {string} point */
  holds(point) {
    return this.#stones.get(point);
  }

  /**
   * Draws the lines that make a point forbidden.
   * @param {Foul | undefined} foul
   */
  explain(foul) {
    this.#foul = foul;
    this.#drawMarks();
  }

  /** @param {string} point */
  aimAt(point) {
    this.aimed = point;
    this.#foul = undefined;
    const isBarred =
      this.#game?.fouls.some((it) => it.point === point) ||
      this.#game?.points?.includes(point) === false;
    write(
      this.#voice,
      point &&
        `${point}, ${say(`holds-${this.holds(point) ?? (isBarred ? "barred" : "nothing")}`)}`,
    );
    this.#drawMarks();
    this.aim();
  }

  /**
   * Says whether the key meant anything here.
   * @param {string} key
   */
  #press(key) {
    const size = this.#game?.size ?? 0;
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
      key
    ];
    if (this.#game?.result) return false;
    if (step) {
      const [x, y] = this.#place(
        this.aimed || ([...this.#stones.keys()].at(-1) ?? this.#name(size >> 1, size >> 1)),
      );
      const [right = 0, down = 0] = this.aimed ? step : [];
      this.#typed = "";
      this.aimAt(this.#name(x + right, y + down) || this.aimed);
    } else if (/^[a-z0-9]$/i.test(key)) {
      this.#typed = /\d/.test(key) ? this.#typed + key : key.toLowerCase();
      this.aimAt(/^[a-z]\d+$/.test(this.#typed) ? this.#name(...this.#place(this.#typed)) : "");
    } else if ((key === "Enter" || key === " ") && this.aimed) {
      this.#typed = "";
      this.choose(this.aimed);
    } else if (key === "Escape" || key === "Backspace") {
      this.#typed = "";
      this.aimAt("");
    } else {
      return false;
    }
    return true;
  }

  /** @param {string} point */
  #hover(point) {
    if (point === this.#hovered) return;
    this.#hovered = point;
    this.#drawMarks();
  }

  /**
   * From the top left.
   * @param {string} point
   * @returns {[number, number]}
   */
  #place(point) {
    return [point.charCodeAt(0) - 97, (this.#game?.size ?? 0) - Number(point.slice(1))];
  }

  /**
   * Empty off the board.
   * @param {number} x
   * @param {number} y
   */
  #name(x, y) {
    const size = this.#game?.size ?? 0;
    return Math.min(x, y) >= 0 && Math.max(x, y) < size ? `${letter(x)}${size - y}` : "";
  }

  /** @param {MouseEvent} event */
  #pointAt(event) {
    const box = this.#picture.getBoundingClientRect();
    const cell = box.width / ((this.#game?.size ?? 1) - 1 + 2 * MARGIN);
    const along = (/** @type {number} */ pixels) => Math.round(pixels / cell - MARGIN);
    return this.#name(along(event.clientX - box.left), along(event.clientY - box.top));
  }

  /** @param {Game} game */
  #drawGrid(game) {
    this.#game = game;
    const last = game.size - 1;
    const side = last + 2 * MARGIN;
    this.#picture.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${side} ${side}`);
    const all = Array.from({ length: game.size }, (_, index) => index);
    fill(
      this.#layers.grid,
      shape("path", {
        class: "lines",
        d: all.map((at) => `M0 ${at}H${last}M${at} 0V${last}`).join(""),
      }),
      shape("rect", { class: "lines rim", width: last, height: last }),
      ...game.stars.map((star) => this.#disc(star, 0.09, "star")),
      ...all.map((at) => shape("text", { x: at, y: last + 0.85 }, letter(at).toUpperCase())),
      ...all.map((at) => shape("text", { x: -0.72, y: at + 0.12 }, String(game.size - at))),
    );
  }

  #drawMarks() {
    const game = this.#game;
    if (!game) return;
    const target = this.aimed || this.#hovered;
    const isFree = target && !this.holds(target) && !game.fouls.some((it) => it.point === target);
    const last = [...this.#stones.keys()].at(-1);
    const cross = (/** @type {Foul} */ { point }) => {
      const [x, y] = this.#place(point);
      return shape("path", { class: "foul", d: `M${x - 0.2} ${y - 0.2}l.4 .4m0 -.4l-.4 .4` });
    };
    const now = [
      ...(game.duty === "place" ? (game.points ?? []) : []).map((point) =>
        this.#disc(point, 0.2, "allowed"),
      ),
      ...game.offers.map((point) => this.#stone(point, game.next, "offer")),
      ...game.fouls.map(cross),
      ...(this.#foul?.lines ?? []).map((line) => this.#line(line, "why")),
      game.five.length > 0 && this.#line(game.five, "five"),
    ];
    fill(
      this.#layers.marks,
      last && this.#disc(last, 0.12, "last"),
      ...(this.#isLatest ? now : []),
      this.#isOpen && isFree && this.#stone(target, game.next, "preview"),
      this.aimed && this.#disc(this.aimed, 0.55, "aim"),
    );
  }

  /**
   * @param {string} point
   * @param {number} r
   * @param {string} kind
   */
  #disc(point, r, kind) {
    const [cx, cy] = this.#place(point);
    return shape("circle", { cx, cy, r, class: kind });
  }

  /**
   * @param {string} point
   * @param {Colour} colour
   * @param {string} kind
   */
  #stone(point, colour, kind) {
    const shadow = this.#disc(point, 0.47, "shadow");
    return shape("g", { class: kind }, shadow, this.#disc(point, 0.46, `stone ${colour}`));
  }

  /**
   * @param {string[]} points In order along the line.
   * @param {string} kind
   */
  #line(points, kind) {
    const ends = [points[0], points.at(-1)].map((point) => this.#place(point ?? "").join(" "));
    return shape("path", { class: kind, d: `M${ends.join("L")}` });
  }
}
