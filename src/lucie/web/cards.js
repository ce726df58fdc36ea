/** Card names and move text. The page knows no rules: legal moves come from the server. */

/** @import {Place, Position} from "./types.js" */

export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."CDHS"];
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/**
 * @param {string} move
 * @returns {{card: string | null, to: string, index?: number}} `to` is a card, home, cell, space,
 *   merci or redeal; `index` is that of a cell or space which the move names
 */
export function readMove(move) {
  if (move === "redeal") return { card: null, to: move };
  if (move.startsWith("merci:")) return { card: move.slice(-2), to: "merci" };
  const plain = plainMove(move);
  const index = plain === move ? undefined : Number(move.slice(plain.length)) - 1;
  return { card: move.slice(0, 2), to: plain.slice(3), index };
}

/** `6H-cell4` as `6H-cell`. @param {string} move */
export const plainMove = (move) => move.replace(/(cell|space)\d+$/, "$1");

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

/** The cards that lie on the one that a legal move names, and go with it. @param {Position} position @param {string} move */
export function carriedBy(position, move) {
  const { card, to } = readMove(move);
  return card && !["merci", "home"].includes(to) ? runFrom(position, card).slice(1) : [];
}

/** Where a legal move of a card takes it. @param {Position} position @param {string} move @returns {Place} */
export function destinationOf(position, move) {
  const { card, to, index } = readMove(move);
  const { piles, cells } = position;
  if (to === "home") return foundationOf(move);
  if (to === "cell") return { kind: "cell", index: index ?? cells.indexOf(null) };
  if (to === "space")
    return { kind: "pile", index: index ?? piles.findIndex((pile) => !pile.length) };
  return placeOf(position, to === "merci" ? `${card}` : to);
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
  const { kind, index } = destinationOf(position, move);
  if (kind === "home") foundations[index] += 1;
  else if (kind === "cell") cells[index] = card;
  else piles[index].push(...run);
  return { ...position, piles, cells, foundations };
}
