/**
 * Fans in a grid under the foundations and any cells. A growing fan first tightens, then nudges its
 * neighbours, then goes on in a second line if the cards would otherwise shrink much: none ever
 * leaves its place in the grid. Lengths are in card widths.
 */

import { cutFor, indexDrop, indexReach } from "../../art/faces.js";
import { boxAround, SHRINK, SMALLEST_PX, stackRow, sum, TALL } from "./seats.js";

/** @import {Game, Layout, Position, Seat, Spot} from "../../types.js" */
/** @import {Room} from "./layout.js" */

const GAP = 0.26; // between fans; their tilted corners take some of it
const WIDEST_GAP = 0.6; // long fans need more felt between them to be told apart
const ROW = TALL + 0.14;
const LOOSE_ROW = TALL + 0.5;
const CELL_STEP = 0.46; // the width that the grid allows a card
const EASE = 0.08; // how much more than its index a card shows, unless it is part of a run
const GROWTH = 1.3; // how much larger the cards of a small redeal may be
const PARTING = 0.3; // between the cells and the foundations
const HARDLY_SMALLER = 0.92;
const SHORTEST_LINE = 3; // cards, of a fan in two lines; and one more for each further line

/** @param {Game} game @param {Position} position @param {Room} room @returns {Layout} */
export function layFans(game, position, room) {
  const dealt = Math.round((52 - game.aces_home) / game.piles);
  const largest = bestGrid(game.piles, dealt, game.cells, room, Infinity).cardWidth * GROWTH;
  const grid = bestGrid(room.slots, dealt, game.cells, room, largest);
  const indices = position.piles.slice(0, room.slots).map((_, index) => index);
  const rows = Array.from({ length: grid.rows }, (_, row) =>
    indices.slice(row * grid.across, (row + 1) * grid.across),
  );
  const fullWidth = Math.min(grid.cardWidth, room.height / ((grid.rows + grid.shelves) * ROW));
  const cell = Math.min(
    room.width / grid.across,
    (1 + GAP + (dealt + 0.6) * CELL_STEP) * fullWidth,
  );
  const empty = game.spaces === "none" ? 0 : 1 + GAP;
  const fans = rows.map((row) => row.map((at) => position.piles[at]));
  /** The largest cards that fit, and how many of each fan lie in a line. @param {number} shortest */
  const fitted = (shortest) => {
    for (let cardWidth = fullWidth; ; cardWidth *= SHRINK) {
      const cut = cutFor(cardWidth, false);
      const [reach, span] = [indexReach(cut), room.width / cardWidth];
      const inLine = fans.map((row) => foldRow(row, reach, empty, span, shortest));
      const drops = fans.map((row, at) => (mostLines(row, inLine[at]) - 1) * indexDrop(cut));
      const fits =
        inLine.every((row) => rowWidth(row, reach, empty) <= span) &&
        ((grid.rows + grid.shelves) * ROW + sum(drops)) * cardWidth <= room.height + 0.001;
      if (fits || cardWidth <= SMALLEST_PX) return { cardWidth, inLine, drops };
    }
  };
  const plain = fitted(Infinity);
  const folded = plain.cardWidth < fullWidth * HARDLY_SMALLER ? fitted(SHORTEST_LINE) : plain;
  const chosen = folded.cardWidth * SHRINK > plain.cardWidth * 1.001 ? folded : plain;
  return seatRows(
    position,
    rows,
    { ...chosen, cell, fullWidth, empty, shelves: grid.shelves },
    room,
  );
}

/** The felt that a line of so many cards keeps around it. @param {number} count */
const gapFor = (count) => Math.min(GAP + Math.max(count - 2, 0) * 0.05, WIDEST_GAP);

/** @param {number[]} counts of the cards side by side in each fan @param {number} reach @param {number} empty the width of a fan with no cards */
const rowWidth = (counts, reach, empty) =>
  sum(counts.map((count) => (count ? 1 + gapFor(count) + (count - 1) * reach : empty)));

/** @param {string[][]} fans @param {number[]} inLine */
const mostLines = (fans, inLine) =>
  Math.max(1, ...fans.map((fan, at) => Math.ceil(fan.length / (inLine[at] || 1))));

/**
 * How many cards of each fan lie in a line, once the widest are folded to fit the row in its span.
 * @param {string[][]} fans @param {number} reach @param {number} empty @param {number} span @param {number} shortest
 */
function foldRow(fans, reach, empty, span, shortest) {
  const lines = fans.map(() => 1);
  const inLine = (more = 0) => fans.map((fan, at) => Math.ceil(fan.length / (lines[at] + more)));
  while (rowWidth(inLine(), reach, empty) > span) {
    const widths = inLine().map((count, at) =>
      inLine(1)[at] >= shortest + lines[at] - 1 ? count : 0,
    );
    if (!Math.max(...widths)) break;
    lines[widths.indexOf(Math.max(...widths))]++;
  }
  return inLine();
}

/** The places side by side above the fans. On a second shelf, the cells lie under the foundations. @param {number} cells @param {number} shelves */
const shelfLanes = (cells, shelves) => (shelves > 1 ? cells : cells + 4 + PARTING);

/** The grid that gives freshly dealt fans the largest cards. @param {number} count @param {number} dealt @param {number} cells @param {Room} room @param {number} largest */
function bestGrid(count, dealt, cells, room, largest) {
  let best = { across: 1, rows: count, shelves: 1, cardWidth: 0, merit: -Infinity };
  for (let across = 1; across <= Math.min(count, 9); across++) {
    const rows = Math.ceil(count / across);
    // Some slack across, so that ordinary builds move no other fan.
    const wide = room.width / (across * (1 + GAP + (dealt - 1) * 0.42 + 0.12));
    for (const shelves of cells > 3 ? [1, 2] : [1]) {
      const high =
        (room.fullHeight * 0.96) / ((rows + shelves) * (room.fullHeight > 600 ? ROW + 0.26 : ROW));
      const shelved = room.width / Math.max(5, shelfLanes(cells, shelves) * 1.1);
      const cardWidth = Math.min(wide, high, largest, shelved);
      const flaws = 2 * (rows * across - count) + Math.abs(across - rows) + 3 * (shelves - 1);
      const merit = cardWidth * (1 - 0.01 * flaws);
      if (merit > best.merit) best = { across, rows, shelves, cardWidth, merit };
    }
  }
  return best;
}

/**
 * @typedef {object} Sizes
 * @property {number} cell of the grid, in pixels
 * @property {number} fullWidth places are worked out for it, so that they stay when the cards shrink
 * @property {number} cardWidth
 * @property {number[][]} inLine how many cards of each fan lie side by side, by rows
 * @property {number[]} drops the height that each row's further lines take
 * @property {number} empty the width that an emptied fan keeps, as a space
 * @property {number} shelves
 */

/**
 * @param {Position} position
 * @param {number[][]} rows
 * @param {Sizes} sizes
 * @param {Room} room
 * @returns {Layout}
 */
function seatRows(position, rows, sizes, room) {
  const { cell, fullWidth, cardWidth, inLine, drops, empty, shelves } = sizes;
  const [span, stride] = [room.width / cardWidth, cell / cardWidth];
  const height = room.height - sum(drops) * cardWidth;
  const pitch = Math.min(LOOSE_ROW * fullWidth, height / (rows.length + shelves));
  const margin = Math.min((height - pitch * (rows.length + shelves)) / 4, 0.4 * fullWidth);
  const reach = indexReach(cutFor(cardWidth, false));
  const seats = seatShelves(position, sizes, margin + pitch / 2, pitch, room);
  rows.forEach((row, rowIndex) => {
    const lower = sum(drops.slice(0, rowIndex)) + drops[rowIndex] / 2;
    const y = (2 * margin + pitch * (rowIndex + shelves + 0.5)) / cardWidth + lower;
    const lines = row.map((index, at) => position.piles[index].slice(-inLine[rowIndex][at]));
    const steps = stepsInRow(lines, reach, empty, stride, span);
    const widths = lines.map(({ length }, at) =>
      length ? 1 + gapFor(length) + sum(steps[at]) : empty,
    );
    const wished = row.map((_, at) => span / 2 + (at - (row.length - 1) / 2) * stride);
    nudge(wished, widths, span).forEach((x, at) => {
      const count = position.piles[row[at]].length;
      seats.push(fanSeat(row[at], count, steps[at], x, y, pitch / cardWidth, cardWidth));
    });
  });
  return { cardWidth, columns: false, seats };
}

/** @param {Position} position @param {Sizes} sizes @param {number} y @param {number} pitch @param {Room} room */
function seatShelves(position, { fullWidth, cardWidth, shelves }, y, pitch, room) {
  const cells = position.cells.length;
  const widest = room.width / Math.max(4.4, shelfLanes(cells, shelves));
  const apart = Math.min(Math.max(1.3 * fullWidth, 44), widest);
  /** @param {"cell" | "home"} kind @param {number} lanes from the middle @param {number} shelf */
  const row = (kind, lanes, shelf) =>
    stackRow(position, kind, room.width / 2 + lanes * apart, y + shelf * pitch, apart, cardWidth);
  if (shelves > 1 || !cells) return [...row("home", 0, 0), ...row("cell", 0, 1)];
  const side = room.leftHanded ? -0.5 : 0.5;
  const both = [row("cell", -side * (4 + PARTING), 0), row("home", side * (cells + PARTING), 0)];
  return (room.leftHanded ? both.reverse() : both).flat();
}

/** How far each card lies from the one under it. @param {string[][]} fans @param {number} reach @param {number} empty @param {number} cell @param {number} span */
function stepsInRow(fans, reach, empty, cell, span) {
  const slack = fans.map((fan) => {
    const wished = fan.slice(1).map((card, at) => (follows(card, fan[at]) ? EASE / 4 : EASE));
    const free = Math.max(0, cell - 1 - GAP * 1.4 - wished.length * reach);
    return wished.map((extra) => extra * Math.min(1, free / sum(wished)));
  });
  const least = rowWidth(
    fans.map((fan) => fan.length),
    reach,
    empty,
  );
  const share = Math.max(0, Math.min(1, (span - least) / (sum(slack.flat()) || 1)));
  return slack.map((list) => list.map((extra) => reach + extra * share));
}

/** @param {string} card @param {string} under */
const follows = (card, under) =>
  card[1] === under[1] && "A23456789TJQK".includes(card[0] + under[0]);

/** Centres as near as may be to the wished ones, with no overlap. @param {number[]} wished @param {number[]} widths @param {number} span */
function nudge(wished, widths, span) {
  /** @param {number[]} centres @param {number[]} sizes */
  const push = (centres, sizes) => {
    let edge = 0;
    return centres.map((centre, at) => {
      if (!sizes[at]) return centre;
      const moved = Math.max(centre, edge + sizes[at] / 2);
      edge = moved + sizes[at] / 2;
      return moved;
    });
  };
  /** @param {number[]} centres */
  const flip = (centres) => centres.map((centre) => span - centre).reverse();
  /** @param {number[]} centres */
  const pull = (centres) => flip(push(flip(centres), [...widths].reverse()));
  // Either order of passes gives a valid row, so their mean does too, and it favours no side.
  const [one, other] = [pull(push(wished, widths)), push(pull(wished), widths)];
  return one.map((centre, at) => (centre + other[at]) / 2);
}

/**
 * @param {number} index
 * @param {number} count
 * @param {number[]} steps along its last line, which is the longest
 * @param {number} x
 * @param {number} y
 * @param {number} pitch
 * @param {number} cardWidth
 * @returns {Seat}
 */
function fanSeat(index, count, steps, x, y, pitch, cardWidth) {
  const [half, across] = [sum(steps) / 2, steps.length + 1];
  const lines = Math.max(Math.ceil(count / across), 1);
  const drop = indexDrop(cutFor(cardWidth, false));
  // A tilted line would cover the indices of the one above it.
  const tilt = lines > 1 ? 0 : Math.min(half * 13, pitch > ROW + 0.15 ? 7 : 4.5);
  const sag = Math.min((half * tilt * Math.PI) / 360, (pitch - TALL) / 3);
  const inFirst = count - (lines - 1) * across;
  /** @type {Spot[]} */
  const spots = Array.from({ length: count }, (_, at) => {
    const place = at < inFirst ? at : at - inFirst + across;
    const offset = sum(steps.slice(0, place % across)) - half;
    const along = half ? offset / half : 0;
    const lower = (Math.floor(place / across) - (lines - 1) / 2) * drop;
    return {
      x: (x + offset) * cardWidth,
      y: (y + lower + sag * (along * along - 0.7)) * cardWidth,
      turn: along * tilt,
    };
  });
  const rest = { x: x * cardWidth, y: y * cardWidth, turn: 0 };
  const [width, height] = [1 + GAP + 2 * half, Math.min(pitch, TALL + 0.3) + (lines - 1) * drop];
  const box = boxAround(rest.x, rest.y, width * cardWidth, height * cardWidth);
  return { kind: "pile", index, box, rest, spots };
}
