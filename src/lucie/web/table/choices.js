/** Which of the legal moves a gesture can mean. */

import { cardsAt, foundationOf, placeOf, plainMove, readMove } from "../cards.js";

/** @import {Place, Game, Position} from "../types.js" */
/** @import {Scene} from "./table.js" */

/** @param {Scene} scene @param {string | undefined} card */
export const movesOf = ({ moves = [] }, card) =>
  moves.filter((move) => move.startsWith(`${card}-`));

/** @param {string} move */
const isParking = (move) => /-(cell|space)$/.test(move);

/** That a card can go to a place which takes any card is not news. @param {Game} game @param {string} move */
export const isNews = (game, move) =>
  !isParking(move) || (move.endsWith("-space") && game.spaces === "kings");

/** @param {Position} position @param {"cell" | "pile"} kind @returns {Place[]} */
function emptyPlaces(position, kind) {
  const all = (kind === "cell" ? position.cells : position.piles).map((_, index) => ({
    kind,
    index,
  }));
  return all.filter((place) => !cardsAt(position, place).length);
}

/** The places that a card can go to. @param {Scene} scene @param {string | undefined} card @returns {Place[]} */
export function placesFor(scene, card) {
  return movesOf(scene, card).flatMap((move) => {
    const { to } = readMove(move);
    if (to === "home") return [foundationOf(move)];
    if (isParking(move)) return emptyPlaces(scene.position, to === "cell" ? "cell" : "pile");
    return [placeOf(scene.position, to)];
  });
}

/** The move that putting a card there would be, legal or not: the driver says why not. @param {Scene} scene @param {string} card @param {Place} place */
export function moveOnto({ position }, card, place) {
  const { kind, index } = place;
  if (kind === "home") return `${card}-home`;
  const host = kind === "pile" && cardsAt(position, place).at(-1);
  if (host) return `${card}-${host}`;
  const isLeftmost = emptyPlaces(position, kind)[0]?.index === index;
  return `${card}-${kind === "cell" ? "cell" : "space"}${isLeftmost ? "" : index + 1}`;
}

/** Moves are listed in their plain form only. @param {Scene} scene @param {string} move */
export function isLegal(scene, move) {
  const { to, index } = readMove(move);
  const kind = to === "cell" ? "cell" : "pile";
  const isTaken = index !== undefined && cardsAt(scene.position, { kind, index }).length > 0;
  return !isTaken && Boolean(scene.moves?.includes(plainMove(move)));
}

/** @param {string[]} moves of one card */
const homeOf = (moves) => moves.filter((move) => move.endsWith("-home"));

/** @param {Game} game @param {string[]} moves of one card */
function obvious({ builds_on, either_way, ordered_redeal }, moves) {
  // Built down in suit, a card that can go home can take no other; but a redeal may count it.
  const isOfNoUse = builds_on === "same" && !either_way && !ordered_redeal;
  if (homeOf(moves).length && isOfNoUse) return homeOf(moves);
  const useful = moves.filter((move) => !isParking(move));
  return useful.length ? useful : moves;
}

/** What one tap may mean. On a hinted card it must never be some other move. @param {Game} game @param {string[]} moves of one card @param {string[]} advised among them */
export const sensible = (game, moves, advised) => [
  ...new Set([...obvious(game, moves), ...advised]),
];

/** What a double click means: as hinted, home, or to the one place. @param {Game} game @param {string[]} moves of one card @param {string[]} advised @param {boolean} orCell */
export function quickMove(game, moves, advised, orCell) {
  const cell = orCell ? moves.filter((move) => move.endsWith("-cell")) : [];
  const wishes = [advised, homeOf(moves), obvious(game, moves), cell];
  return wishes.find((found) => found.length === 1)?.[0];
}
