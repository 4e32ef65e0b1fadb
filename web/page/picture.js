// Draws a board as SVG, with one unit to a cell. The stones' gradients are made here, and all
// other colours are in board.css.
//
// A point is given by its name, such as "h8": the column's letter, and the row from the bottom.

import { setChildren } from "./dom.js";
import { columnLetter } from "./grid.js";

/** @import { Colour, FoulPoint } from "../protocol" */
/** @import { Grid } from "./grid.js" */

/**
 * What is drawn over the stones. A single point is "" if there is none.
 * @typedef {object} Marks
 * @property {Colour} colour The colour of the stones among the marks.
 * @property {string} last The stone that was placed last.
 * @property {string} preview Where a faint stone shows what a click would play.
 * @property {string} aimed The point that Enter or a second tap would play.
 * @property {string[]} allowed Where the opening rule lets the next stone go.
 * @property {string[]} offers Fifth moves that are on offer.
 * @property {string[]} sending Stones that the host has yet to confirm.
 * @property {string[]} undone Points that a takeback would empty.
 * @property {FoulPoint[]} fouls
 * @property {string[][]} foulLines If the point aimed at is a foul, the lines that make it one.
 */

/** The radius of each kind of circle, in cells. */
const RADII = {
  star: 0.09,
  last: 0.12,
  allowed: 0.2,
  stone: 0.46,
  shadow: 0.47,
  winning: 0.5,
  undone: 0.54,
  aim: 0.55,
};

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
 * @param {Colour} colour
 * @param {string} light
 * @param {string} dark
 */
function stoneGradient(colour, light, dark) {
  return shape(
    "radialGradient",
    { id: colour, cx: 0.35, cy: 0.3, r: 0.75 },
    shape("stop", { offset: 0, "stop-color": light }),
    shape("stop", { offset: 1, "stop-color": dark }),
  );
}

export class Picture {
  #stones = shape("g", { class: "stones" });
  #marks = shape("g", {});

  /**
   * @param {Grid} grid
   * @param {string[]} stars
   */
  constructor(grid, stars) {
    this.grid = grid;
    const black = stoneGradient("black", "#45423F", "#0C0C0D");
    const white = stoneGradient("white", "#FFFFFF", "#D9DAE0");
    const viewBox = `${-grid.margin} ${-grid.margin} ${grid.width} ${grid.width}`;
    const layers = [this.#linesAndLabels(stars), this.#stones, this.#marks];
    const gradients = shape("defs", {}, black, white);
    this.element = shape("svg", { "aria-hidden": "true", viewBox }, gradients, ...layers);
  }

  /**
   * Returns the point that is nearest to the pointer, or "" beyond the lines.
   * @param {MouseEvent} event
   */
  pointUnder(event) {
    const box = this.element.getBoundingClientRect();
    const cellPixels = box.width / this.grid.width;
    const x = Math.round((event.clientX - box.left) / cellPixels - this.grid.margin);
    const y = Math.round((event.clientY - box.top) / cellPixels - this.grid.margin);
    return this.grid.pointAt({ x, y });
  }

  /**
   * @param {Map<string, Colour>} stones
   * @param {string} newStone The point of a stone that is to be seen landing, or "".
   * @param {string[]} five The winning row, which lights up stone by stone.
   */
  drawStones(stones, newStone, five) {
    const shapes = [...stones].map(([point, colour]) =>
      this.#stone(point, colour, point === newStone ? "new" : ""),
    );
    const rings = five.map((point, index) => {
      const ring = this.#circle(point, "winning");
      ring.style.setProperty("--index", String(index));
      return ring;
    });
    setChildren(this.#stones, ...shapes, shape("g", { class: "five" }, ...rings));
  }

  /** @param {Marks} marks */
  drawMarks(marks) {
    setChildren(
      this.#marks,
      marks.last && this.#circle(marks.last, "last"),
      ...marks.allowed.map((point) => this.#circle(point, "allowed")),
      ...marks.offers.map((point) => this.#stone(point, marks.colour, "offer")),
      ...marks.sending.map((point) => this.#stone(point, marks.colour, "sending")),
      ...marks.undone.map((point) => this.#circle(point, "undone")),
      ...marks.fouls.map((foul) => this.#cross(foul.point)),
      ...marks.foulLines.map((line) => this.#foulLine(line)),
      marks.preview && this.#stone(marks.preview, marks.colour, "preview"),
      marks.aimed && this.#circle(marks.aimed, "aim"),
    );
  }

  /** @param {string[]} stars */
  #linesAndLabels(stars) {
    const { size, margin } = this.grid;
    const last = size - 1;
    const indexes = Array.from({ length: size }, (_, index) => index);
    const lines = indexes.map((index) => `M0 ${index}H${last}M${index} 0V${last}`).join("");
    // A label stands about halfway between a stone on the outer line and the board's edge. The
    // stone counts as 0.44 cells here, a little less than `RADII.stone`.
    const offset = (margin + 0.44) / 2;
    return shape(
      "g",
      {},
      shape("path", { class: "lines", d: lines }),
      shape("rect", { class: "lines rim", width: last, height: last }),
      ...stars.map((point) => this.#circle(point, "star")),
      ...indexes.map((x) => this.#label(x, last + offset, columnLetter(x).toUpperCase())),
      ...indexes.map((y) => this.#label(-offset, y, String(size - y))),
    );
  }

  /**
   * A label's font is measured in thousandths of the board, so it is as legible on any size.
   * @param {number} x
   * @param {number} y
   * @param {string} text
   */
  #label(x, y, text) {
    const transform = `translate(${x} ${y}) scale(${this.grid.width / 1000})`;
    return shape("text", { dy: "0.36em", transform }, text);
  }

  /**
   * @param {string} point
   * @param {keyof typeof RADII} kind
   */
  #circle(point, kind) {
    const { x, y } = this.grid.placeOf(point);
    return shape("circle", { cx: x, cy: y, r: RADII[kind], class: kind });
  }

  /**
   * @param {string} point
   * @param {Colour} colour
   * @param {string} className
   */
  #stone(point, colour, className) {
    const stone = this.#circle(point, "stone");
    stone.classList.add(colour);
    return shape("g", { class: className, "data-at": point }, this.#circle(point, "shadow"), stone);
  }

  /** @param {string} point */
  #cross(point) {
    const { x, y } = this.grid.placeOf(point);
    return shape("path", { class: "foul", d: `M${x - 0.2} ${y - 0.2}l.4 .4m0 -.4l-.4 .4` });
  }

  /** @param {string[]} points They are in order along the line. */
  #foulLine(points) {
    const from = this.grid.placeOf(points[0] ?? "");
    const to = this.grid.placeOf(points.at(-1) ?? "");
    return shape("path", { class: "foul-line", d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
  }
}
