/** A game's mistakes on the table, one after another: each told, or set as an exercise. */

import { t } from "../../messages.js";
import { picture } from "../buttons.js";
import { backButton, nextButton } from "../trials/controls.js";
import { startExercise } from "../trials/exercise.js";
import { inChips } from "../trials/stage.js";
import { tellWhy } from "../trials/story.js";
import { betterInWords } from "../trials/verdicts.js";
import { moveAt, movePhrase, pilesDealt, playOnButton, summaryButton } from "./reviewed.js";

/** @import {State} from "../trials/exercise.js" */
/** @import {Button, Page} from "../trials/panel.js" */
/** @import {Visit} from "./reviewed.js" */

/** @param {Visit} visit @param {number} index */
const numbered = ({ review }, index) =>
  t("review.mistake", { number: index + 1, count: review.mistakes.length });

/** To the next mistake, and after the last to the summary. @param {Visit} visit @param {number} index @param {typeof tellMistake} show @returns {Button} */
function onwardButton(visit, index, show) {
  if (!visit.review.mistakes[index + 1]) return { ...summaryButton(visit), primary: true };
  return nextButton(() => show(visit, index + 1));
}

/** @param {Visit} visit @param {number} index among the mistakes */
export function tellMistake(visit, index) {
  const { review, stage } = visit;
  const mistake = review.mistakes[index];
  const position = review.played.positions[mistake.at];
  const run = () => setMistake(visit, index);
  const tryButton = () => ({ label: t("review.try-short"), icon: picture("try"), run });
  const why = () =>
    tellWhy(stage, {
      position,
      mistake,
      onBack: () => tellMistake(visit, index),
      buttons: () => [tryButton(), onwardButton(visit, index, tellMistake)],
    });
  stage.lay(position, { pilesDealt: pilesDealt(review, mistake.at) });
  stage.takeOver();
  stage.remember({ review: review.view.id, page: "mistake", at: index });
  stage.show(position, { pointed: { mistaken: mistake.move } });
  stage.tell(() => ({
    phase: "cost",
    heading: numbered(visit, index),
    text: `${moveAt(review, mistake.at)} ${inChips(mistake.loss)}`,
    focus: "button",
    buttons: [
      backButton(index ? () => tellMistake(visit, index - 1) : undefined),
      summaryButton(visit),
      tryButton(),
      nextButton(why, t("story.why")),
    ],
  }));
}

/** @param {Visit} visit @param {number} index among the mistakes @param {string[]} [made] before a reload */
export function setMistake(visit, index, made) {
  const { review, stage } = visit;
  const mistake = review.mistakes[index];
  const { at } = mistake;

  /** @param {State} state @returns {Page} */
  function page({ phase, moves, judgement }) {
    const move = movePhrase(review, at);
    const onward = { ...onwardButton(visit, index, setMistake), shortcut: undefined };
    const playOn = playOnButton(review, at, moves);
    if (phase === "solved") return { buttons: [playOn, onward] };
    const buttons = [!["lost", "unsure"].includes(phase) && playOn, { ...onward, primary: false }];
    if (phase === "find") {
      return { heading: numbered(visit, index), text: t("review.find", { move }), buttons };
    }
    const putOff = phase === "kept" && judgement;
    return {
      text: putOff ? `${inChips(putOff.says)} ${t("review.put-off", { move })}` : "",
      buttons,
    };
  }

  startExercise(stage, {
    position: review.played.positions[at],
    autoHome: review.played.auto_home,
    pilesDealt: pilesDealt(review, at),
    moves: made,
    judgesLast: true,
    tempting: mistake.move,
    // The review may have searched for longer than a judgement does.
    judge: async (move, { moves }, usual) =>
      move === mistake.move && !moves.length
        ? { move, outcome: "loses", says: mistake.loss, mistake, still_tempts: false }
        : usual(),
    answer: { text: () => betterInWords(mistake), line: mistake.better_line },
    page,
    onChange: ({ moves }) =>
      stage.remember({ review: review.view.id, page: "exercise", at: index, moves }),
  });
}
