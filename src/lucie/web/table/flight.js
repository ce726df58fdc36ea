/** Moving card elements. Only transforms are animated, so the compositor does the work. */

/** @import {Spot} from "../types.js" */

export const MOVE_MS = 230;
const ALOFT = 100; // above any pile
const EASE = "cubic-bezier(.25,.8,.3,1)";

/** @type {WeakMap<HTMLElement, Animation>} */
const flights = new WeakMap();

/** @param {Spot} spot */
export const transformOf = ({ x, y, turn }) =>
  `translate(${x.toFixed(1)}px,${y.toFixed(1)}px) rotate(${turn.toFixed(1)}deg)`;

/** Where a card is seen now, even in mid-air. @param {HTMLElement} card */
export function seenAt(card) {
  return flights.has(card) ? getComputedStyle(card).transform : card.style.transform;
}

/**
 * @typedef {object} Route
 * @property {string} [from] without it, the card is simply put there
 * @property {number} [delay]
 * @property {string} [via] where it waits out the delay
 * @property {number} [height] from 1 up, for a card that passes over the others on its way
 */

/** @param {HTMLElement} card @param {string} to @param {number} depth @param {Route} route @param {number} pace @returns {number} the time until it lands */
export function fly(card, to, depth, { from, delay = 0, via, height }, pace) {
  const still = flights.has(card) && Number(card.style.zIndex) > ALOFT;
  const aloft = height ? ALOFT + height : still && ALOFT + 52 + depth;
  flights.get(card)?.cancel();
  flights.delete(card);
  card.style.transform = to;
  const moving = from && pace;
  card.style.zIndex = `${(moving && aloft) || depth + 1}`;
  if (!moving) return 0;
  const total = MOVE_MS + delay + (via ? MOVE_MS : 0);
  const keyframes = [
    { transform: from, easing: EASE },
    ...(via ? [{ transform: via, offset: MOVE_MS / total }] : []),
    { transform: via ?? from, offset: 1 - MOVE_MS / total, easing: EASE },
    { transform: to },
  ];
  const flight = card.animate(keyframes, total * pace);
  flights.set(card, flight);
  flight.onfinish = () => {
    flights.delete(card);
    card.style.zIndex = `${depth + 1}`;
  };
  return total * pace;
}

/** A small shake for a card that cannot do what was asked. @param {HTMLElement} card @param {number} pace */
export function shake(card, pace) {
  const sides = [0, -5, 5, -3, 0].map((shift) => ({ translate: `${shift}% 0` }));
  card.animate(sides, 260 * pace);
}
