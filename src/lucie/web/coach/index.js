/** The coach's share of the page. What most visits never open is loaded when asked for. */

import { borrower, shownView } from "../game/driver.js";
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
  hooks.hint = advice.giveHint;
  hooks.escape = () => {
    if (!borrower) return advice.dismiss();
    borrower.close();
    return true;
  };
  hooks.review = (id) =>
    onDemand(
      () => import("./review/review.js"),
      (it) => it.showReview(id),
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
