/** Pointing out moves on the table: a card, its place, and an arrow between them. */

import { drawing } from "../browser/dom.js";
import { cardsAt, carriedBy, destinationOf, placeOf, readMove } from "../cards.js";

/** @import {Place, Spot} from "../types.js" */
/** @import {Board} from "./board.js" */

/** Each is drawn in its own way. */
const KINDS = /** @type {const} */ (["played", "mistaken", "advised"]);

/** @typedef {typeof KINDS[number]} Kind */
/** @typedef {Partial<Record<Kind, string | null>>} Pointed */

/** @param {Board} board @param {Pointed} moves */
export function drawArrows(board, moves) {
  /** @param {Place} place @param {string | undefined} card */
  const spotOf = (place, card) => {
    const seat = board.seatOf(place);
    return seat.spots[cardsAt(board.position, place).indexOf(card ?? "")] ?? seat.rest;
  };
  for (const arrow of board.element.querySelectorAll(".arrow")) arrow.remove();
  for (const kind of KINDS) {
    const move = moves[kind] ?? "";
    const { card, to } = move ? readMove(move) : { card: null, to: "" };
    board.element.dataset[kind] = to; // a redeal or the Merci has a button to light
    const goal = card && to !== "merci" ? destinationOf(board.position, move) : undefined;
    // The board is drawn before a move's mark is lifted, and the last free place may be gone.
    const place = goal && board.seatOf(goal) ? goal : undefined;
    const host = place && cardsAt(board.position, place).at(-1);
    board.mark(kind, card ? [card, ...carriedBy(board.position, move)] : []);
    board.mark(`${kind}-place`, host ? [host] : []);
    board.markPlaces(`${kind}-place`, place ? [place] : []);
    if (!card || !place) continue;
    const from = spotOf(placeOf(board.position, card), card);
    board.element.append(arrow(from, spotOf(place, host), kind, board.layout.cardWidth));
  }
}

/** A shallow arc between the lower halves of two cards, clear of their indices. A mistake's ends in a cross. @param {Spot} from @param {Spot} to @param {Kind} kind @param {number} width of a card */
function arrow(from, to, kind, width) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bend = (dx < 0 ? -1 : 1) * Math.min(0.2, width / Math.hypot(dx, dy));
  const [bx, by] = [dx / 2 - dy * bend, dy / 2 + dx * bend];
  const heading = Math.atan2(dy - by, dx - bx);
  const [x, y] = [from.x, from.y + width * 0.25];
  const turns = kind === "mistaken" ? [1, 3, 5, 7].map((n) => (n * Math.PI) / 4) : [0.5, -0.5];
  const barbs = turns.map((turn) => {
    const barb = [Math.cos, Math.sin].map((part) => -part(heading + turn) * (7 + width * 0.1));
    return `M${x + dx} ${y + dy}l${barb}`;
  });
  const path = `M${x} ${y}q${bx} ${by} ${dx} ${dy}${barbs.join("")}`;
  return drawing("0 0 1 1", `<path d="${path}"/><path d="${path}"/>`, `arrow for-${kind}`);
}
