// The board: drawn as SVG, one unit to a cell, and played by mouse, finger or keys.

import { isDeliberate } from "./button.js";
import { fill, make, write } from "./dom.js";
import { say } from "./words.js";

/** @import { Colour, Foul, Game } from "./protocol" */

/**
 * @typedef {object} Scene
 * @property {string[]} moves The ones to show, Black's first.
 * @property {boolean} isOpen Whether this player may move.
 * @property {string[]} offers The fifth moves on the board.
 * @property {string[]} sending The stones that the host has yet to answer.
 * @property {string[]} undone The points that a takeback would empty.
 */

/**
 * Around the grid, in cells. Small cells need more of them to hold the coordinates.
 * @param {number} size
 */
const margin = (size) => 0.55 + 0.042 * size;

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
  /** @type {Scene} */
  #scene = { moves: [], isOpen: false, offers: [], sending: [], undone: [] };
  /** When the board appeared, or came to a new place. */
  #appeared = 0;
  #hovered = "";
  #typed = "";
  #picture = shape("svg", { "aria-hidden": "true" });
  #layers = {
    grid: shape("g", {}),
    stones: shape("g", { class: "stones" }),
    marks: shape("g", {}),
  };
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
      if (isMouse && event.detail > 1) return;
      const point = this.#pointAt(event);
      // A finger hides the point that it is on, so its first tap only aims.
      const isChosen = point && (isMouse || point === this.aimed);
      if (!isChosen) this.aimAt(this.#scene.isOpen ? point : "");
      else if (isDeliberate(event, this.#appeared)) this.choose(point);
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
   * @param {Scene} scene
   */
  show(game, scene) {
    const old = this.#game;
    const isSamePosition =
      game.turn === old?.turn && scene.moves.length === this.#scene.moves.length;
    this.#game = game;
    this.#scene = scene;
    if (!old) this.#drawGrid(game);
    if (!old || (old.actor === null && game.actor !== null)) this.#appeared = performance.now();
    if (!isSamePosition) this.#drawStones(game);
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
    const size = this.#game?.size ?? 1;
    const cell = box.width / (size - 1 + 2 * margin(size));
    const along = (/** @type {number} */ pixels) => Math.round(pixels / cell - margin(size));
    return this.#name(along(event.clientX - box.left), along(event.clientY - box.top));
  }

  /** @param {Game} game */
  #drawGrid(game) {
    const last = game.size - 1;
    const edge = margin(game.size);
    const side = last + 2 * edge;
    this.#picture.setAttribute("viewBox", `${-edge} ${-edge} ${side} ${side}`);
    const aside = (edge + 0.44) / 2;
    /**
     * Its font is measured in thousandths of the board, so it is as legible on any size.
     * @type {(x: number, y: number, text: string) => SVGElement}
     */
    const label = (x, y, text) =>
      shape(
        "text",
        { dy: "0.36em", transform: `translate(${x} ${y}) scale(${side / 1000})` },
        text,
      );
    const all = Array.from({ length: game.size }, (_, index) => index);
    fill(
      this.#layers.grid,
      shape("path", {
        class: "lines",
        d: all.map((at) => `M0 ${at}H${last}M${at} 0V${last}`).join(""),
      }),
      shape("rect", { class: "lines rim", width: last, height: last }),
      ...game.stars.map((star) => this.#disc(star, 0.09, "star")),
      ...all.map((at) => label(at, last + aside, letter(at).toUpperCase())),
      ...all.map((at) => label(-aside, at, String(game.size - at))),
    );
  }

  /** @param {Game} game */
  #drawStones(game) {
    const { moves } = this.#scene;
    const before = this.#stones;
    this.#stones = new Map(
      moves.flatMap((point, ply) =>
        point === "pass" ? [] : [[point, ply % 2 ? "white" : "black"]],
      ),
    );
    this.#foul = undefined;
    const isOneMore = this.#stones.size === before.size + 1;
    const stones = [...this.#stones].map(([point, colour]) =>
      this.#stone(point, colour, isOneMore && !before.has(point) ? "new" : ""),
    );
    const five = moves.length === game.moves.length ? game.five : [];
    const lights = five.map((point) => this.#disc(point, 0.5, ""));
    lights.forEach((light, place) => light.style.setProperty("--place", String(place)));
    fill(this.#layers.stones, ...stones, shape("g", { class: "five" }, ...lights));
  }

  #drawMarks() {
    const game = this.#game;
    if (!game) return;
    const { moves, isOpen, offers, sending, undone } = this.#scene;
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
      ...offers.map((point) => this.#stone(point, game.next, "offer")),
      ...sending.map((point) => this.#stone(point, game.next, "sending")),
      ...undone.map((point) => this.#disc(point, 0.54, "undone")),
      ...game.fouls.map(cross),
      ...(this.#foul?.lines ?? []).map((line) => this.#line(line, "why")),
    ];
    fill(
      this.#layers.marks,
      last && this.#disc(last, 0.12, "last"),
      ...(moves.length === game.moves.length ? now : []),
      isOpen && isFree && this.#stone(target, game.next, "preview"),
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
    return shape(
      "g",
      { class: kind, "data-at": point },
      shadow,
      this.#disc(point, 0.46, `stone ${colour}`),
    );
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
