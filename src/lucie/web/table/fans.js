/**
 * Fans in a grid under the foundations. A growing fan first tightens, then nudges its neighbours,
 * then sends one to another row; only then do the cards shrink. Lengths are in card widths.
 */

import { cutFor, indexReach } from "../art/faces.js";
import { boxAround, SHRINK, SMALLEST_PX, stackSeat, TALL } from "./seats.js";

/** @import {Game, Layout, Position, Seat, Spot} from "../types.js" */
/** @import {Room} from "./layout.js" */

const GAP = 0.26; // between fans; their tilted corners take some of it
const ROW = TALL + 0.14;
const LOOSE_ROW = TALL + 0.5;
const CELL_STEP = 0.46; // the width that the grid allows a card
const EASE = 0.08; // how much more than its index a card shows, unless it is part of a run
const GROWTH = 1.3; // how much larger the cards of a small redeal may be

/** @param {Game} game @param {Position} position @param {Room} room @returns {Layout} */
export function layFans(game, position, room) {
  const dealt = Math.round((52 - game.aces_home) / game.piles);
  const largest = bestGrid(game.piles, dealt, room, Infinity).cardWidth * GROWTH;
  const grid = bestGrid(room.slots, dealt, room, largest);
  const fans = position.piles.slice(0, room.slots);
  let cardWidth = Math.min(grid.cardWidth, room.height / ((grid.rows + 1) * ROW));
  for (; ; cardWidth *= SHRINK) {
    const reach = indexReach(cutFor(cardWidth, false));
    const needs = fans.map((fan) => (fan.length ? 1 + GAP + (fan.length - 1) * reach : 0));
    const rowCount = Math.max(grid.rows, Math.floor(room.height / cardWidth / ROW) - 1);
    const span = cardWidth > SMALLEST_PX ? room.width / cardWidth : Infinity;
    const rows = intoRows(needs, grid.across, rowCount, span);
    if (rows) return seatRows(position, rows, grid.across, dealt, cardWidth, room);
  }
}

/** The grid that gives freshly dealt fans the largest cards. @param {number} count @param {number} dealt @param {Room} room @param {number} largest */
function bestGrid(count, dealt, room, largest) {
  let best = { across: 1, rows: count, cardWidth: 0, merit: -Infinity };
  for (let across = 1; across <= Math.min(count, 9); across++) {
    const rows = Math.ceil(count / across);
    // Some slack across, so that ordinary builds move no other fan.
    const wide = room.width / (across * (1 + GAP + (dealt - 1) * 0.42 + 0.12));
    const high =
      (room.fullHeight * 0.96) / ((rows + 1) * (room.fullHeight > 600 ? ROW + 0.26 : ROW));
    const cardWidth = Math.min(wide, high, largest, room.width / 5);
    const merit = cardWidth * (1 - 0.02 * (rows * across - count) - 0.01 * Math.abs(across - rows));
    if (merit > best.merit) best = { across, rows, cardWidth, merit };
  }
  return best;
}

/**
 * Cut the fans, in order, into rows that fit, with as few as possible away from their own row.
 * @param {number[]} needs each fan's least width
 * @param {number} across
 * @param {number} rowCount
 * @param {number} span
 * @returns {number[][] | undefined}
 */
function intoRows(needs, across, rowCount, span) {
  /** @typedef {{cost: number, rows: number[][]}} Seating */
  /** @type {Seating[]} at n, the best seating of the first n fans in the rows so far */
  let seated = [{ cost: 0, rows: [] }];
  /** @type {Seating | undefined} */
  let best;
  for (let row = 0; row < rowCount; row++) {
    /** @type {Seating[]} */
    const next = [];
    seated.forEach((before, first) => {
      let [width, cost] = [0, before.cost];
      const fans = [];
      for (let fan = first; fan < needs.length; fan++) {
        width += needs[fan];
        if (width > span) break;
        fans.push(fan);
        if (Math.floor(fan / across) !== row) cost += needs[fan] ? 1 : 0.1;
        if (cost < (next[fan + 1]?.cost ?? Infinity)) {
          next[fan + 1] = { cost, rows: [...before.rows, [...fans]] };
        }
      }
    });
    seated = next;
    if (seated[needs.length]?.cost < (best?.cost ?? Infinity)) best = seated[needs.length];
  }
  return best?.rows;
}

/**
 * @param {Position} position
 * @param {number[][]} rows
 * @param {number} across
 * @param {number} dealt
 * @param {number} cardWidth
 * @param {Room} room
 * @returns {Layout}
 */
function seatRows(position, rows, across, dealt, cardWidth, room) {
  const [span, depth] = [room.width / cardWidth, room.height / cardWidth];
  const pitch = Math.min(LOOSE_ROW, depth / (rows.length + 1));
  const spare = depth - pitch * (rows.length + 1);
  const top = Math.min(spare / 4, 0.4);
  const under = Math.min(spare / 4, 0.4);
  const cell = Math.min(span / across, 1 + GAP + (dealt + 0.6) * CELL_STEP);
  const reach = indexReach(cutFor(cardWidth, false));
  const apart = Math.max(Math.min(1.3, span / 4.4) * cardWidth, 44);
  const seats = position.foundations.map((height, index) => {
    const [x, y] = [room.width / 2 + (index - 1.5) * apart, (top + pitch / 2) * cardWidth];
    return stackSeat({ kind: "home", index }, x, y, cardWidth, height);
  });
  rows.forEach((row, rowIndex) => {
    const y = top + under + pitch * (rowIndex + 1.5);
    const fans = row.map((index) => position.piles[index]);
    const steps = stepsInRow(fans, reach, cell, span);
    const widths = steps.map((list, at) => (fans[at].length ? 1 + GAP + sum(list) : 0));
    const stride = Math.min(cell, span / row.length);
    const wished = row.map((_, at) => span / 2 + (at - (row.length - 1) / 2) * stride);
    nudge(wished, widths, span).forEach((x, at) => {
      seats.push(fanSeat(row[at], fans[at].length, steps[at], x, y, pitch, cardWidth));
    });
  });
  return { cardWidth, columns: false, seats };
}

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** How far each card lies from the one under it. @param {string[][]} fans @param {number} reach @param {number} cell @param {number} span */
function stepsInRow(fans, reach, cell, span) {
  const slack = fans.map((fan) => {
    const wished = fan.slice(1).map((card, at) => (follows(card, fan[at]) ? EASE / 4 : EASE));
    const free = Math.max(0, cell - 1 - GAP * 1.4 - wished.length * reach);
    return wished.map((extra) => extra * Math.min(1, free / sum(wished)));
  });
  const least = sum(fans.map((fan) => (fan.length ? 1 + GAP + (fan.length - 1) * reach : 0)));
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
