/** Taps, drags and long presses, by mouse or finger. */

import { keyOf, runFrom } from "../cards.js";
import { signal } from "../events.js";
import * as session from "../session.js";
import * as board from "./board.js";
import { distance } from "./seats.js";
import * as stage from "./stage.js";
import * as taps from "./taps.js";

/** @import {Signal} from "../events.js" */
/** @import {Seat} from "../types.js" */

const DRAG_PX = 8;
const LONG_PRESS_MS = 550;
const TRAILING_CLICK_MS = 500;

/** @type {Signal<[card: string | undefined]>} the card under the mouse, or under a long press */
export const pointing = signal();

/**
 * @typedef {object} Press
 * @property {number} id
 * @property {Seat} seat
 * @property {string | undefined} card
 * @property {{x: number, y: number}} start
 * @property {{card: string, x: number, y: number}[]} [held] the cards in hand, and where they lay
 * @property {boolean} [long]
 * @property {boolean} [blind]
 * @property {number} timer
 */

/** @type {Map<number, Press>} two thumbs may overlap in quick play */
const presses = new Map();
/** @type {string | undefined} */
let pointedAt;
let releasedAt = -Infinity;

/** @param {string | undefined} card */
function point(card) {
  if (card !== pointedAt) pointing.tell(card);
  pointedAt = card;
}

/** @param {MouseEvent} event */
function onTable({ clientX, clientY }) {
  const { left, top } = board.table.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** @param {PointerEvent} event */
function down(event) {
  if (event.button || !board.layout) return;
  const start = onTable(event);
  const found = board.lookAt(start.x, start.y);
  if (!found) return void (taps.choosingMerci || taps.cancel());
  /** @type {Press} */
  const press = { id: event.pointerId, ...found, start, timer: 0 };
  // A screen reader presses the middle of the pile's button, and means no card in particular.
  press.blind = !event.pressure && event.target === board.seatElement(found.seat);
  if (event.pointerType !== "mouse") {
    press.timer = setTimeout(() => {
      press.long = true;
      point(press.card);
    }, LONG_PRESS_MS);
  }
  presses.set(press.id, press);
  board.table.setPointerCapture(press.id);
}

/** @param {PointerEvent} event */
function move(event) {
  if (!board.layout) return;
  const at = onTable(event);
  const press = presses.get(event.pointerId);
  if (!press) {
    if (event.pointerType === "mouse") point(board.lookAt(at.x, at.y)?.card);
    return;
  }
  const [dx, dy] = [at.x - press.start.x, at.y - press.start.y];
  if (!press.held && Math.hypot(dx, dy) > DRAG_PX) pickUp(press);
  press.held?.forEach(({ card, x, y }, depth) => {
    board.hold(card, x + dx, y + dy, depth);
  });
}

/** @param {Press} press */
function pickUp(press) {
  clearTimeout(press.timer);
  if (taps.choosingMerci || stage.previewing || session.view.ended || !session.online) return;
  const card = taps.cardToLift(
    { ...session.view, position: stage.position },
    press.seat,
    press.card,
  );
  const seat = board.layout.seats.find((each) => keyOf(each) === keyOf(press.seat));
  if (!card || !seat) return;
  const pile = seat.kind === "pile" ? board.position.piles[seat.index] : [card];
  const run = runFrom(stage.position, card).filter(
    (each) => pile.includes(each) && seat.spots.length,
  );
  if (!run.length) return;
  press.held = run.map((each) => ({ card: each, ...seat.spots[pile.indexOf(each)] }));
  taps.lightPlaces(card);
}

/** @param {PointerEvent} event */
function up(event) {
  const press = presses.get(event.pointerId);
  releasedAt = event.timeStamp;
  if (!press) return;
  presses.delete(press.id);
  clearTimeout(press.timer);
  if (press.long) point(undefined);
  const at = onTable(event);
  const [dx, dy] = [at.x - press.start.x, at.y - press.start.y];
  const done = event.type === "pointerup";
  // A hasty tap slides a little.
  const slid = Math.hypot(dx, dy) < Math.max(DRAG_PX * 2, board.layout.cardWidth * 0.25);
  if (press.held) {
    const [{ card, x, y }] = press.held;
    taps.lightPlaces(undefined);
    board.letGo();
    const seat = done && !slid ? seatFor(card, [at, { x: x + dx, y: y + dy }]) : undefined;
    if (seat && keyOf(seat) !== keyOf(press.seat)) taps.drop(card, seat);
    board.redraw();
  }
  if (done && slid && !press.long)
    taps.tap(press.seat, press.blind ? undefined : press.card, press.blind);
}

/** Where a drop lands: a legal place close by, or else whatever lies under the pointer. @param {string} card @param {{x: number, y: number}[]} points */
function seatFor(card, points) {
  const legal = taps.placesFor(session.view, card).map(keyOf);
  /** @param {Seat} seat */
  const gap = (seat) => Math.min(...points.map(({ x, y }) => distance(seat.box, x, y)));
  const under = board.lookAt(points[0].x, points[0].y)?.seat;
  if (under && legal.includes(keyOf(under))) return under;
  const [nearest] = board.layout.seats
    .filter((seat) => legal.includes(keyOf(seat)) && gap(seat) < board.layout.cardWidth * 0.25)
    .sort((one, other) => gap(one) - gap(other));
  return nearest ?? under;
}

/** A click that no pointer made: Enter, Space or a screen reader. @param {MouseEvent} event */
function click(event) {
  if (event.timeStamp - releasedAt < TRAILING_CLICK_MS) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const seat = board.seatHolding(target);
  const card = target.closest("[data-card]")?.getAttribute("data-card") ?? undefined;
  if (seat) taps.tap(seat, card, !card);
}

export function installPointer() {
  const { table } = board;
  table.addEventListener("pointerdown", down);
  table.addEventListener("pointermove", move);
  table.addEventListener("pointerup", up);
  table.addEventListener("pointercancel", up);
  table.addEventListener("pointerleave", () => point(undefined));
  table.addEventListener("click", click);
  // The click that trails a touch would land on whatever the tap has just opened.
  table.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  table.addEventListener("keydown", () => {
    releasedAt = -Infinity;
  });
  // Play never zooms, but whoever has zoomed in from elsewhere must be able to pan and zoom out.
  const viewport = window.visualViewport;
  viewport?.addEventListener("resize", () =>
    table.classList.toggle("magnified", viewport.scale > 1),
  );
  table.addEventListener("contextmenu", (event) => presses.size && event.preventDefault());
}
