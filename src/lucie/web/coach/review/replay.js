/** Stepping through a reviewed game on the table, and trying again from any of its positions. */

import { icon } from "../../art/icons.js";
import { el, fill } from "../../browser/dom.js";
import { DECK, homeCount } from "../../cards.js";
import { borrowedFor, borrowTable, isOpen, returnTable, table } from "../../game/driver.js";
import { moveInWords } from "../../game/speech.js";
import { cardName, percent, t } from "../../messages.js";
import * as session from "../../session.js";
import { announce, notify } from "../../widgets/notices.js";
import { hidePanel, showPanel } from "../../widgets/strip.js";
import { picture, smallButton } from "../buttons.js";
import { curve, NOTICEABLE } from "./graph.js";

/** @import {Position} from "../../types.js" */
/** @import {Review} from "./review.js" */

let open = false;

/** @param {Review} review @param {number} at @param {(card: string) => string} [name] */
export function moveAt({ played: { positions, moves, numbers } }, at, name) {
  if (at >= moves.length) return t("review.end");
  return t("review.move", {
    count: numbers[at],
    move: moveInWords(positions[at], moves[at] ?? "", name),
  });
}

/** Never rounded to a certainty. @param {number} share */
function oddsInWords(share) {
  if (share > 0 && share < NOTICEABLE) return t("review.odds.faint");
  return share < 1 && share > 1 - NOTICEABLE ? t("review.odds.nearly-sure") : percent(share);
}

/** What the move made in this position did to the odds. @param {Review} review @param {number} at */
export function oddsAround({ odds, shuffles, choices, mistakes, played }, at) {
  const position = played.positions[at];
  if (homeCount(position) === DECK.length) return t("coach.won");
  const shuffle = shuffles.find((each) => each.at === at + 1);
  const [before, after] = [odds[at], shuffle?.expected ?? odds[Math.min(at + 1, odds.length - 1)]];
  // With no odds, a deal that cannot be cleared is neither won nor lost while a shuffle is left.
  if (before === null) return t(position.redeals ? "review.odds.open" : "review.odds.unknown");
  if (after === null) {
    const isMistake = mistakes.some((each) => each.at === at);
    return t(isMistake ? "review.odds.gave-up" : "review.odds.unknown-after");
  }
  const fell = before - after >= NOTICEABLE;
  if (choices === null) return t(`review.odds.${fell ? "loses" : before ? "winnable" : "lost"}`);
  // While a shuffle is left, odds of nothing are an estimate and no proof of a loss.
  const least = position.redeals ? Number.MIN_VALUE : 0;
  return t(`review.odds.${fell ? "fell" : "held"}`, {
    before: oddsInWords(Math.max(before, least)),
    after: oddsInWords(Math.max(after, least)),
  });
}

/** @param {Review} review @param {number} at */
export async function retry({ view, played }, at) {
  try {
    await session.open({ how: "retry", source: view.id, cursor: played.first_cursor + at });
    notify({ code: "review.practice" });
  } catch (error) {
    session.report(error);
  }
}

/** The piles that the deal of this position began with. @param {Position[]} positions @param {number} at */
function pilesDealt(positions, at) {
  const before = positions.findLast(({ redeals }) => redeals > positions[at].redeals);
  return before ? Math.ceil(before.piles.flat().length / 3) : 0;
}

/** @returns {boolean} whether a replay was on the table */
export function leaveReplay() {
  if (!open) return false;
  open = false;
  table.pointOut();
  hidePanel("replay");
  returnTable();
  return true;
}

/** @param {Review} review @param {number} start @param {() => unknown} summary */
export function replay(review, start, summary) {
  const { positions, moves } = review.played;
  const words = el("p", { "data-testid": "replay" });
  const slider = el("input", {
    type: "range",
    max: moves.length,
    "aria-label": t("review.position"),
    oninput: () => go(slider.valueAsNumber),
  });
  let at = 0;

  /** @param {number} wanted */
  function go(wanted) {
    at = Math.max(0, Math.min(wanted, moves.length));
    const odds = oddsAround(review, at);
    const better = review.mistakes.find((mistake) => mistake.at === at)?.better;
    /** @param {(card: string) => string} [name] */
    const instead = (name) =>
      better?.move
        ? t("review.instead", { move: moveInWords(positions[at], better.move, name) })
        : "";
    const made = el("strong", { class: better && "mistake" }, moveAt(review, at));
    fill(words, made, " ", odds, " ", el("strong", { class: "better" }, instead()));
    slider.value = `${at}`;
    const spoken = `${moveAt(review, at, cardName)} ${odds} ${instead(cardName)}`.trim();
    slider.setAttribute("aria-valuetext", spoken);
    if (document.activeElement !== slider) announce(spoken);
    earlier.setAttribute("aria-disabled", `${at === 0}`);
    later.setAttribute("aria-disabled", `${at === moves.length}`);
    table.pointOut();
    const scene = { game: review.game, position: positions[at], onGesture: isOpen };
    if (!borrowedFor)
      borrowTable({ label: () => "", press() {}, close: leaveReplay, onReturn() {} }, review.view);
    table.show({ ...scene, pilesDealt: pilesDealt(positions, at) });
    table.pointOut(better ? { mistaken: moves[at], advised: better.move } : { played: moves[at] });
  }

  /** @param {"earlier" | "later"} name @param {number} step */
  const stepper = (name, step) =>
    smallButton(picture(name), "", () => go(at + step), { "aria-label": t(`review.${name}`) });
  const [earlier, later] = [stepper("earlier", -1), stepper("later", 1)];
  const controls = el(
    "div",
    { class: "buttons" },
    earlier,
    el("div", { class: "scrubber" }, curve(review), slider),
    later,
    smallButton(icon("redeal"), t("review.retry-short"), () => retry(review, at), {
      "aria-label": t("review.retry"),
    }),
    smallButton(icon("chart"), t("review.summary"), summary),
  );
  open = true;
  showPanel("replay", [words, controls], leaveReplay);
  go(start);
  slider.focus();
}

table.shown.listen(() => borrowedFor || leaveReplay());
