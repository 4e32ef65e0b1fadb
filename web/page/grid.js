// The geometry of a board. A point has a name such as "h8", and a place that is counted in cells
// from the top left.

/** @typedef {{ x: number, y: number }} Place */

const LETTER_A = "a".charCodeAt(0);

/** @param {number} x */
export function columnLetter(x) {
  return String.fromCharCode(LETTER_A + x);
}

export class Grid {
  /** @param {number} size The number of lines each way. */
  constructor(size) {
    this.size = size;
    /** The cells around the lines. A board with small cells needs more to hold its coordinates. */
    this.margin = 0.55 + 0.042 * size;
    /** The cells from edge to edge. */
    this.width = size - 1 + 2 * this.margin;
  }

  get centre() {
    const middle = Math.floor(this.size / 2);
    return this.pointAt({ x: middle, y: middle });
  }

  /**
   * @param {string} point
   * @returns {Place}
   */
  placeOf(point) {
    return { x: point.charCodeAt(0) - LETTER_A, y: this.size - Number(point.slice(1)) };
  }

  /**
   * Returns "" for a place that is off the board.
   * @param {Place} place
   */
  pointAt({ x, y }) {
    const isOnBoard = Math.min(x, y) >= 0 && Math.max(x, y) < this.size;
    return isOnBoard ? `${columnLetter(x)}${this.size - y}` : "";
  }
}
