/** Pointing out a move on the table: its card, its place, and an arrow between them. */

import { cardsAt, foundationOf, keyOf, placeOf, readMove } from "../cards.js";
import { byId, drawing } from "../dom.js";
import * as board from "../table/board.js";

/** @import {Place, Spot} from "../types.js" */

/** @type {string | null | undefined} */
let shown;
/** @type {SVGElement | undefined} */
let arrow;

/** @param {string | null} [move] without one, nothing is pointed out */
export function pointOut(move) {
  if (!move && !shown) return;
  shown = move;
  draw();
}

export const pointedOut = () => shown;
export const installMarks = () => board.drawn.listen(() => shown && draw());

function draw() {
  arrow?.remove();
  const { card, to } = shown ? readMove(shown) : { card: null, to: "" };
  byId("toolbar").dataset.advised = to;
  const place = card ? destination(card, to) : undefined;
  const host = place && cardsAt(board.position, place).at(-1);
  board.mark("advised", card ? [card] : []);
  board.mark("advised-place", host ? [host] : []);
  board.markPlaces("advised-place", place ? [place] : []);
  const from = card && spotOf(placeOf(board.position, card), card);
  const end = place && spotOf(place, host);
  if (from && end) board.table.append(drawArrow(from, end));
}

/** @param {string} card @param {string} to @returns {Place | undefined} */
function destination(card, to) {
  const { piles, cells } = board.position;
  if (to === "home") return foundationOf(card);
  if (to === "cell") return { kind: "cell", index: cells.indexOf(null) };
  if (to === "space") return { kind: "pile", index: piles.findIndex((pile) => !pile.length) };
  return to === "merci" ? undefined : placeOf(board.position, to);
}

/** @param {Place} place @param {string | undefined} card */
function spotOf(place, card) {
  const seat = board.layout.seats.find((each) => keyOf(each) === keyOf(place));
  return seat?.spots[cardsAt(board.position, place).indexOf(card ?? "")] ?? seat?.rest;
}

/** A shallow arc between the lower halves of two cards, clear of their indices. @param {Spot} from @param {Spot} to */
function drawArrow(from, to) {
  const width = board.layout.cardWidth;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bend = (dx < 0 ? -1 : 1) * Math.min(0.2, width / Math.hypot(dx, dy));
  const [bx, by] = [dx / 2 - dy * bend, dy / 2 + dx * bend];
  const heading = Math.atan2(dy - by, dx - bx);
  const barb = (/** @type {number} */ turn) =>
    [Math.cos, Math.sin].map((part) => -part(heading + turn) * (7 + width * 0.1));
  const [x, y] = [from.x, from.y + width * 0.25];
  const tip = `M${x + dx} ${y + dy}`;
  const path = `M${x} ${y}q${bx} ${by} ${dx} ${dy}${tip}l${barb(0.5)}${tip}l${barb(-0.5)}`;
  arrow = drawing("0 0 1 1", `<path d="${path}"/><path d="${path}"/>`, "arrow");
  return arrow;
}
