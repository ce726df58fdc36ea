/** The Hall of Fame. */

import { get } from "../../api.js";
import { icon } from "../../art/icons.js";
import { el } from "../../browser/dom.js";
import { day, t } from "../../messages.js";
import { filtered, LISTS, nothing } from "./filters.js";

/** @import {HallEntry} from "../../types.js" */
/** @import {Chosen} from "./filters.js" */

const COLUMNS = ["place", "name", "score"];
/** Until a list is chosen, the first of these that has an entry is shown. */
const SOUGHT = ["first_tries", "practice", "assisted"];

/** @param {Chosen} chosen @param {string} own the table whose entry stands out */
export function hall(chosen, own) {
  /** @param {HallEntry} entry */
  const row = ({ place, name, score, moves, closed_at, table }) => {
    const about = `${t("result.moves", { count: moves })} · ${day(closed_at)}`;
    return el(
      "tr",
      { "aria-current": table === own && "true" },
      el("td", {}, el("span", { class: "place" }, place)),
      el("td", {}, el("bdi", {}, name), el("span", { class: "aside" }, about)),
      el("td", {}, score),
    );
  };
  return filtered(chosen, LISTS, async (asked) => {
    for (const list of asked.list ? [asked.list] : SOUGHT) {
      const { entries } = await get(`/hall/${asked.game}?list=${list}`);
      if (!entries.length) continue;
      asked.list = list;
      const heads = COLUMNS.map((name) => el("th", { scope: "col" }, t(`hall.${name}`)));
      const head = el("thead", { class: "unseen" }, el("tr", {}, heads));
      return [el("table", { class: "scores" }, head, el("tbody", {}, entries.map(row)))];
    }
    asked.list ||= SOUGHT[0];
    return [nothing(icon("cup"), t("hall.empty"))];
  });
}
