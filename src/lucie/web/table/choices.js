/** Which of the legal moves a gesture can mean. */

import { cardsAt, foundationOf, placeOf, plainMove, readMove } from "../cards.js";
import { hooks } from "../game/hooks.js";
import * as session from "../session.js";

/** @import {Place, Position, View} from "../types.js" */

/** @param {View} view @param {string | undefined} card */
export const movesOf = (view, card) => view.moves.filter((move) => move.startsWith(`${card}-`));

/** @param {string} move */
const isParking = (move) => /-(cell|space)$/.test(move);

/** That a card can go to a place which takes any card is not news. @param {string} move */
export const isNews = (move) =>
  !isParking(move) || (move.endsWith("-space") && session.game().spaces === "kings");

/** @param {Position} position @param {"cell" | "pile"} kind @returns {Place[]} */
function emptyPlaces(position, kind) {
  const all = (kind === "cell" ? position.cells : position.piles).map((_, index) => ({
    kind,
    index,
  }));
  return all.filter((place) => !cardsAt(position, place).length);
}

/** The places that a card can go to. @param {View} view @param {string | undefined} card @returns {Place[]} */
export function placesFor(view, card) {
  return movesOf(view, card).flatMap((move) => {
    const { to } = readMove(move);
    if (to === "home") return [foundationOf(move)];
    if (isParking(move)) return emptyPlaces(view.position, to === "cell" ? "cell" : "pile");
    return [placeOf(view.position, to)];
  });
}

/** The move that putting a card there would be, legal or not: the server says why not. @param {View} view @param {string} card @param {Place} place */
export function moveOnto({ position }, card, place) {
  const { kind, index } = place;
  if (kind === "home") return `${card}-home`;
  const host = kind === "pile" && cardsAt(position, place).at(-1);
  if (host) return `${card}-${host}`;
  const isLeftmost = emptyPlaces(position, kind)[0]?.index === index;
  return `${card}-${kind === "cell" ? "cell" : "space"}${isLeftmost ? "" : index + 1}`;
}

/** The server lists moves in their plain form only. @param {View} view @param {string} move */
export function isLegal(view, move) {
  const { to, index } = readMove(move);
  const kind = to === "cell" ? "cell" : "pile";
  const isTaken = index !== undefined && cardsAt(view.position, { kind, index }).length > 0;
  return view.moves.includes(plainMove(move)) && !isTaken;
}

/** @param {string[]} moves of one card */
const advisedOf = (moves) => moves.filter((move) => move === hooks.advised());
/** @param {string[]} moves of one card */
const homeOf = (moves) => moves.filter((move) => move.endsWith("-home"));

/** @param {string[]} moves of one card */
function obvious(moves) {
  // Built down in suit, a card that can go home can take no other; but a redeal may count it.
  const { builds_on, either_way, ordered_redeal } = session.game();
  const isOfNoUse = builds_on === "same" && !either_way && !ordered_redeal;
  if (homeOf(moves).length && isOfNoUse) return homeOf(moves);
  const useful = moves.filter((move) => !isParking(move));
  return useful.length ? useful : moves;
}

/** What one tap may mean. On a hinted card it must never be some other move. @param {string[]} moves of one card */
export const sensible = (moves) => [...new Set([...obvious(moves), ...advisedOf(moves)])];

/** What a double click means: as hinted, home, or to the one place. @param {string[]} moves of one card @param {boolean} orCell */
export function quickMove(moves, orCell) {
  const cell = orCell ? moves.filter((move) => move.endsWith("-cell")) : [];
  const wishes = [advisedOf(moves), homeOf(moves), obvious(moves), cell];
  return wishes.find((found) => found.length === 1)?.[0];
}
