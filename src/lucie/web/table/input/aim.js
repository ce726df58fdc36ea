/**
 * What the player saw when they pressed. A tap may wait for its driver, and cards move by
 * themselves meanwhile, so it is bound to what was shown and never to what has come since.
 */

import { isResting } from "../../browser/presses.js";
import { cardsAt } from "../../cards.js";

/** @import {Place} from "../../types.js" */
/** @import {Scene, Table} from "../table.js" */

/**
 * @typedef {object} Aim
 * @property {Place} place
 * @property {string | undefined} card the very card, if one was hit or named
 * @property {string | undefined} top the card that was shown on top there
 * @property {string} deal
 * @property {boolean} changing a card is on its way to or from the place, so none can be meant
 * @property {"mouse" | "finger" | "key"} by keys cannot drag, so they must be able to choose any place
 */

/** @param {Table} table @param {Place} place @param {string} [card] @param {Aim["by"]} [by] @returns {Aim} */
export function aimAt({ board, scene }, place, card, by = "mouse") {
  return {
    place,
    card,
    top: cardsAt(board.position, place).at(-1),
    deal: `${scene.id} ${board.position.redeals}`,
    changing: !card && isResting(board.seatElement(place)),
    by,
  };
}

/** The browser knows best what it has drawn. Cards in the air take no press. @param {MouseEvent} event */
export function cardUnder({ clientX, clientY }) {
  const card = document.elementFromPoint(clientX, clientY)?.closest(".table [data-card]");
  return card?.getAttribute("data-card") ?? undefined;
}

/** Whether what was aimed at is still there. @param {Scene} scene @param {Aim} aim */
export function stillHolds({ id, position }, { place, card, top, deal }) {
  if (deal !== `${id} ${position.redeals}`) return false;
  if (place.kind === "home") return true; // the same place, whatever lies on it
  const cards = cardsAt(position, place);
  return cards.at(-1) === top && (!card || cards.includes(card));
}
