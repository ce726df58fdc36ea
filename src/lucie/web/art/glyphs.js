/** Suits and ranks, drawn so that a card looks the same with any fonts. */

/** Each fills a box of 20 by 20 around the origin. @type {Record<string, string>} */
const SUIT_SHAPES = {
  C: "M0-10a4.7 4.7 0 0 1 3.7 7.6A4.7 4.7 0 1 1 1 4C1.2 7 2 8.7 4 10H-4C-2 8.7-1.2 7-1 4A4.7 4.7 0 1 1-3.7-2.4A4.7 4.7 0 0 1 0-10Z",
  D: "M0-10.5Q3.6-4.6 8.4 0Q3.6 4.6 0 10.5Q-3.6 4.6-8.4 0Q-3.6-4.6 0-10.5Z",
  H: "M0 10C-2.5 5.5-9.6 1.5-9.6-4.2C-9.6-10.4-1.8-11.4 0-5C1.8-11.4 9.6-10.4 9.6-4.2C9.6 1.5 2.5 5.5 0 10Z",
  S: "M0-10.4C2.5-6 9.2-2.8 9.2 2.2C9.2 7 3.2 8 .9 4.2C1.1 7 2 8.8 3.8 10H-3.8C-2 8.8-1.1 7-.9 4.2C-3.2 8-9.2 7-9.2 2.2C-9.2-2.8-2.5-6 0-10.4Z",
};

/** Strokes in a box of 14 by 20. @type {Record<string, string>} */
const LETTERS = {
  A: "M.5 20 7 0l6.5 20M2.8 14h8.4",
  2: "M1.2 5C1.2-1.6 12.8-1.6 12.8 5.2 12.8 10.5 3 14 1 20h12.2",
  3: "M1.5 0h10.8L6 7.8C15.5 7 15.2 20 6.6 20 4 20 2 19 1 17.2",
  4: "M10.4 20V0L.3 14.3H14",
  5: "M12 0H3L1.9 8.8C6 5.8 13 7 13 13.4 13 21 3.6 21.8 1 17.3",
  6: "M10.5 0C4.5 1.5 1 7 1 13.8a6 6.2 0 0 0 12 0 6 6.2 0 0 0-12 0",
  7: "M1 0h12C9 6 6.2 12.5 5.4 20",
  8: "M7 9.1A5 4.55 0 0 1 7 0a5 4.55 0 0 1 0 9.1A6 5.45 0 0 0 7 20 6 5.45 0 0 0 7 9.1",
  9: "M3.5 20C9.5 18.5 13 13 13 6.2a6 6.2 0 0 0-12 0 6 6.2 0 0 0 12 0",
  10: "M-2 1.8 0 0v20M10.8 0C7 0 5.8 4 5.8 10s1.2 10 5 10 5-4 5-10-1.2-10-5-10",
  J: "M5.5 0h6v14c0 8-10 8-10 1",
  Q: "M7 0C2.5 0 .5 4 .5 9.7S2.5 19.4 7 19.4s6.5-4 6.5-9.7S11.5 0 7 0M7.8 14.5 14 21",
  K: "M1.5 0v20M12.8 0 1.5 12M5.6 8l7.7 12",
  R: "M1.5 20V0H7c7.5 0 7.5 11 0 11H1.5M7.2 11l5.8 9",
  D: "M1.5 0H5c11.2 0 11.2 20 0 20H1.5Z",
  V: "M.5 0 7 20l6.5-20",
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
export function pip(suit, x, y, size, upsideDown = false) {
  const scale = size / 20;
  const transform = `translate(${x} ${y}) scale(${upsideDown ? -scale : scale})`;
  return `<path class="pip" transform="${transform}" d="${SUIT_SHAPES[suit]}"/>`;
}

/** @param {string} label as the language writes the rank @param {number} x @param {number} y @param {number} height */
export function letter(label, x, y, height) {
  const transform = `translate(${x} ${y}) scale(${height / 23}) translate(-7 -10)`;
  if (label in LETTERS)
    return `<path class="rank" transform="${transform}" d="${LETTERS[label]}"/>`;
  // A new language's court letter is readable before anybody draws it.
  return `<text class="rank-text" transform="${transform}" x="7" y="20">${label}</text>`;
}
