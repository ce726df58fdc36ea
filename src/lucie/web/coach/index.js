/** The coach's share of the page. What most visits never open is loaded when asked for. */

import { placeLeft } from "../game/detours.js";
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
  const reviews = () => import("./review/review.js");
  hooks.review = (id) => onDemand(reviews, (it) => it.showReview(id));
  hooks.started.push(() => {
    const place = placeLeft();
    const { review: id } = place;
    if (id) onDemand(reviews, (it) => it.showReview(id, undefined, place));
  });
  hooks.newGame.push(waysToBegin);
}
