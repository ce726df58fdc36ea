/** Cards in small: on a key, and within a sentence. */

import { suitSign } from "../art/faces.js";
import { el } from "../browser/dom.js";
import { cardLabel, cardName, t } from "../messages.js";

/** @param {string} card */
export const miniFace = (card) => [el("span", {}, t(`rank.${card[0]}`)), suitSign(card[1])];

/** How to name a card in a sentence for `withChips`. @param {string} card */
export const marked = (card) => `[${card}]`;

/** @param {string} sentence in which `[QH]` stands for a card @param {(card: string) => string | Element[]} [drawn] */
export const withChips = (sentence, drawn = cardLabel) =>
  sentence.split(/\[([A2-9TJQK][CDHS])\]/).map((part, at) => {
    if (at % 2 === 0) return part;
    const attributes = { class: `chip suit-${part[1]}`, role: "img", "aria-label": cardName(part) };
    return el("span", attributes, drawn(part));
  });
