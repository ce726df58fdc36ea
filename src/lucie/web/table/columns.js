/** Columns, with cells and foundations above them or, in a low window, at their sides. */

import { cutFor, indexReach } from "../art/faces.js";
import { boxAround, SHRINK, SMALLEST_PX, stackSeat, TALL } from "./seats.js";

/** @import {Layout, Position} from "../types.js" */
/** @import {Room} from "./layout.js" */

const USUAL_LENGTH = 11; // columns up to this long never change the cards' size
const ROW = TALL + 0.2;

/** @param {Position} position @param {Room} room @returns {Layout} */
export function layColumns(position, room) {
  const { piles, cells, foundations } = position;
  const beside = room.fullHeight < 480 && room.width > room.fullHeight * 1.3;
  const lanes = beside ? piles.length + 2.4 : Math.max(piles.length, cells.length + 4);
  const longest = Math.max(USUAL_LENGTH, ...piles.map((pile) => pile.length));
  const reach = (/** @type {number} */ width) => indexReach(cutFor(width, true)) * width;
  const top = (/** @type {number} */ width) => width * (beside ? 0.1 : ROW + 0.14);
  const depth = (/** @type {number} */ width) => room.height - top(width) - width * (TALL + 0.06);

  let cardWidth = room.width / lanes / (room.width > 600 ? 1.14 : 1.06);
  if (beside) cardWidth = Math.min(cardWidth, room.height / (4 * (TALL + 0.08)));
  while (cardWidth > SMALLEST_PX && (longest - 1) * reach(cardWidth) > depth(cardWidth)) {
    cardWidth *= SHRINK;
  }
  const pitch = Math.min(room.width / lanes, Math.max(cardWidth * 1.3, 48));
  const across = (/** @type {number} */ lane) => room.width / 2 + (lane - (lanes - 1) / 2) * pitch;

  /** @param {"home" | "cell"} kind @param {number} index @param {number} count */
  const stack = (kind, index, count) => {
    const first = (kind === "cell") !== room.leftHanded;
    const size = kind === "cell" ? cells.length : 4;
    const lane = beside ? (first ? 0 : lanes - 1) : index + (first ? 0 : lanes - size);
    const down = Math.min(room.height / size, Math.max(cardWidth * ROW, 44));
    const y = beside ? (index + 0.5) * down : (cardWidth * ROW) / 2;
    return stackSeat({ kind, index }, across(lane), y, cardWidth, count);
  };
  const seats = [
    ...cells.map((card, index) => stack("cell", index, card ? 1 : 0)),
    ...foundations.map((height, index) => stack("home", index, height)),
  ];
  piles.forEach((pile, index) => {
    const x = across(index + (lanes - piles.length) / 2);
    const y = top(cardWidth) + (cardWidth * TALL) / 2;
    const gaps = Math.max(pile.length - 1, 0);
    const loose = reach(cardWidth) * (cutFor(cardWidth, true).small ? 1.4 : 1.1);
    const step = Math.min(loose, depth(cardWidth) / Math.max(gaps, 1));
    const length = gaps * step;
    seats.push({
      kind: "pile",
      index,
      box: boxAround(x, y + length / 2, cardWidth * 1.06, length + cardWidth * (TALL + 0.06)),
      rest: { x, y, turn: 0 },
      spots: pile.map((_, at) => ({ x, y: y + at * step, turn: 0 })),
    });
  });
  return { cardWidth, columns: true, seats };
}
