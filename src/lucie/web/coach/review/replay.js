/** Stepping through a reviewed game on the table. */

import { el } from "../../browser/dom.js";
import { DECK, homeCount } from "../../cards.js";
import { percent, t } from "../../messages.js";
import { withNames } from "../../widgets/chips.js";
import { picture } from "../buttons.js";
import { backButton, nextButton } from "../trials/controls.js";
import { inChips } from "../trials/stage.js";
import { tellMistake } from "./mistakes.js";
import { NOTICEABLE } from "./odds-graph.js";
import { moveAt, pilesDealt, playOnButton, summaryButton } from "./reviewed.js";

/** @import {Review, Visit} from "./reviewed.js" */

/** Never rounded to a certainty. @param {number} share */
function oddsInWords(share) {
  if (share < NOTICEABLE) return t("review.odds.faint");
  return share > 1 - NOTICEABLE ? t("review.odds.nearly-sure") : percent(share);
}

/** What a position allows. @param {Review} review @param {number} at */
function outlook({ odds, most_home, played }, at) {
  const [position, chance, count] = [played.positions[at], odds[at], most_home?.[at]];
  if (homeCount(position) === DECK.length) return t("coach.won");
  // With no odds, a deal that cannot be cleared is neither won nor lost while a shuffle is left.
  if (chance === null) return t(position.redeals ? "review.odds.open" : "review.odds.unknown");
  if (count === undefined) return t(chance ? "review.odds.winnable" : "review.odds.lost");
  if (count === DECK.length) return t("kept.win");
  if (!position.redeals) return t("review.allows.last", { count });
  return t("review.allows", { count, odds: oddsInWords(chance) });
}

/** @param {Visit} visit @param {number} start */
export function replay(visit, start) {
  const { review, stage } = visit;
  const { positions, moves } = review.played;
  const slider = el("input", {
    type: "range",
    max: moves.length,
    oninput: () => go(slider.valueAsNumber),
  });
  const ticks = review.mistakes.map(({ at }) => {
    const tick = el("span");
    tick.style.left = `${(100 * at) / moves.length}%`;
    return tick;
  });
  const extra = el("div", { class: "scrubber" }, el("div", {}, ticks), slider);

  /** @param {number} at */
  function go(at) {
    const index = review.mistakes.findIndex((each) => each.at === at);
    const mistake = review.mistakes[index];
    stage.remember({ review: review.view.id, page: "replay", at });
    stage.lay(positions[at], { pilesDealt: pilesDealt(review, at) });
    stage.show(positions[at], { pointed: { [mistake ? "mistaken" : "played"]: moves[at] } });
    stage.tell(() => {
      const [heading, text] = [
        moveAt(review, at),
        mistake ? inChips(mistake.loss) : outlook(review, at),
      ];
      slider.value = `${at}`;
      slider.setAttribute("aria-label", t("review.position"));
      slider.setAttribute("aria-valuetext", withNames(`${heading} ${text}`));
      const why = () => tellMistake(visit, index);
      return {
        phase: "replay",
        heading,
        text,
        extra,
        tone: mistake && "bad",
        quiet: slider.matches(":focus"), // it speaks for itself
        buttons: [
          backButton(at ? () => go(at - 1) : undefined),
          summaryButton(visit),
          { ...playOnButton(review, at), disabled: homeCount(positions[at]) === DECK.length },
          { label: t("story.why"), icon: picture("ask"), run: why, disabled: !mistake },
          nextButton(at < moves.length ? () => go(at + 1) : undefined),
        ],
      };
    });
  }

  stage.takeOver();
  go(Math.max(0, Math.min(start, moves.length)));
  slider.focus();
}
