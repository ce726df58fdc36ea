/** The coach's share of the page. What most visits never open is loaded when asked for. */

import { previewing, shownView } from "../game/driver.js";
import { hooks } from "../game/hooks.js";
import { t } from "../messages.js";
import * as real from "../real-cards/index.js";
import { installMarks, pointedOut } from "../table/arrows.js";
import { onDemand } from "../widgets/on-demand.js";
import * as advice from "./advice.js";
import { aidsAreOn, installAids, showKey, toggleAids } from "./aids.js";
import { dailyResult, waysToBegin } from "./deals/deals.js";
import { picture } from "./parts.js";

/** @import {MenuItem} from "../game/hooks.js" */
/** @import {Picture} from "./parts.js" */

/** @param {Picture} name @param {() => unknown} run @param {Partial<MenuItem>} [more] @returns {MenuItem} */
const item = (name, run, more) => ({
  label: () => t(`coach.menu.${name}`),
  about: () => t(`coach.menu.${name}.about`),
  icon: () => picture(name),
  run,
  ...more,
});

export function installCoach() {
  installMarks();
  installAids();
  advice.installAdvice();
  let leaveReview = () => false;
  hooks.hint = advice.giveHint;
  hooks.advised = pointedOut;
  hooks.escape = () => leaveReview() || advice.dismiss();
  hooks.review = (id) =>
    onDemand(
      () => Promise.all([import("./review/replay.js"), import("./review/review.js")]),
      ([replay, review]) => {
        leaveReview = replay.leaveReplay;
        review.showReview(id);
      },
    );
  real.installRealCards();
  hooks.newGame.push(waysToBegin);
  hooks.result.push(dailyResult);
  const when = () => !shownView().ended && !advice.hasGivenWay();
  hooks.menu.push(
    item("odds", advice.toggleOdds, { when, pressed: advice.oddsAreOn }),
    item("play", advice.showMe, { when }),
    item("aids", toggleAids, { pressed: aidsAreOn }),
    item("key", showKey, { when: aidsAreOn }),
    item("type", real.enterTable),
    item("lead", real.lead, { when: () => when() && !previewing && real.isReal(shownView()) }),
    item("correct", real.correctRedeal, { when: () => !previewing && !!shownView().last_layout }),
  );
}
