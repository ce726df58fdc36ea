/** A mistake in words and marks, wherever it is shown. */

import { t } from "../../messages.js";
import { marked, markedIn } from "../../widgets/chips.js";
import { hintInWords } from "../sentences.js";
import { inChips } from "./stage.js";

/** @import {MistakeView, Position} from "../../types.js" */
/** @import {Marks} from "./stage.js" */

/** Its kind and its cost, in a few words. @param {MistakeView} mistake */
export function headline({ kind, cards }) {
  const name = t(`kind.${kind}`);
  return cards ? t("trial.costs", { kind: name, count: cards }) : name;
}

/** @param {MistakeView} mistake */
export const whyInWords = ({ why }) => why.map(inChips).join(" ");

/** @param {MistakeView} mistake */
export const betterInWords = ({ better }) => hintInWords(better, marked);

/** The table that its reason speaks of. @param {Position} before @param {MistakeView} mistake */
export const positionAfter = (before, { played_line }) => played_line.steps[0]?.position ?? before;

/** On that table: its knot, or else the cards that its reason names. @param {MistakeView} mistake @returns {Marks} */
export function marksOf(mistake) {
  const { chain, move } = mistake;
  const pointed = move === "redeal" ? { mistaken: move } : {};
  return { chain, lit: markedIn(whyInWords(mistake)), pointed };
}
