/** Each deal beside what it allowed: the cards at home, under the most that could still get there. */

import { drawing, el } from "../../browser/dom.js";
import { DECK, homeCount } from "../../cards.js";
import { t } from "../../messages.js";

/** @import {DealCount} from "../../types.js" */
/** @import {Review} from "./reviewed.js" */

const PIN_WIDTH = 17; // in hundredths of one deal's graph, when three share a phone

/** @param {number} count */
const down = (count) => 100 * (1 - count / DECK.length);

/** @param {Review} review @param {(at: number) => unknown} showOnTable */
export function dealsGraph(review, showOnTable) {
  const { positions } = review.played;
  const deals = review.deals.map((deal, index) => {
    const redeals = positions[0].redeals - index;
    const places = [...positions.keys()].filter((at) => positions[at].redeals === redeals);
    const name = review.deals.length > 1 && t("review.deal", { count: index + 1 });
    return el(
      "li",
      {},
      name && el("span", { class: "name" }, name),
      plot(review, places, showOnTable),
      count(review, deal, places),
    );
  });
  const meanings = ["home", "most", ...(review.mistakes.length ? ["slip"] : [])];
  return el(
    "div",
    { class: "graph counts" },
    el("ol", { "data-testid": "deals" }, deals),
    el(
      "ul",
      { "aria-hidden": "true" },
      meanings.map((line) => el("li", { class: line }, t(`review.key.${line}`))),
    ),
  );
}

/** @param {Review} review @param {DealCount} deal @param {number[]} places */
function count({ mistakes, played }, { home, most_home: most }, places) {
  const wasRedealt = places[places.length - 1] < played.moves.length;
  const isSound = !mistakes.some(({ at }) => places.includes(at));
  // Best play itself may leave cards out of a deal, for a better shuffle.
  const note = isSound && (home === most ? "all" : wasRedealt && "good-stop");
  return [
    el("p", {}, el("b", {}, home), " ", t("review.of-possible", { most })),
    note && el("small", {}, t(`review.deal.${note}`)),
  ];
}

/** @param {Review} review @param {number[]} places those of one deal @param {(at: number) => unknown} showOnTable */
function plot({ most_home, mistakes, played }, places, showOnTable) {
  const [first, most] = [places[0], most_home ?? []];
  /** Each position has a stretch of its own, and a move lies between two. @param {number} at */
  const x = (at) => (100 * (at - first)) / places.length;
  /** @param {(at: number) => number} height */
  const stairs = (height) =>
    `M0 100${places.map((at) => `V${down(height(at))}H${x(at + 1)}`).join("")}V100`;
  const own = mistakes.filter(({ at }) => places.includes(at));
  const drops = own.map(
    ({ at, cards }) => `M${x(at + 1)} ${down(most[at])}V${down(most[at] - (cards ?? 0))}`,
  );
  const paths = {
    possible: stairs((at) => most[at]),
    most: places.map((at) => `M${x(at)} ${down(most[at])}H${x(at + 1)}`).join(""),
    home: stairs((at) => homeCount(played.positions[at])),
    slip: drops.join(""),
  };
  const markup = Object.entries(paths).map(([name, d]) => `<path class="${name}" d="${d}"/>`);
  const curve = drawing("0 0 100 100", markup.join(""), "curve");
  curve.setAttribute("preserveAspectRatio", "none");
  const apart = Math.min(PIN_WIDTH, 100 / own.length);
  let free = 0;
  const pins = own.map((mistake, index) => {
    // Pins that would cover each other stand side by side.
    const left = Math.min(
      Math.max(x(mistake.at + 1), free),
      100 - apart * (own.length - 1 - index),
    );
    const pin = el("span", { class: "pin" }, mistakes.indexOf(mistake) + 1);
    Object.assign(pin.style, { left: `${left}%`, top: `${down(most[mistake.at])}%` });
    free = left + apart;
    return pin;
  });
  /** @param {MouseEvent} event */
  const onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    showOnTable(first + Math.max(0, Math.round(((clientX - left) / width) * places.length) - 1));
  };
  // The counts and the list of mistakes say all of it in words.
  const element = el("div", { class: "plot", "aria-hidden": "true", onclick }, curve, pins);
  return element;
}
