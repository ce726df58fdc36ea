/** Card faces, 100 by 140. Small cards get a larger index and a simpler picture. */

import { RANKS } from "../cards.js";
import { drawing } from "../dom.js";
import { t } from "../messages.js";
import { court } from "./courts.js";
import { letter, pip } from "./glyphs.js";

/** @typedef {{small: boolean, columns: boolean}} Cut columns show a card's top edge, fans its left */

const SMALL_BELOW_PX = 76;

/** Rows of pips from the top to the middle: [height, how many]. The lower half mirrors them. */
// biome-ignore format: one rank a line
const PIP_ROWS = [
  [[-43, 1]],
  [[-43, 1], [0, 1]],
  [[-43, 2]],
  [[-43, 2], [0, 1]],
  [[-43, 2], [0, 2]],
  [[-43, 2], [-21.5, 1, "once"], [0, 2]],
  [[-43, 2], [-21.5, 1], [0, 2]],
  [[-45, 2], [-15, 2], [0, 1]],
  [[-45, 2], [-30, 1], [-15, 2]],
];

/** @param {number} cardWidth @param {boolean} columns @returns {Cut} */
export const cutFor = (cardWidth, columns) => ({ small: cardWidth < SMALL_BELOW_PX, columns });

/** How much of a card's width must show for its index to be read. @param {Cut} cut */
export function indexReach({ small, columns }) {
  if (columns) return small ? 0.45 : 0.31;
  return small ? 0.38 : 0.25;
}

/** @param {string} card @param {Cut} cut */
export function face(card, cut) {
  const markup = cut.small ? smallFace(card, cut.columns) : fullFace(card, cut.columns);
  return drawing("0 0 100 140", markup, `face suit-${card[1]}`);
}

/** @param {string} card @param {boolean} columns */
function smallFace(card, columns) {
  const [rank, suit] = card;
  const corner = columns ? pip(suit, 76, 23, 31) : pip(suit, 20, 59, 27);
  const index = `<g class="index">${letter(t(`rank.${rank}`), 20, 23, 35)}${corner}</g>`;
  const figure = court(card);
  if (!figure) return index + (columns ? pip(suit, 50, 95, 60) : pip(suit, 64, 102, 52));
  const stand = columns ? "translate(50 135) scale(1.32)" : "translate(64 135) scale(1.18)";
  const crest = columns ? "" : pip(suit, 68, 30, 34);
  return `<g transform="${stand}">${figure}</g>${crest}${index}`;
}

/** @param {string} card @param {boolean} columns */
function fullFace(card, columns) {
  const [rank, suit] = card;
  const corner = columns ? pip(suit, 86, 16, 17) : pip(suit, 13, 38, 15);
  const index = letter(t(`rank.${rank}`), 13, 16.5, 20) + corner;
  const centre = `translate(50 70) scale(${columns ? 0.9 : 1})`;
  return `<g transform="${centre}">${picture(card)}</g><g class="index">${index}</g>
    <g transform="rotate(180 50 70)">${index}</g>`;
}

/** @param {string} card */
function picture(card) {
  const [rank, suit] = card;
  const figure = court(card);
  if (figure) {
    return `<rect class="frame" x="-26.5" y="-61" width="53" height="122" rx="4"/>
      <g transform="translate(0 -1.5)">${figure}</g>
      <g transform="rotate(180) translate(0 -1.5)">${figure}</g>
      <path class="gold" d="M-26.5-1.6h53v3.2h-53Z"/>`;
  }
  if (rank === "A") {
    return `<circle class="halo" r="27"/><circle class="halo beads" r="31"/>${pip(suit, 0, 0, 34)}`;
  }
  return PIP_ROWS[RANKS.indexOf(rank) - 1]
    .flatMap(([height, count, once]) => {
      const y = Number(height);
      const sides = count === 2 ? [-15.5, 15.5] : [0];
      const lower = y && !once ? sides.map((x) => pip(suit, x, -y, 18, true)) : [];
      return [...sides.map((x) => pip(suit, x, y, 18)), ...lower];
    })
    .join("");
}
