/** All that the coach offers beside Hint, behind one button. */

import { hooks } from "../game/hooks.js";
import { t } from "../messages.js";
import * as session from "../session.js";
import { itemList } from "../widgets/items.js";
import { openLiveDialog } from "../widgets/live-dialog.js";
import { onDemand } from "../widgets/on-demand.js";
import * as advice from "./advice.js";
import { aidsAreOn, showKey, toggleAids } from "./aids.js";
import { menuItem } from "./buttons.js";

const when = () => !session.view.ended && !advice.hasGivenWay();

const askWhatIf = () =>
  onDemand(
    () => import("./asking/what-if.js"),
    (it) => it.askWhatIf(),
  );

const HELP = [
  menuItem("nudge", advice.giveNudge, { when }),
  menuItem("ask", askWhatIf, { when }),
  menuItem("play", advice.showMe, { when }),
  menuItem("odds", advice.toggleOdds, { when, pressed: advice.oddsAreOn }),
  menuItem("review", () => hooks.review(session.view.id), { when: () => session.view.closed }),
];

const AIDS = [
  menuItem("aids", toggleAids, { pressed: aidsAreOn }),
  menuItem("key", showKey, { when: aidsAreOn }),
];

export const showTools = () =>
  openLiveDialog(
    () => t("tool.coach"),
    () => [HELP, AIDS, hooks.coachTools].map((items) => itemList(items, "explained")),
  );
