/** The odds through a game: a solid line for play, and a dotted one for the luck of each shuffle. */

import { drawing, el } from "../../browser/dom.js";
import { percent, t } from "../../messages.js";

/** @import {Review} from "./reviewed.js" */

export const NOTICEABLE = 0.01; // the odds are estimates, good to about this
const PIN_WIDTH = 8; // in hundredths of a phone's graph

/** @param {Review} review @returns {(at: number) => number} from 0 to 100 */
const across = (review) => (at) => (100 * at) / Math.max(review.odds.length - 1, 1);
/** @param {number} odds */
const down = (odds) => 100 * (1 - odds);

/** @param {Review} review */
function curve(review) {
  const { odds, shuffles } = review;
  const x = across(review);
  const paths = { area: "", unknown: "", play: "", luck: "", slip: "" };
  for (let at = 0; at < Math.max(odds.length - 1, 1); at++) {
    const shuffle = shuffles.find((each) => each.at === at + 1);
    const [from, to] = [odds[at], shuffle?.expected ?? odds[Math.min(at + 1, odds.length - 1)]];
    const [left, right] = [x(at), x(at + 1)];
    if (from === null || to === null) {
      paths.unknown += `M${left} 0H${right}V100H${left}Z`;
      if (review.mistakes.some((each) => each.at === at)) paths.slip += `M${left} 0H${right}`;
      continue;
    }
    const stretch = `M${left} ${down(from)}L${right} ${down(to)}`;
    paths.area += `${stretch}V100H${left}Z`;
    paths[from - to >= NOTICEABLE ? "slip" : "play"] += stretch;
  }
  for (const { at, expected, luck } of shuffles) {
    paths.luck += `M${x(at)} ${down(expected)}V${down(expected + luck)}`;
  }
  const markup = Object.entries(paths).map(([name, d]) => `<path class="${name}" d="${d}"/>`);
  const svg = drawing("0 0 100 100", markup.join(""), "curve");
  svg.setAttribute("preserveAspectRatio", "none");
  return svg;
}

/** @param {Review} review @param {(at: number) => unknown} showOnTable shows a position on the table */
export function oddsGraph(review, showOnTable) {
  const x = across(review);
  /** @param {string} className @param {string | number} text @param {number} left @param {number} top */
  const label = (className, text, left, top) => {
    const element = el("span", { class: className }, text);
    Object.assign(element.style, { left: `${left}%`, top: `${top}%` });
    return element;
  };
  const searched = review.choices === null;
  const ticks = searched ? [1, 0] : [1, 0.5, 0];
  const tick = (/** @type {number} */ odds) =>
    searched ? t(odds ? "review.winnable" : "review.lost") : percent(odds);
  const costly = review.mistakes.filter(({ cost }) => cost >= NOTICEABLE);
  /** Pins that would cover each other take turns over and under the line. @param {number} at */
  const hangsUnder = (at) =>
    costly.filter((other) => other.at < at && x(at - other.at) < PIN_WIDTH).length % 2;
  /** @param {MouseEvent} event */
  const onclick = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    showOnTable(Math.round(((clientX - left) / width) * (review.odds.length - 1)));
  };
  const name = t(searched ? "review.graph-no-odds" : "review.graph");
  const plot = el(
    "div",
    { class: "plot", role: "img", "aria-label": name, onclick },
    curve(review),
    ticks.map((odds) => label("tick", tick(odds), 0, down(odds))),
    review.shuffles.map(({ at, expected }) => label("expected", "", x(at), down(expected))),
    review.mistakes.map(
      ({ at, cost }, index) =>
        cost >= NOTICEABLE &&
        label(hangsUnder(at) ? "pin under" : "pin", index + 1, x(at), down(review.odds[at] ?? 0)),
    ),
  );
  const meanings = {
    play: !searched && "play",
    slip: costly.length && "slip",
    luck: review.shuffles.length && "luck",
    unknown: review.odds.includes(null) && (review.game.shuffles ? "open" : "unknown"),
  };
  const key = Object.entries(meanings).map(([line, meaning]) =>
    meaning ? el("li", { class: line }, t(`review.key.${meaning}`)) : null,
  );
  return el("div", { class: `graph ${searched ? "searched" : ""}` }, plot, el("ul", {}, key));
}
