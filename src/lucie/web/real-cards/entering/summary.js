/** Two lines under the table: the cards that are taken to be home, and those that are missing. */

import { el } from "../../browser/dom.js";
import { DECK, RANKS, SUITS } from "../../cards.js";
import { cardLabel, t } from "../../messages.js";
import { entered, missing } from "./entered.js";

/** @import {Layout, Plan} from "./entered.js" */

/** The cards of one suit, with each run as its ends: 3, 5–8, K♥. @param {string[]} cards in order */
function inShort(cards) {
  /** @type {string[][]} */
  const runs = [];
  for (const [at, card] of cards.entries()) {
    const follows = at && RANKS.indexOf(card[0]) === RANKS.indexOf(cards[at - 1][0]) + 1;
    if (!follows) runs.push([]);
    runs[runs.length - 1].push(t(`rank.${card[0]}`));
  }
  const text = runs.map((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.join(" ")));
  return text.join(" ") + cardLabel(cards[0]).slice(-1);
}

/** @param {string} label @param {string[]} cards @param {string} name */
function line(label, cards, name) {
  const chips = SUITS.flatMap((suit) => {
    const own = DECK.filter((card) => card[1] === suit && cards.includes(card));
    return own.length ? [" ", el("span", { class: `chip suit-${suit}` }, inShort(own))] : [];
  });
  return el("p", { class: name, "data-testid": name }, el("span", {}, label), chips);
}

/** @param {Plan} plan @param {Layout} layout */
export function summary(plan, layout) {
  const [out, gaps] = [entered(layout), missing(plan, layout)];
  if (!out.length) return [el("p", {}, t(plan.isRedeal ? "pad.about-redeal" : "pad.about"))];
  const home = DECK.filter((card) => !out.includes(card) && !gaps.includes(card));
  return [
    home.length ? line(t("pad.home"), home, "home") : el("p", {}, t("pad.none-home")),
    gaps.length > 0 && line(t("pad.missing"), gaps, "missing"),
  ];
}
