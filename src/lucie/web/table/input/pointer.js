/** Taps, double taps, drags and long presses, by mouse or finger. */

import { beginAnew, isRepeat } from "../../browser/presses.js";
import { cardsAt, keyOf, runFrom } from "../../cards.js";
import { placesFor } from "../choices.js";
import { distance } from "../geometry/seats.js";
import { aimAt, cardUnder, stillHolds } from "./aim.js";
import * as taps from "./taps.js";

/** @import {Seat} from "../../types.js" */
/** @import {Table} from "../table.js" */
/** @import {Aim} from "./aim.js" */

const DRAG_PX = 8;
const LONG_PRESS_MS = 550;
const TRAILING_CLICK_MS = 500;

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Press
 * @property {Aim} aim
 * @property {Aim} first both halves of a double click are for the card that the first one met
 * @property {Point} start
 * @property {"tap" | "double" | "long" | "drag"} gesture what it is so far
 * @property {(Point & {card: string})[]} [held] the cards in hand, and where they lay
 * @property {number} [timer]
 */

/** @param {Table} table */
export function followPointer(table) {
  const { board, selection } = table;
  const { element } = board;
  /** @type {Map<number, Press>} two thumbs may overlap in quick play */
  const presses = new Map();
  /** @type {Aim | undefined} of the last press that repeated no other */
  let firstAim;
  /** @type {string | undefined} */
  let pointedAt;
  let releasedAt = -Infinity;

  /** @param {string | undefined} card */
  function point(card) {
    if (card !== pointedAt) table.pointing.tell(card);
    pointedAt = card;
  }

  /** @param {MouseEvent} event @returns {Point} */
  function onTable({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {PointerEvent} event */
  function aimOf(event) {
    const target = /** @type {Element} */ (event.target);
    const at = onTable(event);
    const pressed = board.seatHolding(target);
    // A screen reader presses the very middle of a pile's button, and means no card in particular.
    if (pressed && (target === board.seatElement(pressed) || event.width < 1)) {
      const { x, y, width, height } = pressed.box;
      const offMiddle = Math.hypot(at.x - x - width / 2, at.y - y - height / 2);
      if (offMiddle < 1.5) return aimAt(table, pressed, undefined, "key");
    }
    const card = cardUnder(event);
    const seat = card ? board.seatHolding(board.cardElement(card)) : board.seatAt(at.x, at.y);
    return seat && aimAt(table, seat, card, event.pointerType === "mouse" ? "mouse" : "finger");
  }

  /** Whether a quick second press is for a card or a place beside the first one's. @param {Aim} aim */
  function isElsewhere({ card, place }) {
    if (!firstAim) return Boolean(card);
    const isStill = !firstAim.changing && stays(firstAim);
    if (keyOf(place) === keyOf(firstAim.place)) return isStill && !!card && card !== firstAim.card;
    // A card that the first press only selected may be meant for bare felt: an empty column, say.
    return card ? card !== firstAim.card : isStill && !board.seatElement(place).inert;
  }

  /** @param {PointerEvent} event */
  function down(event) {
    const isRight = event.button === 2 || (event.button === 0 && event.ctrlKey);
    if (isRight ? !board.game.cells : event.button) return;
    const own = aimOf(event);
    if (isRepeat() && own && isElsewhere(own)) beginAnew(event);
    if (!isRepeat()) firstAim = own;
    const [aim, first] = [own ?? firstAim, firstAim];
    if (!first || !aim) return void (isRepeat() || selection.choosingMerci || selection.cancel());
    // Now, since WebKit never says that a right button has come up.
    if (isRight) return taps.send(table, first, true);
    /** @type {Press} */
    const press = { aim, first, start: onTable(event), gesture: "tap" };
    if (isRepeat()) press.gesture = "double";
    else if (event.pointerType !== "mouse") {
      press.timer = setTimeout(() => {
        press.gesture = "long";
        point(aim.card);
      }, LONG_PRESS_MS);
    }
    presses.set(event.pointerId, press);
    element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const press = presses.get(event.pointerId);
    if (!press) return void (event.pointerType === "mouse" && point(cardUnder(event)));
    const [dx, dy] = travel(press, event);
    if (!press.held && Math.hypot(dx, dy) > DRAG_PX) pickUp(press);
    if (press.held && press.gesture === "drag") selection.lightPlaces(press.aim.card);
    press.held?.forEach(({ card, x, y }, depth) => {
      board.hold(card, x + dx, y + dy, depth);
    });
  }

  /** How far a press has come. Once that is far, it is never a tap again. @param {Press} press @param {PointerEvent} event */
  function travel(press, event) {
    const at = onTable(event);
    const [dx, dy] = [at.x - press.start.x, at.y - press.start.y];
    // A hasty tap slides a little.
    if (Math.hypot(dx, dy) > Math.max(DRAG_PX * 2, board.layout.cardWidth * 0.25)) {
      clearTimeout(press.timer);
      press.gesture = "drag";
    }
    return [dx, dy];
  }

  /** Whether the cards aimed at will still lie there once all have landed. @param {Aim} aim */
  const stays = (aim) =>
    Boolean(table.scene.moves) && stillHolds({ ...table.scene, position: table.position }, aim);

  /** The card follows at once, but the press may still be a tap, so nothing else changes. @param {Press} press */
  function pickUp(press) {
    const { card, place, top } = press.aim;
    if (selection.choosingMerci || table.isLocked) return;
    if (!card || place.kind === "home" || !stays(press.aim)) return;
    if (card !== top && !board.game.has_runs) return;
    const { spots } = board.seatOf(place);
    const pile = cardsAt(board.position, place);
    const run = runFrom(board.position, card);
    press.held = run.map((each) => ({ card: each, ...spots[pile.indexOf(each)] }));
  }

  /** @param {Press} press */
  function putDown(press) {
    press.held = undefined;
    selection.lightPlaces(selection.card);
    board.held.clear();
  }

  /** @param {PointerEvent} event */
  function up(event) {
    const press = presses.get(event.pointerId);
    releasedAt = event.timeStamp;
    if (!press) return;
    presses.delete(event.pointerId);
    clearTimeout(press.timer);
    if (event.pointerType !== "mouse") point(undefined);
    const [dx, dy] = travel(press, event);
    const { aim, first, held, gesture } = press;
    if (held) putDown(press);
    if (event.type === "pointerup") {
      if (gesture === "tap") taps.tap(table, aim);
      else if (gesture === "long") taps.longPress(table, aim);
      else if (gesture === "double")
        first.by === "key" ? taps.tap(table, first) : taps.send(table, first);
      else if (held) drop(aim, [onTable(event), { x: held[0].x + dx, y: held[0].y + dy }]);
      else taps.tryToDrag(table, aim);
    }
    if (held) board.redraw();
  }

  /** A drop lands on a legal place close by, or else on whatever lies under the pointer. @param {Aim} aim @param {Point[]} points the pointer, and the card's middle */
  function drop(aim, points) {
    const under = board.seatAt(points[0].x, points[0].y);
    if (under && keyOf(under) === keyOf(aim.place)) return; // it was brought back
    const legal = placesFor(table.scene, aim.card).map(board.seatOf);
    /** @param {Seat} seat */
    const gap = (seat) =>
      Math.min(...points.map(({ x, y }) => distance(seat.lane ?? seat.box, x, y)));
    const [nearest] = legal
      .filter((seat) => gap(seat) < board.layout.cardWidth * 0.25)
      .sort((one, other) => gap(one) - gap(other));
    const seat = under && legal.includes(under) ? under : (nearest ?? under);
    if (seat) taps.drop(table, aim, aimAt(table, seat));
  }

  /** A card that goes home by itself leaves the hand. */
  function followScene() {
    for (const press of presses.values()) {
      if (!press.held) continue;
      if (!stays(press.aim)) {
        putDown(press);
        board.redraw();
      } else if (press.gesture === "drag") selection.lightPlaces(press.aim.card);
    }
  }

  /** A click that no pointer made, but a screen reader or speech input. @param {MouseEvent} event */
  function click(event) {
    if (event.timeStamp - releasedAt < TRAILING_CLICK_MS) return;
    const target = /** @type {HTMLElement} */ (event.target);
    const seat = board.seatHolding(target);
    const card = target.closest("[data-card]")?.getAttribute("data-card") ?? undefined;
    if (seat) taps.tap(table, aimAt(table, seat, card, card ? "mouse" : "key"));
  }

  element.addEventListener("pointerdown", down);
  element.addEventListener("pointermove", move);
  element.addEventListener("pointerup", up);
  element.addEventListener("pointercancel", up);
  element.addEventListener("pointerleave", () => point(undefined));
  element.addEventListener("click", click);
  // The click that trails a touch would land on whatever the tap has just opened.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  // Chromium takes a quick drag for a fling, although nothing scrolls, and the next tap for its end.
  element.addEventListener("touchmove", (event) => {
    if (event.cancelable && !element.matches(".magnified")) event.preventDefault();
  });
  element.addEventListener("contextmenu", (event) => {
    if (presses.size || board.game.cells) event.preventDefault();
  });
  table.shown.listen(followScene);
  // Play never zooms, but whoever has zoomed in from elsewhere must be able to pan and zoom out.
  const viewport = window.visualViewport;
  viewport?.addEventListener("resize", () =>
    element.classList.toggle("magnified", viewport.scale > 1),
  );
}
