/** Results at a glance. Each picture stands beside its figures, or is named by them. */

import { face, suitSign } from "../../art/faces.js";
import { icon } from "../../art/icons.js";
import { drawing, el } from "../../browser/dom.js";
import { DECK, RANKS, SUITS } from "../../cards.js";
import { t } from "../../messages.js";

/** @import {AssessmentView, Position} from "../../types.js" */

/** A drawing that takes the shape of its place. @param {string} viewBox @param {string} markup @param {string} [className] */
export function stretched(viewBox, markup, className) {
  const svg = drawing(viewBox, markup, className);
  svg.setAttribute("preserveAspectRatio", "none");
  return svg;
}

/** A lesser button, under its picture. @param {Element} picture @param {HTMLElement} button */
export function quiet(picture, button) {
  button.className = "";
  button.prepend(picture);
  return button;
}

/** A slip for each card of the deck. @param {number} home @param {number} most */
function slips(home, most) {
  const markup = DECK.map((_, at) => {
    const kind = at < home ? "home" : at < most ? "missed" : "beyond";
    return `<rect class="${kind}" x="${at * 6 + 0.6}" y=".6" width="4.2" height="11.8" rx="1.2"/>`;
  });
  return stretched(`0 0 ${DECK.length * 6} 13`, markup.join(""), "slips");
}

/** Each deal's count beside the most that it allowed. @param {AssessmentView} assessment @param {number} unused redeals */
export function dealsPicture({ deals, mistakes }, unused) {
  const rows = Array.from({ length: deals.length + unused }, (_, at) => {
    const name = el("span", {}, t("result.deal", { count: at + 1 }));
    if (!deals[at]) {
      const why = deals.at(-1)?.home === DECK.length ? "result.not-needed" : "result.not-played";
      return el("li", { class: "unplayed" }, name, el("span", {}, t(why)), slips(0, 0));
    }
    const { home, most_home, best_home } = deals[at];
    const most = most_home ?? home;
    // A mistake can end on best play's count too, with other cards left for the shuffle.
    const isRight = home === (best_home ?? most) && (home === most || !mistakes.length);
    const words = t(isRight && home < most ? "result.well-timed" : "result.possible", {
      home,
      most,
    });
    const tick = el("span", { role: "img", "aria-label": t("result.right") }, icon("tick"));
    const count = el("span", {}, isRight && tick, words);
    return el("li", {}, name, count, slips(home, isRight ? home : most));
  });
  return el("ol", { class: "plain deals", "data-testid": "deals" }, rows);
}

/** The four foundations, as the game left them. @param {Position} position */
export function homePicture({ foundations }) {
  const cut = { small: true, columns: false };
  const piles = SUITS.map((suit, at) =>
    foundations[at]
      ? el("span", { class: "loose-card" }, face(RANKS[foundations[at] - 1] + suit, cut))
      : el("span", { class: "bare" }, suitSign(suit)),
  );
  return el("div", { class: "foundations", "aria-hidden": "true" }, piles);
}

/** A score in a ring that closes as the cards go home. @param {number} score @param {boolean} won */
export function medal(score, won) {
  const arc = `pathLength="${DECK.length}" stroke-dasharray="${Math.min(score, DECK.length)} 99"`;
  const ring = `<circle r="20"/><circle r="20" class="arc" transform="rotate(-90)" ${arc}/>`;
  const attributes = { class: `medal ${won ? "won" : ""}`, "aria-hidden": "true" };
  return el("span", attributes, drawing("-22 -22 44 44", ring), el("span", {}, score));
}

/** @param {string} label @param {number} share @param {string} figure */
export const bar = (label, share, figure) =>
  el(
    "p",
    { class: "bar" },
    el("span", {}, label),
    el("strong", {}, figure),
    stretched("0 0 1 1", `<rect width="${share}" height="1"/>`),
  );
