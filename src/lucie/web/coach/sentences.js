/** The coach's hints in words. Real cards do not fly home, so for them each one that goes is named. */

import { DECK } from "../cards.js";
import { moveDetails } from "../game/speech.js";
import { cardLabel, t } from "../messages.js";

/** @import {Reason, View} from "../types.js" */

export const MOST_IN_PROSE = 3; // more cards than this are listed

/** @param {{move: string | null, carried?: string[]}} hint @param {(card: string) => string} [name] how cards are written */
export function moveAsOrder({ move, carried = [] }, name) {
  if (!move) return "";
  const details = moveDetails(move, carried, name);
  return t(`coach.do.${details.kind}`, details, name);
}

/** @param {{move: string | null, carried?: string[], why: Reason}} hint @param {(card: string) => string} [name] */
export const hintInWords = (hint, name) =>
  t(hint.why.code, { ...hint.why.details, do: moveAsOrder(hint, name) }, name);

/** @param {Reason | undefined} reason @returns {string[]} the cards that it is about */
export const cardsIn = (reason) =>
  Object.values(reason?.details ?? {}).filter((detail) => DECK.includes(detail));

/** Whether it began from a board, and so may have a twin of real cards. @param {View} view */
export const isReal = (view) => view.number === null && !view.can_reveal;

/** The cards that went home by themselves as the table was laid out, if it just has been. @param {View} view */
export function homeAtOnce({ last_move: move, needs_layout, step }) {
  return !move || (move === "redeal" && needs_layout) ? step.home : [];
}

/**
 * A sentence that names each of these cards.
 * @param {"first" | "then" | "after" | "last"} when they go home: before a move, after it, or as the game ends
 * @param {string[]} cards
 * @param {(card: string) => string} [name]
 */
export function homeInWords(when, cards, name = cardLabel) {
  if (cards.length <= MOST_IN_PROSE)
    return t(`lead.home-${when}`, { cards, count: cards.length }, name);
  return t(`lead.many-${when}`, { names: cards.map((card) => name(card)).join(", ") });
}
