/** A knot, told link by link. */

import { t } from "../../messages.js";
import { picture } from "../buttons.js";
import { inChips } from "./stage.js";

/** @import {LinkView, Position} from "../../types.js" */
/** @import {Button} from "./panel.js" */
/** @import {Stage} from "./stage.js" */

/** @param {() => unknown} run @returns {Button} */
export const knotButton = (run) => ({ label: t("trial.knot"), icon: picture("knot"), run });

/** @param {(() => unknown) | undefined} run @returns {Button} */
export const backButton = (run) => ({
  label: t("trial.back"),
  icon: picture("earlier"),
  run: () => run?.(),
  shortcut: "ArrowLeft",
  disabled: !run,
});

/** @param {(() => unknown) | undefined} run @param {string} [label] @returns {Button} */
export const nextButton = (run, label = t("trial.next")) => ({
  label,
  icon: picture("later"),
  run: () => run?.(),
  shortcut: "ArrowRight",
  primary: true,
  disabled: !run,
});

/**
 * @param {Stage} stage
 * @param {object} knot
 * @param {Position} knot.position
 * @param {LinkView[]} knot.chain
 * @param {() => unknown} knot.onEnd is called by going on from the last link, or back from the first
 * @param {() => Button[]} [knot.buttons] between Back and Next
 */
export function walkKnot(stage, { position, chain, onEnd, buttons = () => [] }) {
  stage.takeOver();
  stage.show(position);

  /** @param {number} link */
  function go(link) {
    if (!chain[link]) return onEnd();
    const isLast = link === chain.length - 1;
    const alone = chain.every(({ card }) => card === chain[0].card);
    const moral = () => (isLast ? t(alone ? "trial.knot.alone" : "trial.knot.closed") : "");
    stage.mark({ chain, link });
    stage.tell(() => ({
      phase: "knot",
      heading: t("trial.knot.link", { link: link + 1, links: chain.length }),
      text: `${inChips(chain[link].why)} ${moral()}`.trim(),
      focus: link ? undefined : "button",
      buttons: [
        backButton(() => go(link - 1)),
        ...buttons(),
        nextButton(() => go(link + 1), t(isLast ? "trial.done" : "trial.next")),
      ],
    }));
  }

  go(0);
}
