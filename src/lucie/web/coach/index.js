/** The coach's share of the page. What most visits never open is loaded when asked for. */

import { shownView } from "../game/driver.js";
import { hooks } from "../game/hooks.js";
import { onDemand } from "../widgets/on-demand.js";
import * as advice from "./advice.js";
import { aidsAreOn, installAids, showKey, toggleAids } from "./aids.js";
import { menuItem } from "./buttons.js";
import { dailyResult } from "./deals/daily.js";
import { waysToBegin } from "./deals/deals.js";

export function installCoach() {
  installAids();
  advice.installAdvice();
  let leaveReview = () => false;
  hooks.hint = advice.giveHint;
  hooks.escape = () => leaveReview() || advice.dismiss();
  hooks.review = (id) =>
    onDemand(
      () => Promise.all([import("./review/replay.js"), import("./review/review.js")]),
      ([replay, review]) => {
        leaveReview = replay.leaveReplay;
        review.showReview(id);
      },
    );
  hooks.newGame.push(waysToBegin);
  hooks.result.push(dailyResult);
  const when = () => !shownView().ended && !advice.hasGivenWay();
  hooks.menu.push(
    menuItem("odds", advice.toggleOdds, { when, pressed: advice.oddsAreOn }),
    menuItem("play", advice.showMe, { when }),
    menuItem("aids", toggleAids, { pressed: aidsAreOn }),
    menuItem("key", showKey, { when: aidsAreOn }),
  );
}
