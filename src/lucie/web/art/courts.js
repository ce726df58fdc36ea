/** The court figures: busts 54 wide and 58 high that stand on the origin. */

import { pip } from "./glyphs.js";

/** @param {string} paint a class of cards.css @param {string} d */
const shape = (paint, d) => `<path class="${paint}" d="${d}"/>`;
/** @param {string} paint @param {number} x @param {number} y @param {number} r */
const dot = (paint, x, y, r) => `<circle class="${paint}" cx="${x}" cy="${y}" r="${r}"/>`;
/** @param {string} half */
const mirrored = (half) => `${half}<g transform="scale(-1 1)">${half}</g>`;

const ROBE = shape("robe", "M-26 0v-6c0-9 9-13 19-15.5H7C17-19 26-15 26-6V0Z");
const NECK = shape("skin", "M-3.6-27h7.2v6L0-16l-3.6-5Z");
const FACE =
  shape("skin", "M-8.4-42H8.4v7c0 6-4 10.5-8.4 10.5S-8.4-29-8.4-35Z") +
  mirrored(
    shape("line", "M1.9-37.6q2-1.3 4.1-.2") +
      dot("eye", 3.8, -35.2, 0.95) +
      dot("blush", 5.2, -31.6, 1.7),
  ) +
  shape("line", "M.2-35.5l.9 4h-1.6");
const LIPS = shape("lips", "M-2.2-28.8q1.1-1 2.2-.3 1.1-.7 2.2.3Q0-26.3-2.2-28.8Z");

const KING = [
  shape("paper edged", "M21-8v-38l1.8-5 1.8 5v38Z"),
  shape("gold", "M18.6-21h8.4v2.2h-8.4Z"),
  mirrored(shape("silver", "M0-43h9c3 4 2 9 4 13 2 5-3 8-7 6H0Z")),
  ROBE,
  shape("trim", "M-8-20H8V0H-8Z"),
  mirrored(
    shape("paper edged", "M6-23c5 1 9 2.5 12.5 5C15-12 13-6 13 0H6.5Z") +
      shape("eye", "M11.5-19l.9 3h-1.8ZM9.8-12l.9 3H8.9ZM9.6-5.5l.9 3H8.7Z") +
      shape("gold-line", "M21.5-12.5Q18.5-7 18.5 0"),
  ),
  FACE,
  shape("silver", "M-8.4-33c1 3 3 4 5 3h6.8c2 1 4 0 5-3C10-24 5-18 0-14.5-5-18-10-24-8.4-33Z"),
  mirrored(shape("silver", "M0-30.6c3-1 4 1.6 6.5 1.4C5-26.6 1.5-27 0-28.8Z")),
  shape("lips", "M-1.6-27.2h3.2Q0-25.2-1.6-27.2Z"),
  shape("robe", "M-8-46c0-8 16-8 16 0Z"),
  shape("gold", "M-9.5-41-12.5-52l7 5L0-54.5 5.5-47l7-5-3 11Z"),
  shape("line", "M-10.2-43.6h20.4"),
  dot("gold", 0, -55, 1.6) + mirrored(dot("gold", 12.6, -52.6, 1.4)) + dot("lips", 0, -47.2, 1.4),
];

const QUEEN = [
  mirrored(shape("hair", "M0-47c9 0 12 6 12 13 0 5 5 8 3.5 13S4-15 0-18Z")),
  shape("stem", "M21.5-12q2-10 .3-20M22.5-22q-4-1-4.5-5"),
  ...[0, 1, 2, 3, 4].map((petal) => {
    const angle = (petal * 2 * Math.PI) / 5;
    return dot("robe", 21.6 + 2.7 * Math.sin(angle), -34 - 2.7 * Math.cos(angle), 2.1);
  }),
  dot("gold", 21.6, -34, 1.5),
  ROBE,
  shape("trim", "M-14-18H14L8 0H-8Z"),
  shape("skin", "M-3.2-27h6.4c0 5 2 6 9 7.5C9-10.5-9-10.5-12.2-19.5c7-1.5 9-2.5 9-7.5Z"),
  mirrored(
    shape("gold-line", "M13.2-18.8C11-13.5 6-11.8 0-11.8M14.5-17 9 0") +
      dot("paper", 19.5, -10, 1) +
      dot("paper", 16, -4.5, 1) +
      dot("paper", 22, -4, 1) +
      dot("paper edged", 4.2, -20.4, 1.1) +
      dot("paper edged", 2.3, -18.9, 1.1),
  ),
  dot("gold", 0, -18, 1.4),
  FACE,
  LIPS,
  mirrored(shape("hair", "M0-45h6c3 2 4 7 3 11C6-38 2-39 0-42.5Z") + dot("gold", 9, -30, 1.2)),
  shape("gold", "M-8.5-43.5-11-50.5q4 2 6-2 3 2 5-2.5 2 4.5 5 2.5 2 4 6 2l-2.5 7Q0-46.5-8.5-43.5Z"),
  dot("paper edged", 0, -55.4, 1.4) + dot("lips", 0, -48.8, 1.3),
  mirrored(dot("paper edged", 5.2, -53.2, 1.1) + dot("paper edged", 11.2, -51.2, 1.1)),
];

const JACK = [
  shape("stem", "M22-8v-38"),
  shape("gold", "M22-55c3 4 4 7 0 11-4-4-3-7 0-11Z"),
  shape("trim", "M22-42v7l-7.5-1 3-2.5-3-2.5Z"),
  mirrored(shape("hair", "M0-44h9c3 4 2 9 3.4 13 1 4-3 6-7 4.5H0Z")),
  ROBE,
  shape("trim", "M-11-20H11L9 0H-9Z"),
  mirrored(shape("gold-line", "M11.5-19.5 9.5 0M17-16.5Q15-8 15.5 0M22-12.5Q20-6 20.5 0")),
  NECK,
  mirrored(shape("paper edged", "M0-17.5 4-23l6.5 2.5-4 6.5Z")),
  FACE,
  shape("line", "M-2.2-28.7q2.2 1.5 4.4 0"),
  shape("hair", "M-9-43H9v6Q5-38 3-41q-5 3-12 3Z"),
  shape("paper edged", "M-4-46C-8-55-16-57-22-54c3 1 3 2 2 3 3 0 4 1 4 3 4-1 6 2 9 4Z"),
  shape("robe", "M-10-42c-6-5 1-10 11-10.5S18-46 10-42Z"),
  shape("gold", "M-9.8-43.6q9.8-2.4 19.6 0v2.8q-9.8-2.2-19.6 0Z"),
  dot("gold", -6.5, -46.2, 1.7),
];

/** @type {Record<string, string[]>} */
const FIGURES = { J: JACK, Q: QUEEN, K: KING };

/** @param {string} card @returns {string | null} the figure, if the card is a court */
export function court(card) {
  const figure = FIGURES[card[0]];
  return figure ? `${figure.join("")}<g class="badge">${pip(card[1], 0, -6, 7.5)}</g>` : null;
}
