/**
 * Rows on either side of a file of foundations, with their free cards outermost, and any cells
 * above. A growing row first tightens, then turns back under itself if there is height for that,
 * and only then makes the cards shrink. Lengths are in card widths.
 */

import { cutFor, indexDrop, indexReach } from "../../art/faces.js";
import { boxAround, SHRINK, SMALLEST_PX, stackRow, stackSeat, TALL } from "./seats.js";

/** @import {Layout, Position, Seat, Spot} from "../../types.js" */
/** @import {Room} from "./layout.js" */

const ROWS = 4;
const USUAL_LENGTH = 8; // rows up to this long lie in one line
const ROW = TALL + 0.1;
const LOOSE_ROW = TALL * 2.2;
const ALLEY = 1.14; // from the middle of a foundation to the middle of a row's first card
const WIDE_ALLEY = 1.8;
const EASE = 1.45; // how much more than its index a card shows, where there is room
const EDGE_PX = 2;

/** @param {Position} position @param {Room} room @returns {Layout} */
export function layWings(position, room) {
  const { piles, cells, foundations } = position;
  const shelf = cells.length ? ROW + 0.06 : 0;
  const half = room.width / 2 - EDGE_PX;
  let fullWidth = Math.min(room.height / (ROWS * ROW + shelf), half / (0.55 * cells.length));
  while (fullWidth > SMALLEST_PX && inLine(half, fullWidth) < USUAL_LENGTH) fullWidth *= SHRINK;
  // Rows are placed for cards of the full width, so that they stay when the cards shrink.
  const pitch = Math.min((room.height - shelf * fullWidth) / ROWS, LOOSE_ROW * fullWidth);
  const margin = (room.height - shelf * fullWidth - ROWS * pitch) / 3;
  const inset = Math.min((pitch - TALL * fullWidth) / 2, 0.15 * fullWidth);

  const longest = Math.max(...piles.map((pile) => pile.length));
  /** @param {number} width */
  const holds = (width) => {
    const below = (pitch - inset) / width - TALL;
    return inLine(half, width) * (1 + Math.floor(below / indexDrop(cutFor(width, false))));
  };
  let cardWidth = fullWidth;
  while (cardWidth > SMALLEST_PX && holds(cardWidth) < longest) cardWidth *= SHRINK;

  const middle = room.width / 2;
  // Level with its rows, a foundation's card would pass for one of theirs.
  const sunk = Math.min(pitch - inset - ROW * fullWidth, 0.55 * fullWidth);
  const apart = Math.min(Math.max(1.3 * fullWidth, 44), (2 * half) / cells.length);
  const seats = stackRow(
    position,
    "cell",
    middle,
    margin + (ROW * fullWidth) / 2,
    apart,
    cardWidth,
  );
  foundations.forEach((height, row) => {
    const top = margin + shelf * fullWidth + row * pitch;
    const y = top + inset + (TALL * cardWidth) / 2;
    const [left, right] = [-1, 1].map((side) => {
      const index = side < 0 ? row : ROWS + row;
      const { rest, spots } = rowSpots(piles[index].length, longest, half, cardWidth);
      /** @param {Spot} spot */
      const placed = (spot) => ({
        x: middle + side * spot.x,
        y: y + spot.y,
        turn: 0,
        mirrored: spot.mirrored !== side < 0,
      });
      const x = side < 0 ? 0 : middle + cardWidth * 0.56;
      const lane = { x, y: top, width: middle - cardWidth * 0.56, height: pitch };
      return rowSeat(index, placed(rest), spots.map(placed), lane, cardWidth);
    });
    seats.push(
      left,
      stackSeat({ kind: "home", index: row }, middle, y + Math.max(sunk, 0), cardWidth, height),
      right,
    );
  });
  return { cardWidth, columns: false, seats };
}

/** From the middle of a full line's first card to that of its last. @param {number} half @param {number} width */
const spanOf = (half, width) => half - (ALLEY + 0.5) * width;
/** How many cards a line holds. @param {number} half @param {number} width */
const inLine = (half, width) =>
  1 + Math.floor(spanOf(half, width) / (indexReach(cutFor(width, false)) * width));

/** A row of the right wing, measured from its foundation. @param {number} count @param {number} longest of all rows @param {number} half @param {number} width */
function rowSpots(count, longest, half, width) {
  const cut = cutFor(width, false);
  const most = inLine(half, width);
  const gaps = Math.max(Math.min(count, most), USUAL_LENGTH - 1) - 1;
  // Whatever width the rows do not need sets the foundations apart from them.
  const spare = spanOf(half, width) - Math.max(longest - 1, USUAL_LENGTH) * indexReach(cut) * width;
  const more = Math.max(0, Math.min(spare, (WIDE_ALLEY - ALLEY) * width));
  const step = Math.min(indexReach(cut) * width * EASE, (spanOf(half, width) - more) / gaps);
  /** @param {number} at @returns {Spot} */
  const spot = (at) => {
    const line = Math.floor(at / most);
    const mirrored = line % 2 === 1;
    const along = mirrored ? most - 1 - (at % most) : at % most;
    const y = line * indexDrop(cut) * width;
    return { x: ALLEY * width + more + along * step, y, turn: 0, mirrored };
  };
  return { rest: spot(0), spots: Array.from({ length: count }, (_, at) => spot(at)) };
}

/** @param {number} index @param {Spot} rest @param {Spot[]} spots @param {Seat["lane"]} lane @param {number} cardWidth @returns {Seat} */
function rowSeat(index, rest, spots, lane, cardWidth) {
  const xs = [rest, ...spots].map(({ x }) => x);
  const [left, right, bottom] = [Math.min(...xs), Math.max(...xs), (spots.at(-1) ?? rest).y];
  const box = boxAround(
    (left + right) / 2,
    (rest.y + bottom) / 2,
    right - left + cardWidth * 1.06,
    bottom - rest.y + cardWidth * (TALL + 0.06),
  );
  return { kind: "pile", index, box, lane, rest, spots };
}
