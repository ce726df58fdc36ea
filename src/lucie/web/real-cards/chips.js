/** Cards in small: on a key, and within a sentence. */

import { pip } from "../art/glyphs.js";
import { drawing, el } from "../browser/dom.js";
import { cardLabel, cardName, t } from "../messages.js";

/** @param {string} card */
export const face = (card) => [
  el("span", {}, t(`rank.${card[0]}`)),
  drawing("-10 -11 20 22", pip(card[1], 0, 0, 20)),
];

/** @param {string} card */
function chip(card) {
  const attributes = { class: `chip suit-${card[1]}`, role: "img", "aria-label": cardName(card) };
  return el("span", attributes, cardLabel(card));
}

/** How to name a card in a sentence for `withChips`. @param {string} card */
export const marked = (card) => `[${card}]`;

/** @param {string} sentence */
export const withChips = (sentence) =>
  sentence.split(/\[(\w\w)\]/).map((part, at) => (at % 2 ? chip(part) : part));
