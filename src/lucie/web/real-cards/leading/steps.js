/** Steps in words: the one to make now, and the numbered list of them all. */

import { el } from "../../browser/dom.js";
import { hintInWords, homeInWords, moveAsOrder } from "../../coach/sentences.js";
import { t } from "../../messages.js";
import * as session from "../../session.js";
import { marked, withChips } from "../../widgets/chips.js";
import { openDialog } from "../../widgets/dialog.js";
import { isOpening } from "./line.js";

/** @import {Line, Step} from "./line.js" */

/** A shuffle, which the player makes with the real cards. @param {Step | undefined} step */
export const isShuffle = (step) => step?.move === "redeal" && !session.game().ordered_redeal;

/** What to do, and then each card that goes home. @param {Step} step @param {(card: string) => string} name */
export function stepInWords(step, name) {
  const { move, home: cards, why } = step;
  if (isOpening(step)) return [homeInWords("first", cards, name)];
  if (why && (!move || isShuffle(step))) return [hintInWords({ ...step, why }, name)];
  const order = `${moveAsOrder(step, name)}.`;
  if (!cards.length) return [order];
  const isLast = why?.code === "coach.why.clears";
  return [order, isLast ? t("lead.home-all") : homeInWords("then", cards, name)];
}

/** @param {Step} step */
export const drawn = (step) =>
  stepInWords(step, marked).map((sentence) => el("span", {}, withChips(sentence), " "));

/** @param {Line} line */
export function showList({ steps, at }) {
  /** @param {Step} step @param {number} index */
  const entry = (step, index) =>
    el(
      step.move ? "li" : "p",
      { class: index < at && "made", "aria-current": index === at && "step" },
      drawn(step),
    );
  const entries = steps.map(entry);
  const others = entries.filter((_, index) => !steps[index].move);
  const opening = isOpening(steps[0]) && others.shift();
  const moves = entries.filter((_, index) => steps[index].move);
  const content = [opening, moves.length > 0 && el("ol", {}, moves), others];
  openDialog(t("lead.list-title"), content, "steps");
  entries[at]?.scrollIntoView({ block: "center" });
}
