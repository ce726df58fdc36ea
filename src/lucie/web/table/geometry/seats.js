/** Geometry that fans, columns and wings share. */

/** @import {Box, Place, Position, Seat} from "../../types.js" */

export const TALL = 1.4; // a card's height, in widths
export const SHRINK = 0.97;
export const SMALLEST_PX = 12;
export const TOUCH_PX = 44;

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A box around a centre, never too small for a finger. @param {number} x @param {number} y @param {number} width @param {number} height @returns {Box} */
export function boxAround(x, y, width, height) {
  const [wide, high] = [Math.max(width, TOUCH_PX), Math.max(height, TOUCH_PX)];
  return { x: x - wide / 2, y: y - high / 2, width: wide, height: high };
}

/**
 * A foundation or a cell: its cards lie squarely on each other.
 * @param {Place} place
 * @param {number} x
 * @param {number} y
 * @param {number} cardWidth
 * @param {number} count
 * @returns {Seat}
 */
export function stackSeat(place, x, y, cardWidth, count) {
  const rest = { x, y, turn: 0 };
  const box = boxAround(x, y, cardWidth * 1.06, cardWidth * (TALL + 0.06));
  return { ...place, box, rest, spots: Array(count).fill(rest) };
}

/**
 * The cells or the foundations, side by side around a middle.
 * @param {Position} position
 * @param {"cell" | "home"} kind
 * @param {number} x
 * @param {number} y
 * @param {number} pitch
 * @param {number} cardWidth
 */
export function stackRow({ cells, foundations }, kind, x, y, pitch, cardWidth) {
  const counts = kind === "home" ? foundations : cells.map((card) => (card ? 1 : 0));
  return counts.map((count, index) =>
    stackSeat({ kind, index }, x + (index - (counts.length - 1) / 2) * pitch, y, cardWidth, count),
  );
}

/** How far a point lies outside a box; 0 inside. @param {Box} box @param {number} x @param {number} y */
export function distance(box, x, y) {
  return Math.hypot(
    Math.max(box.x - x, 0, x - box.x - box.width),
    Math.max(box.y - y, 0, y - box.y - box.height),
  );
}
