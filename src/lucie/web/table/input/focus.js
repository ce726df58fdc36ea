/** The table is one tab stop; arrows move within it, and focus outlives the pile that held it. */

/** @import {Place, Seat} from "../../types.js" */
/** @import {Board} from "../board.js" */

/** @param {Board} board */
const usable = (board) => board.layout.seats.filter((seat) => !board.seatElement(seat).inert);

/** @param {Board} board @param {Place} place */
export const focusPlace = (board, place) => board.seatElement(place).focus({ preventScroll: true });

/** Sideways follows reading order; up and down go to the nearest pile. @param {Board} board @param {number} across @param {number} down */
export function step(board, across, down) {
  const seats = usable(board);
  const here = board.seatHolding(document.activeElement);
  if (!here)
    return focusPlace(board, seats.find((seat) => !board.seatElement(seat).tabIndex) ?? seats[0]);
  if (across)
    return focusPlace(board, seats[(seats.indexOf(here) + across + seats.length) % seats.length]);
  /** @param {Seat} seat */
  const cost = ({ rest }) => Math.abs(rest.y - here.rest.y) + 1.5 * Math.abs(rest.x - here.rest.x);
  const ahead = seats.filter(
    (seat) => (seat.rest.y - here.rest.y) * down > board.layout.cardWidth * 0.6,
  );
  const [nearest] = ahead.sort((one, other) => cost(one) - cost(other));
  if (nearest) focusPlace(board, nearest);
}

/** @param {Board} board */
export function keepTabStop(board) {
  /** Where the tab stop was last, so that the nearest pile can inherit it. */
  let spot = { x: 0, y: 0 };
  /** @type {HTMLElement | undefined} */
  let stop;
  let within = false;

  /** @param {Seat} seat */
  function makeStop(seat) {
    if (stop) stop.tabIndex = -1;
    stop = board.seatElement(seat);
    stop.tabIndex = 0;
    spot = seat.rest;
  }

  board.drawn.listen(() => {
    const seats = usable(board);
    const kept = seats.find((seat) => board.seatElement(seat) === stop);
    if (kept) return makeStop(kept);
    /** @param {Seat} seat */
    const cost = ({ kind, rest }) =>
      Math.hypot(rest.x - spot.x, rest.y - spot.y) + (kind === "pile" ? 0 : 1e5);
    makeStop(seats.sort((one, other) => cost(one) - cost(other))[0]);
    if (within) stop?.focus({ preventScroll: true });
  });
  document.addEventListener("focusin", (event) => {
    const seat = board.seatHolding(/** @type {Element} */ (event.target));
    within = Boolean(seat);
    if (seat) makeStop(seat);
  });
}
