/** The ways into lessons and puzzles. All else in this folder but the introduction loads on demand. */

import { lineIcon } from "../art/icons.js";
import { shownView } from "../game/driver.js";
import { hooks } from "../game/hooks.js";
import { loadGuides } from "../languages.js";
import { t } from "../messages.js";
import * as session from "../session.js";
import { styled } from "../widgets/on-demand.js";

const CAP = "m2 9.5 10-5 10 5-10 5ZM6 11.5v5c3 3 9 3 12 0v-5M22 9.5V15";

/** @template Screen @param {() => Promise<Screen>} load @param {(screen: Screen) => unknown} show */
const withWords = (load, show) =>
  styled(new URL("learn.css", import.meta.url))(
    () => Promise.all([load(), loadGuides()]),
    ([screen]) => show(screen),
  );
const hub = () => import("./hub.js");

/** `#learn` is the hub, and `#learn/pins/2` a lesson's second task. `#puzzle/…` holds a puzzle. */
function followAddress() {
  const [place, id, task] = location.hash.split("/");
  if (place === "#learn") withWords(hub, (it) => it.followLink(id, Number(task)));
  if (place === "#puzzle") withWords(hub, (it) => it.followPuzzleLink());
}

export function installLearning() {
  hooks.lesson = (id) => withWords(hub, (it) => it.takeLesson(id));
  hooks.menu.push({
    label: () => t("offer.menu"),
    about: () => t("offer.menu.about"),
    icon: () => lineIcon(CAP),
    run: () => withWords(hub, (it) => it.showHub()),
  });
  hooks.coachTools.push({
    label: () => t("offer.lesson"),
    about: () => t("offer.lesson.about"),
    icon: () => lineIcon(CAP),
    run: () => hooks.lesson(),
    when: () => session.games[shownView().game].has_odds,
  });
  hooks.started.push(followAddress);
  addEventListener("hashchange", followAddress);
}
