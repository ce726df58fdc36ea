/**
 * What the player saw when they pressed. A tap may wait for the server, and cards move by
 * themselves meanwhile, so it is bound to what was shown and never to what has come since.
 */

import { isResting } from "../../browser/presses.js";
import { cardsAt } from "../../cards.js";
import * as session from "../../session.js";
import * as board from "../board.js";

/** @import {Place, View} from "../../types.js" */

/**
 * @typedef {object} Aim
 * @property {Place} place
 * @property {string | undefined} card the very card, if one was hit or named
 * @property {string | undefined} top the card that was shown on top there
 * @property {string} deal
 * @property {boolean} changing a card is on its way to or from the place, so none can be meant
 * @property {"mouse" | "finger" | "key"} by keys cannot drag, so they must be able to choose any place
 */

/** @param {View} view @param {number} redeals */
const dealOf = (view, redeals) => `${view.id} ${redeals}`;

/** @param {Place} place @param {string} [card] @param {Aim["by"]} [by] @returns {Aim} */
export function aimAt(place, card, by = "mouse") {
  return {
    place,
    card,
    top: cardsAt(board.position, place).at(-1),
    deal: dealOf(session.view, board.position.redeals),
    changing: !card && isResting(board.seatElement(place)),
    by,
  };
}

/** The browser knows best what it has drawn. Cards in the air take no press. @param {MouseEvent} event */
export function cardUnder({ clientX, clientY }) {
  const card = document.elementFromPoint(clientX, clientY)?.closest("#table [data-card]");
  return card?.getAttribute("data-card") ?? undefined;
}

/** Whether what was aimed at is still there. @param {View} view @param {Aim} aim */
export function stillHolds(view, { place, card, top, deal }) {
  if (deal !== dealOf(view, view.position.redeals)) return false;
  if (place.kind === "home") return true; // the same place, whatever lies on it
  const cards = cardsAt(view.position, place);
  return cards.at(-1) === top && (!card || cards.includes(card));
}
