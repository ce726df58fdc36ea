/** A knot on the table: its cards, and an arrow from each to the card that it waits for. */

import { drawing } from "../../browser/dom.js";
import { cardsAt, DECK, placeOf } from "../../cards.js";

/** @import {Board} from "../../table/board.js" */
/** @import {LinkView} from "../../types.js" */
/** @import {Marks} from "./stage.js" */

/** @typedef {{x: number, y: number}} Point */

const MOST_AT_ONCE = 4; // more arrows than this are a tangle that tells nothing

/** @param {Board} board @param {Marks} marks */
export function drawChain(board, { chain = [], link, lit = [] }) {
  const told = link === undefined ? chain : chain.slice(0, link + 1);
  const current = link === undefined ? chain : told.slice(-1);
  const drawn = told.length > MOST_AT_ONCE && link === undefined ? [] : told.slice(-MOST_AT_ONCE);
  const tied = current.flatMap(({ card, blocker }) => [card, blocker]);
  const needed = current.filter((each) => drawn.includes(each)).map(({ needs }) => needs);
  const bright = [...lit, ...tied, ...needed];
  board.mark("tied", tied);
  board.mark("needed", needed);
  board.mark("dimmed", bright.length ? DECK.filter((card) => !bright.includes(card)) : []);
  for (const old of board.element.querySelectorAll(".waits")) old.remove();
  board.element.append(...drawn.map((each) => arrow(board, each, current.includes(each))));
}

/** A spot on the part of a card that shows, clear of its index. @param {Board} board @param {string} card @returns {Point} */
function anchor(board, card) {
  const place = placeOf(board.position, card);
  const { spots, rest } = board.seatOf(place);
  const depth = cardsAt(board.position, place).indexOf(card);
  const [own, width] = [spots[depth] ?? rest, board.layout.cardWidth];
  const covers = spots.slice(depth + 1).map(({ x, y }) => ({ dx: x - own.x, dy: y - own.y }));
  // In a column, or in a fan that is folded into lines, a card is covered from below.
  const below = covers.find(({ dx, dy }) => dy > Math.min(Math.abs(dx), width * 0.35));
  const beside = covers[0] === below ? undefined : covers[0];
  const across = beside ? (beside.dx - Math.sign(beside.dx) * width) / 2 : below ? width * 0.3 : 0;
  return { x: own.x + across, y: own.y + (below ? below.dy * 0.85 - width * 0.7 : width * 0.4) };
}

/** Within one fan it loops below the cards. @param {Board} board @param {Omit<LinkView, "why">} link @param {boolean} isCurrent */
function arrow(board, { card, needs }, isCurrent) {
  const [from, to, width] = [anchor(board, card), anchor(board, needs), board.layout.cardWidth];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  // Always to the same hand, so that the arrows of two cards that wait on each other lie apart.
  const bow = length < width * 1.8 ? width * 0.75 * Math.sign(dx || 1) : width * 0.45;
  const [bx, by] = [dx / 2 - (dy / length) * bow, dy / 2 + (dx / length) * bow];
  const heading = Math.atan2(dy - by, dx - bx);
  const barbs = [0.5, -0.5].map((turn) => {
    const barb = [Math.cos, Math.sin].map((part) => -part(heading + turn) * (6 + width * 0.08));
    return `M${to.x} ${to.y}l${barb}`;
  });
  const tail = `M${from.x - 1.5} ${from.y}a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0`;
  const path = `${tail}M${from.x} ${from.y}q${bx} ${by} ${dx} ${dy}${barbs.join("")}`;
  const className = isCurrent ? "waits" : "waits earlier";
  return drawing("0 0 1 1", `<path d="${path}"/><path d="${path}"/>`, className);
}
