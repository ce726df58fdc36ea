/** Cards in small: on a key, and within a sentence. */

import { suitSign } from "../art/faces.js";
import { el } from "../browser/dom.js";
import { cardLabel, cardName, t } from "../messages.js";

/** @param {string} card */
export const miniFace = (card) => [el("span", {}, t(`rank.${card[0]}`)), suitSign(card[1])];

/** How to name a card in a sentence for `withChips`. @param {string} card */
export const marked = (card) => `[${card}]`;

const MARKED = /\[([A2-9TJQK][CDHS])\]/g;

/** Such a sentence as it is spoken. @param {string} sentence */
export const withNames = (sentence) => sentence.replace(MARKED, (_, card) => cardName(card));

/** The cards that it names. @param {string} sentence */
export const markedIn = (sentence) => [...sentence.matchAll(MARKED)].map(([, card]) => card);

/** @param {string} sentence in which `[QH]` stands for a card @param {(card: string) => string | Element[]} [drawn] */
export const withChips = (sentence, drawn = cardLabel) =>
  sentence.split(MARKED).map((part, at) => {
    if (at % 2 === 0) return part;
    const attributes = { class: `chip suit-${part[1]}`, role: "img", "aria-label": cardName(part) };
    return el("span", attributes, drawn(part));
  });
