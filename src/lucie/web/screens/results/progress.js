/** Your progress: the statistics, the history and the Hall of Fame, in one dialog. */

import { el, fill } from "../../browser/dom.js";
import { isFirstTry } from "../../game/kinds.js";
import { t } from "../../messages.js";
import { button } from "../../widgets/dialog.js";
import { openLiveDialog } from "../../widgets/live-dialog.js";
import { hall } from "./hall.js";
import { history } from "./history.js";
import { statistics } from "./statistics.js";

/** @import {View} from "../../types.js" */

const PARTS = /** @type {const} */ (["statistics", "history", "hall"]);

/** @param {View} view whose game is shown first @param {typeof PARTS[number]} shown */
export function showProgress(view, shown) {
  // Each part keeps its choices while the dialog is open.
  const chosen = {
    statistics: { game: view.game, list: "" },
    history: { game: "" },
    hall: { game: view.game, list: view.ended && !isFirstTry(view.list) ? view.list : "" },
  };
  const parts = {
    statistics: () => statistics(chosen.statistics),
    history: () => history(chosen.history),
    hall: () => hall(chosen.hall, view.id),
  };
  function content() {
    const place = el("div");
    const tabs = PARTS.map((name) => button(t(`menu.${name}`), () => show(name), { class: "" }));
    /** @param {typeof shown} name */
    function show(name) {
      if (shown === "statistics") chosen.hall.game = chosen.statistics.game;
      if (shown === "hall") chosen.statistics.game = chosen.hall.game;
      shown = name;
      for (const [at, tab] of tabs.entries())
        tab.setAttribute("aria-pressed", `${PARTS[at] === name}`);
      fill(place, parts[name]());
    }
    show(shown);
    return [el("div", { class: "tabs" }, tabs), place];
  }
  openLiveDialog(() => t("menu.progress"), content, "progress");
}
