/** Card names and move text. The page knows no rules: legal moves come from the server. */

/** @import {Place, Position} from "./types.js" */

export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."CDHS"];
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/**
 * @param {string} move
 * @returns {{card: string | null, to: string}} `to` is a card, home, cell, space, merci or redeal
 */
export function readMove(move) {
  if (move === "redeal") return { card: null, to: move };
  if (move.startsWith("merci:")) return { card: move.slice(-2), to: "merci" };
  return { card: move.slice(0, 2), to: move.slice(3) };
}

/** @param {Position} position @param {Place} place @returns {string[]} bottom card first */
export function cardsAt(position, { kind, index }) {
  if (kind === "pile") return position.piles[index] ?? [];
  if (kind === "home") return DECK.slice(index * 13, index * 13 + position.foundations[index]);
  const card = position.cells[index];
  return card ? [card] : [];
}

/** @param {Position} position @param {string} card @returns {Place} */
export function placeOf(position, card) {
  const pile = position.piles.findIndex((cards) => cards.includes(card));
  if (pile >= 0) return { kind: "pile", index: pile };
  const cell = position.cells.indexOf(card);
  return cell >= 0 ? { kind: "cell", index: cell } : foundationOf(card);
}

/** @param {string} card @returns {Place} */
export const foundationOf = (card) => ({ kind: "home", index: SUITS.indexOf(card[1]) });

/** @param {Place} place */
export const keyOf = (place) => `${place.kind}-${place.index}`;

/** @param {Position} position */
export const homeCount = (position) => position.foundations.reduce((sum, height) => sum + height);

/** The card and all that lies on it. @param {Position} position @param {string} card */
export function runFrom(position, card) {
  const cards = cardsAt(position, placeOf(position, card));
  return cards.slice(cards.indexOf(card));
}

/**
 * Where a legal move puts its cards, so that they can start moving before the server answers.
 * @param {Position} position
 * @param {string} move
 * @returns {Position}
 */
export function carry(position, move) {
  const { card, to } = readMove(move);
  if (!card) return position;
  const run = to === "merci" ? [card] : runFrom(position, card);
  const piles = position.piles.map((pile) => pile.filter((other) => !run.includes(other)));
  const cells = position.cells.map((other) => (other === card ? null : other));
  const foundations = [...position.foundations];
  if (to === "home") foundations[foundationOf(card).index] += 1;
  else if (to === "cell") cells[cells.indexOf(null)] = card;
  else if (to === "space") piles[position.piles.findIndex((pile) => !pile.length)].push(...run);
  else piles[placeOf(position, to === "merci" ? card : to).index].push(...run);
  return { ...position, piles, cells, foundations };
}
