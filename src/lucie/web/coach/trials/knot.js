/** A knot, told link by link. */

import { t } from "../../messages.js";
import { backButton, nextButton } from "./controls.js";
import { inChips } from "./stage.js";

/** @import {LinkView, Position} from "../../types.js" */
/** @import {Button} from "./panel.js" */
/** @import {Stage} from "./stage.js" */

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
