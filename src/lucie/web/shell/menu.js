/** Everything that the table itself does not show. */

import { icon } from "../art/icons.js";
import { borrowedFor, shownView } from "../game/driver.js";
import { hooks } from "../game/hooks.js";
import { has, t } from "../messages.js";
import { openHelp } from "../screens/guides.js";
import { showHouseRules } from "../screens/house-rules.js";
import { showPicker } from "../screens/picker.js";
import { showSettings } from "../screens/preferences.js";
import * as session from "../session.js";
import { itemList } from "../widgets/items.js";
import { openLiveDialog } from "../widgets/live-dialog.js";
import { onDemand } from "../widgets/on-demand.js";

/** @import {IconName} from "../art/icons.js" */
/** @import {MenuItem} from "../widgets/items.js" */

/** @param {string} name @param {IconName} picture @param {() => unknown} run @param {() => boolean} [when] @returns {MenuItem} */
const item = (name, picture, run, when) => ({
  label: () => t(`menu.${name}`),
  about: () => (has(`menu.${name}.about`) ? t(`menu.${name}.about`) : ""),
  icon: () => icon(picture),
  run,
  when,
});

const AT_THE_TABLE = [
  item(
    "finish",
    "flag",
    () => session.act({ action: "finish" }),
    () => !session.view.ended && !borrowedFor,
  ),
  item("share", "share", () =>
    onDemand(
      () => import("../screens/results/share.js"),
      (it) => it.showShare(shownView()),
    ),
  ),
  item(
    "kept",
    "undo",
    () => session.tryToOpen({ how: "resume", source: session.view.kept }),
    () => Boolean(session.view.kept) && !borrowedFor,
  ),
];

const ELSEWHERE = [
  item("games", "fan", showPicker),
  item("help", "help", () => openHelp(shownView().game)),
  item("house", "house", showHouseRules),
  item("hall", "cup", () =>
    onDemand(
      () => import("../screens/results/hall.js"),
      (it) => it.showHall(shownView()),
    ),
  ),
  item("statistics", "chart", () =>
    onDemand(
      () => import("../screens/results/statistics.js"),
      (it) => it.showStatistics(),
    ),
  ),
  item("history", "clock", () =>
    onDemand(
      () => import("../screens/results/history.js"),
      (it) => it.showHistory(),
    ),
  ),
  item("settings", "sliders", showSettings),
  item("data", "box", () =>
    onDemand(
      () => import("../screens/data.js"),
      (it) => it.showData(),
    ),
  ),
];

export const showMenu = () =>
  openLiveDialog(
    () => t("menu.title"),
    () => [itemList([...hooks.menu, ...AT_THE_TABLE], "explained"), itemList(ELSEWHERE)],
  );
