/** The Hall of Fame. */

import { get } from "../../api.js";
import { el } from "../../browser/dom.js";
import { day, t } from "../../messages.js";
import { openDialog } from "../../widgets/dialog.js";
import { filtered } from "./filters.js";

/** @import {HallEntry, View} from "../../types.js" */

const COLUMNS = ["place", "name", "score", "moves", "date"];

/** @param {View} view its game and list are shown first, and its own entry stands out */
export function showHall(view) {
  /** @param {HallEntry} entry */
  const row = ({ place, name, score, moves, closed_at, table }) =>
    el(
      "tr",
      { "aria-current": table === view.id && "true" },
      [place, el("bdi", {}, name), score, moves, day(closed_at)].map((cell) => el("td", {}, cell)),
    );
  const content = filtered({ game: view.game, list: view.list }, async ({ game, list }) => {
    const { entries } = await get(`/hall/${game}?list=${list}`);
    if (!entries.length) return [el("p", { class: "lead" }, t("hall.empty"))];
    const heads = COLUMNS.map((name) => el("th", { scope: "col" }, t(`hall.${name}`)));
    return [
      el(
        "table",
        { class: "scores" },
        el("thead", {}, el("tr", {}, heads)),
        el("tbody", {}, entries.map(row)),
      ),
    ];
  });
  openDialog(t("menu.hall"), content, "wide");
}
