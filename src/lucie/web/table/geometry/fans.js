/**
 * Fans in a grid under the foundations and any cells. A growing fan first tightens, then nudges its
 * neighbours, then makes the cards shrink: none ever leaves its place in the grid. Lengths are in
 * card widths.
 */

import { cutFor, indexReach } from "../../art/faces.js";
import { boxAround, SHRINK, SMALLEST_PX, stackRow, sum, TALL } from "./seats.js";

/** @import {Game, Layout, Position, Seat, Spot} from "../../types.js" */
/** @import {Room} from "./layout.js" */

const GAP = 0.26; // between fans; their tilted corners take some of it
const ROW = TALL + 0.14;
const LOOSE_ROW = TALL + 0.5;
const CELL_STEP = 0.46; // the width that the grid allows a card
const EASE = 0.08; // how much more than its index a card shows, unless it is part of a run
const GROWTH = 1.3; // how much larger the cards of a small redeal may be
const PARTING = 0.3; // between the cells and the foundations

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
  /** @param {number} width */
  const fits = (width) => {
    const reach = indexReach(cutFor(width, false));
    const needs = rows.map((row) =>
      sum(row.map((at) => leastWidth(position.piles[at], reach, empty))),
    );
    return Math.max(...needs) * width <= room.width;
  };
  let cardWidth = fullWidth;
  while (cardWidth > SMALLEST_PX && !fits(cardWidth)) cardWidth *= SHRINK;
  return seatRows(
    position,
    rows,
    { cell, fullWidth, cardWidth, empty, shelves: grid.shelves },
    room,
  );
}

/** @param {string[]} fan @param {number} reach @param {number} empty the width of a fan with no cards */
const leastWidth = (fan, reach, empty) => (fan.length ? 1 + GAP + (fan.length - 1) * reach : empty);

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
  const { cell, fullWidth, cardWidth, empty, shelves } = sizes;
  const span = room.width / cardWidth;
  const pitch = Math.min(LOOSE_ROW * fullWidth, room.height / (rows.length + shelves));
  const margin = Math.min((room.height - pitch * (rows.length + shelves)) / 4, 0.4 * fullWidth);
  const reach = indexReach(cutFor(cardWidth, false));
  const seats = seatShelves(position, sizes, margin + pitch / 2, pitch, room);
  rows.forEach((row, rowIndex) => {
    const y = (2 * margin + pitch * (rowIndex + shelves + 0.5)) / cardWidth;
    const stride = cell / cardWidth;
    const fans = row.map((index) => position.piles[index]);
    const steps = stepsInRow(fans, reach, empty, stride, span);
    const widths = steps.map((list, at) => (fans[at].length ? 1 + GAP + sum(list) : empty));
    const wished = row.map((_, at) => span / 2 + (at - (row.length - 1) / 2) * stride);
    nudge(wished, widths, span).forEach((x, at) => {
      seats.push(fanSeat(row[at], fans[at].length, steps[at], x, y, pitch / cardWidth, cardWidth));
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
  const least = sum(fans.map((fan) => leastWidth(fan, reach, empty)));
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
 * @param {number[]} steps
 * @param {number} x
 * @param {number} y
 * @param {number} pitch
 * @param {number} cardWidth
 * @returns {Seat}
 */
function fanSeat(index, count, steps, x, y, pitch, cardWidth) {
  const half = sum(steps) / 2;
  const tilt = Math.min(half * 13, pitch > ROW + 0.15 ? 7 : 4.5);
  const sag = Math.min((half * tilt * Math.PI) / 360, (pitch - TALL) / 3);
  /** @type {Spot[]} */
  const spots = Array.from({ length: count }, (_, at) => {
    const offset = sum(steps.slice(0, at)) - half;
    const along = half ? offset / half : 0;
    return {
      x: (x + offset) * cardWidth,
      y: (y + sag * (along * along - 0.7)) * cardWidth,
      turn: along * tilt,
    };
  });
  const rest = { x: x * cardWidth, y: y * cardWidth, turn: 0 };
  const [width, height] = [1 + GAP + 2 * half, Math.min(pitch, TALL + 0.3)];
  const box = boxAround(rest.x, rest.y, width * cardWidth, height * cardWidth);
  return { kind: "pile", index, box, rest, spots };
}
