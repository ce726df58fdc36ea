/** Everything that the table itself does not show. */

import { icon } from "../art/icons.js";
import { daily, isWaiting } from "../game/daily.js";
import { borrowedFor, shownView, table } from "../game/driver.js";
import { hooks } from "../game/hooks.js";
import { namedIn } from "../game/ids.js";
import { has, t } from "../messages.js";
import { openHelp } from "../screens/guides.js";
import { openCalendar, openProgress, openShare } from "../screens/index.js";
import { showSettings } from "../screens/preferences.js";
import * as session from "../session.js";
import { itemList } from "../widgets/items.js";
import { openLiveDialog } from "../widgets/live-dialog.js";
import { backToLastGame, lastGame } from "./last-game.js";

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

function aboutDaily() {
  if (isWaiting()) return t("menu.daily.waiting");
  return daily?.streak ? t("daily.run", { count: daily.streak }) : t("menu.daily.about");
}

const ONWARDS = [
  {
    ...item("daily", "calendar", () => openCalendar(namedIn(table.scene.game.id))),
    about: aboutDaily,
  },
  item("progress", "chart", () => openProgress(shownView())),
  item("help", "help", () => openHelp(shownView().game)),
  item("settings", "sliders", showSettings),
];

const THIS_GAME = [
  item(
    "finish",
    "flag",
    () => session.act({ action: "finish" }),
    () => !borrowedFor && !session.view.ended,
  ),
  item("share", "share", () => openShare(shownView())),
  item("back", "undo", backToLastGame, () => Boolean(lastGame()) && !borrowedFor),
];

export const showMenu = () =>
  openLiveDialog(
    () => t("menu.title"),
    () => [itemList([...hooks.menu, ...ONWARDS]), itemList(THIS_GAME)],
    "narrow",
  );
