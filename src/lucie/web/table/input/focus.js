/** The table is one tab stop; arrows move within it, and focus outlives the pile that held it. */

import * as board from "../board.js";

/** @import {Place, Seat} from "../../types.js" */

/** Where the tab stop was last, so that the nearest pile can inherit it. */
let spot = { x: 0, y: 0 };
/** @type {HTMLElement | undefined} */
let stop;
let within = false;

const usable = () => board.layout.seats.filter((seat) => !board.seatElement(seat).inert);

/** @param {Seat} seat */
function makeStop(seat) {
  if (stop) stop.tabIndex = -1;
  stop = board.seatElement(seat);
  stop.tabIndex = 0;
  spot = seat.rest;
}

/** @param {Place} place */
export function focusPlace(place) {
  board.seatElement(place).focus({ preventScroll: true });
}

export function focusTable() {
  stop?.focus({ preventScroll: true });
}

/** Sideways follows reading order; up and down go to the nearest pile. @param {number} across @param {number} down */
export function step(across, down) {
  const seats = usable();
  const here = board.seatHolding(document.activeElement);
  if (!here) return focusTable();
  if (across)
    return focusPlace(seats[(seats.indexOf(here) + across + seats.length) % seats.length]);
  /** @param {Seat} seat */
  const cost = ({ rest }) => Math.abs(rest.y - here.rest.y) + 1.5 * Math.abs(rest.x - here.rest.x);
  const ahead = seats.filter(
    (seat) => (seat.rest.y - here.rest.y) * down > board.layout.cardWidth * 0.6,
  );
  const [nearest] = ahead.sort((one, other) => cost(one) - cost(other));
  if (nearest) focusPlace(nearest);
}

function keepStop() {
  const seats = usable();
  const kept = seats.find((seat) => board.seatElement(seat) === stop);
  if (kept) return makeStop(kept);
  /** @param {Seat} seat */
  const cost = ({ kind, rest }) =>
    Math.hypot(rest.x - spot.x, rest.y - spot.y) + (kind === "pile" ? 0 : 1e5);
  makeStop(seats.sort((one, other) => cost(one) - cost(other))[0]);
  if (within) focusTable();
}

export function installFocus() {
  board.drawn.listen(keepStop);
  document.addEventListener("focusin", (event) => {
    const seat = board.seatHolding(/** @type {Element} */ (event.target));
    within = Boolean(seat);
    if (seat) makeStop(seat);
  });
}
