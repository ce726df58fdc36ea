/** A layout as it is entered, and where its next card goes. Python judges it when it is sent. */

import { DECK, RANKS, SUITS } from "../../cards.js";

/** @import {Game} from "../../types.js" */

/**
 * @typedef {object} Plan what is to be entered
 * @property {number[]} sizes of the piles, as dealt
 * @property {number} limit of a pile
 * @property {number} cells
 * @property {number} cellsDealt
 * @property {string[]} cards those on offer
 * @property {number} aces how many may be out
 * @property {boolean} isRedeal every card on offer must be entered
 * @property {Game} game
 *
 * @typedef {object} Layout
 * @property {string[][]} piles
 * @property {string[]} cells
 * @property {number} at the place that takes the next card: a pile's index, or CELLS
 * @property {boolean} held it goes on taking cards beyond its dealt size
 */

export const CELLS = -1;
const FAN_SIZE = 3;

/** @returns {Layout} */
export const emptyLayout = () => ({ piles: [], cells: [], at: 0, held: false });

/** @param {Game} game @returns {Plan} */
export function planOfDeal(game) {
  const lone = game.lone_last ? [1] : [];
  const round = game.piles - lone.length;
  const dealt = DECK.length - game.aces_home - game.cells_dealt - lone.length;
  const sizes = Array.from({ length: round }, (_, pile) => Math.ceil((dealt - pile) / round));
  const aces = SUITS.length - game.aces_home;
  return {
    sizes: [...sizes, ...lone],
    limit: game.pile_limit ?? DECK.length,
    cells: game.cells,
    cellsDealt: game.cells_dealt,
    cards: DECK.filter((card) => aces || card[0] !== "A"),
    aces,
    isRedeal: false,
    game,
  };
}

/** Any one fan may be the short one, so each has room for three. @param {Game} game @param {string[]} cards @returns {Plan} */
export function planOfRedeal(game, cards) {
  const sizes = Array(Math.ceil(cards.length / FAN_SIZE)).fill(FAN_SIZE);
  return { ...planOfDeal(game), sizes, limit: FAN_SIZE, cards, isRedeal: true };
}

/** In the order of entering. Cards left from another game keep their places. @param {Plan} plan @param {Layout} layout */
export function placesOf(plan, { piles, cells }) {
  const count = Math.max(plan.sizes.length, piles.findLastIndex((pile) => pile.length) + 1);
  return [...Array(count).keys(), ...(plan.cells || cells.length ? [CELLS] : [])];
}

/** @param {Layout} layout @param {number} place */
export const cardsIn = (layout, place) =>
  place === CELLS ? layout.cells : (layout.piles[place] ?? []);

/** @param {Layout} layout */
export const entered = (layout) => [...layout.piles.flat(), ...layout.cells];

/** @param {Layout} layout @param {string} card it must have been entered */
export const placeWith = (layout, card) =>
  layout.cells.includes(card) ? CELLS : layout.piles.findIndex((pile) => pile.includes(card));

/** @param {Plan} plan @param {number} place */
const dealtSize = (plan, place) => (place === CELLS ? plan.cellsDealt : (plan.sizes[place] ?? 0));

/** @param {Plan} plan @param {Layout} layout @param {number} place */
export function hasRoom(plan, layout, place) {
  const limit = place === CELLS ? plan.cells : place < plan.sizes.length ? plan.limit : 0;
  return cardsIn(layout, place).length < limit;
}

/** @param {Plan} plan @param {Layout} layout @param {number} place */
const isShort = (plan, layout, place) => cardsIn(layout, place).length < dealtSize(plan, place);

/** @param {Plan} plan @param {Layout} layout */
export function unentered(plan, layout) {
  const out = entered(layout);
  return plan.cards.filter((card) => !out.includes(card));
}

/** Of the cards not entered, those under all of their suit that were are home. @param {Plan} plan @param {Layout} layout */
export function missing(plan, layout) {
  const out = entered(layout);
  const isBelow = (/** @type {string} */ card, /** @type {string} */ other) =>
    card[1] === other[1] && RANKS.indexOf(card[0]) < RANKS.indexOf(other[0]);
  const left = unentered(plan, layout);
  return plan.isRedeal ? left : left.filter((card) => out.some((each) => isBelow(each, card)));
}

/** A pile a line. The numbers keep a half-entered table from being read as a picture. @param {Layout} layout */
export function written({ piles, cells }) {
  const used = piles.slice(0, piles.findLastIndex((pile) => pile.length) + 1);
  const lines = used.map((pile, index) => [`${index + 1}:`, ...pile].join(" "));
  return [...lines, ...(cells.length ? [`Cells: ${cells.join(" ")}`] : [])].join("\n");
}

/** These cards, ready for more after the last of them. @param {Plan} plan @param {string[][]} piles @param {string[]} cells */
export function layoutOf(plan, piles, cells) {
  const layout = { piles, cells, at: Math.max(piles.length - 1, 0), held: false };
  return onward(plan, layout);
}

/** @param {Layout} layout @param {(cards: string[], place: number) => string[]} change @returns {Layout} */
function changed(layout, change) {
  const length = Math.max(layout.piles.length, layout.at + 1);
  const piles = Array.from({ length }, (_, place) => change(cardsIn(layout, place), place));
  return { ...layout, piles, cells: change(layout.cells, CELLS) };
}

/** Leave a place that has its cards for the next one that is empty. @param {Plan} plan @param {Layout} layout @returns {Layout} */
export function onward(plan, layout) {
  const { at, held } = layout;
  const stays = held || at === CELLS || isShort(plan, layout, at);
  if (stays && hasRoom(plan, layout, at)) return layout;
  const open = placesOf(plan, layout).filter((place) => hasRoom(plan, layout, place));
  const ahead = open.filter((place) => at !== CELLS && (place > at || place === CELLS));
  const next =
    ahead.find((place) => !cardsIn(layout, place).length) ??
    open.find((place) => place === at) ??
    open.find((place) => isShort(plan, layout, place)) ??
    open[0];
  return next === undefined ? layout : { ...layout, at: next, held: false };
}

/** A redeal's last card needs no tap. @param {Plan} plan @param {Layout} layout @param {string} card @returns {Layout} */
export function add(plan, layout, card) {
  if (!hasRoom(plan, layout, layout.at)) return layout;
  const added = changed(layout, (cards, place) => (place === layout.at ? [...cards, card] : cards));
  const after = onward(plan, added);
  const left = unentered(plan, after);
  return plan.isRedeal && left.length === 1 ? add(plan, after, left[0]) : after;
}

/** @param {Plan} plan @param {Layout} layout @param {string} card @param {string} cover */
export function insert(plan, layout, card, cover) {
  const under = (/** @type {string} */ each) => (each === cover ? [card, each] : [each]);
  return onward(
    plan,
    changed(layout, (cards) => cards.flatMap(under)),
  );
}

/** If both have been entered, they change places. @param {Layout} layout @param {string} old @param {string} card */
export function replace(layout, old, card) {
  const other = (/** @type {string} */ each) => (each === old ? card : each === card ? old : each);
  return changed(layout, (cards) => cards.map(other));
}

/** @param {Plan} plan @param {Layout} layout @param {string} card */
export function remove(plan, layout, card) {
  const after = changed(layout, (cards) => cards.filter((each) => each !== card));
  const isWaiting = layout.held || isShort(plan, layout, layout.at);
  return isWaiting ? after : goTo(plan, after, placeWith(layout, card));
}

/** @param {Plan} plan @param {Layout} layout @param {number} place @returns {Layout} */
export const goTo = (plan, layout, place) =>
  onward(plan, { ...layout, at: place, held: !isShort(plan, layout, place) });

/** The place after this one, round and round. @param {Plan} plan @param {Layout} layout */
export function nextPlace(plan, layout) {
  const places = placesOf(plan, layout);
  const after = places.indexOf(layout.at) + 1;
  const inTurn = [...places.slice(after), ...places.slice(0, after)];
  const next = inTurn.find((place) => hasRoom(plan, layout, place));
  return next === undefined ? layout : goTo(plan, layout, next);
}

/** Hold the pile that is being filled, or the one that has just been left. @param {Plan} plan @param {Layout} layout @returns {Layout} */
export function longer(plan, layout) {
  const places = placesOf(plan, layout);
  const before = places[places.indexOf(layout.at) - 1];
  const hasLeft = !cardsIn(layout, layout.at).length && before !== undefined;
  const at = hasLeft && !isShort(plan, layout, before) ? before : layout.at;
  return hasRoom(plan, layout, at) ? { ...layout, at, held: true } : layout;
}
