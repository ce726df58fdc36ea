/** A mistake, told on the table: why it is one, what was better, and both lines to watch. */

import { DECK, homeCount } from "../../cards.js";
import { t } from "../../messages.js";
import { markedIn } from "../../widgets/chips.js";
import { picture } from "../buttons.js";
import { backButton, doneButton, knotButton, nextButton } from "./controls.js";
import { walkKnot } from "./knot.js";
import { flightOf, playLine } from "./line.js";
import { betterInWords, headline, marksOf, positionAfter, whyInWords } from "./verdicts.js";

/** @import {MistakeView, Position} from "../../types.js" */
/** @import {Button} from "./panel.js" */
/** @import {Stage} from "./stage.js" */

/**
 * @typedef {object} Story
 * @property {Position} position in which it is made
 * @property {MistakeView} mistake
 * @property {() => unknown} onBack from the first page
 * @property {() => Button[]} buttons two at most, for the last page
 */

/** @param {Stage} stage @param {Story} story */
export function tellWhy(stage, { position, mistake, onBack, buttons }) {
  const { move, chain, better, played_line: played } = mistake;
  const after = positionAfter(position, mistake);

  function why() {
    stage.takeOver();
    const [made] = played.steps;
    const flight = made && stage.position === position && flightOf(position, made);
    stage.show(after, { ...flight, ...marksOf(mistake) });
    stage.tell(() => ({
      phase: "why",
      heading: headline(mistake),
      text: whyInWords(mistake),
      tone: "bad",
      focus: "button",
      buttons: [
        backButton(onBack),
        chain.length > 0 &&
          knotButton(() => walkKnot(stage, { position: after, chain, onEnd: why })),
        played.steps.length > 1 && watchButton(() => watch("played", why)),
        nextButton(instead, t("story.instead")),
      ],
    }));
  }

  function instead() {
    stage.takeOver();
    const pointed = better.move ? { advised: better.move } : { mistaken: move };
    stage.show(position, { pointed, lit: better.move ? [] : markedIn(betterInWords(mistake)) });
    stage.tell(() => ({
      phase: "better",
      heading: t("story.better"),
      text: `${betterInWords(mistake)} ${gain(mistake)}`.trim(),
      tone: "good",
      focus: "button",
      buttons: [
        backButton(why),
        mistake.better_line.steps.length > 0 && watchButton(() => watch("better", instead)),
        ...buttons(),
      ],
    }));
  }

  /** @param {"played" | "better"} which @param {() => unknown} onEnd */
  function watch(which, onEnd) {
    const other = which === "played" ? "better" : "played";
    const compare = () => watch(other, onEnd);
    playLine(stage, {
      position,
      line: mistake[`${which}_line`],
      heading: () => t(`story.line.${which}`),
      isMistaken: which === "played",
      buttons: () => [
        { label: t("story.compare"), icon: picture("compare"), run: compare },
        doneButton(onEnd),
      ],
    });
  }

  why();
}

/** What the better line comes to. @param {MistakeView} mistake */
function gain({ better_line: { steps }, cards }) {
  const end = steps.at(-1)?.position;
  if (end && homeCount(end) === DECK.length) return t("story.clears");
  return end && cards ? t("story.reaches", { count: homeCount(end) }) : "";
}

/** @param {() => unknown} run @returns {Button} */
const watchButton = (run) => ({ label: t("story.watch"), icon: picture("play"), run });
