/** Card faces, 100 by 140. Small cards get a larger index and a simpler picture. */

import { drawing } from "../browser/dom.js";
import { RANKS } from "../cards.js";
import { t } from "../messages.js";
import { court } from "./courts.js";
import { letter, pip } from "./glyphs.js";

/**
 * Columns show a card's top edge and fans its left; a mirrored card is for showing its right.
 * @typedef {{small: boolean, columns: boolean, tiny?: boolean, mirrored?: boolean}} Cut
 */

const SMALL_BELOW_PX = 76;
const TINY_BELOW_PX = 35; // only a column has the width for a still larger index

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
  [[-47, 2], [-16, 2], [0, 1]],
  [[-47, 2], [-31.5, 1], [-16, 2]],
];

/** @param {number} cardWidth @param {boolean} columns @returns {Cut} */
export const cutFor = (cardWidth, columns) => ({
  small: cardWidth < SMALL_BELOW_PX,
  tiny: columns && cardWidth < TINY_BELOW_PX,
  columns,
});

/** How much of a card's width must show for its index to be read. @param {Cut} cut */
export function indexReach({ small, tiny, columns }) {
  if (tiny) return 0.54;
  if (columns) return small ? 0.46 : 0.31;
  return small ? 0.38 : 0.25;
}

/** How much of a card's top must show for an index at its side to be read. @param {Cut} cut */
export const indexDrop = ({ small }) => (small ? 0.8 : 0.5);

/** @param {string} suit */
export const suitSign = (suit) => drawing("-10 -11 20 22", pip(suit, 0, 0, 20));

/** @param {string} card @param {Cut} cut */
export function face(card, cut) {
  const markup = cut.small ? smallFace(card, cut) : fullFace(card, cut);
  return drawing("0 0 100 140", markup, `face suit-${card[1]}`);
}

/** @param {string} card @param {Cut} cut */
function smallFace(card, { columns, tiny, mirrored }) {
  const [edge, body, crown] = mirrored ? [80, 36, 32] : [20, 64, 68];
  const [rank, suit] = card;
  const [x, y, height] = tiny ? [27, 27, 43] : columns ? [22, 23, 37] : [edge, 23, 35];
  const corner = columns ? pip(suit, 76, y, tiny ? 35 : 31) : pip(suit, edge, 59, 27);
  const index = `<g class="index">${letter(t(`rank.${rank}`), x, y, height)}${corner}</g>`;
  const figure = court(card);
  if (!figure)
    return index + (columns ? pip(suit, 50, tiny ? 88 : 80, 54) : pip(suit, body, 102, 52));
  const stand = columns ? "translate(50 135) scale(1.32)" : `translate(${body} 135) scale(1.18)`;
  const crest = columns ? "" : pip(suit, crown, 30, 34);
  return `<g transform="${stand}">${figure}</g>${crest}${index}`;
}

/** @param {string} card @param {Cut} cut */
function fullFace(card, { columns, mirrored }) {
  const edge = mirrored ? 88 : 12;
  const [rank, suit] = card;
  const corner = columns ? pip(suit, 87, 15, 13) : pip(suit, edge, 35, 11);
  const index = letter(t(`rank.${rank}`), edge, 16, 20) + corner;
  const centre = `translate(50 70) scale(${columns ? 0.9 : 1})`;
  return `<g transform="${centre}">${picture(card)}</g><g class="index">${index}</g>
    <g transform="rotate(180 50 70)">${index}</g>`;
}

/** @param {string} paint */
const frame = (paint) =>
  `<rect class="${paint}" x="-26.5" y="-61" width="53" height="122" rx="4"/>`;

/** @param {string} card */
function picture(card) {
  const [rank, suit] = card;
  const figure = court(card);
  if (figure) {
    return `${frame("frame")}
      <g transform="translate(0 -1.5)">${figure}</g>
      <g transform="rotate(180) translate(0 -1.5)">${figure}</g>
      <path class="gold" d="M-26.5-1.6h53v3.2h-53Z"/>`;
  }
  if (rank === "A") {
    return `<circle class="halo" r="27"/><circle class="halo beads" r="31"/>${pip(suit, 0, 0, 34)}`;
  }
  const size = "9T".includes(rank) ? 18 : 20;
  const pips = PIP_ROWS[RANKS.indexOf(rank) - 1].flatMap(([height, count, once]) => {
    const y = Number(height);
    const sides = count === 2 ? [-13.5, 13.5] : [0];
    const lower = y && !once ? sides.map((x) => pip(suit, x, -y, size, true)) : [];
    return [...sides.map((x) => pip(suit, x, y, size)), ...lower];
  });
  // The frame keeps the corners' suits from being counted among the pips.
  return frame("halo") + pips.join("");
}
