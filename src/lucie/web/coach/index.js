/** The coach's share of the page. What most visits never open is loaded when asked for. */

import { borrower } from "../game/driver.js";
import { hooks } from "../game/hooks.js";
import { onDemand } from "../widgets/on-demand.js";
import * as advice from "./advice.js";
import { installAids } from "./aids.js";
import { waysToBegin } from "./deals/deals.js";
import { showTools } from "./tools.js";

export function installCoach() {
  installAids();
  advice.installAdvice();
  hooks.hint = advice.giveHint;
  hooks.coach = showTools;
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
}
