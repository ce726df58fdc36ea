/** A player's daily deals of one game, and a day's result in one line. */

import { get } from "../../api.js";
import { el, fill, phrases } from "../../browser/dom.js";
import { today } from "../../clock.js";
import { t } from "../../messages.js";
import { button } from "../../widgets/dialog.js";
import { copy, outcome } from "../../widgets/forms.js";

/** @import {DayView, View} from "../../types.js" */

/** @param {string} game */
export const readDaily = (game) => get(`/daily/${game}?today=${today()}`);

/** A day's result, with a button that copies it. @param {string} game @param {DayView} day @param {number} streak */
export function resultLine(game, day, streak) {
  const line = [
    t("daily.line", { game, date: day.date }),
    t(`daily.${day.result}`, { score: day.score }),
    t("result.moves", { count: day.moves }),
    day.assisted && t("daily.assisted"),
    streak > 1 && day.result === "won" && day.date === today() && t("daily.run", { count: streak }),
  ];
  const text = line.filter(Boolean).join(" · ");
  const result = outcome();
  return el(
    "div",
    { class: "daily-line" },
    el("p", { "data-testid": "daily-line" }, phrases(text)),
    button(t("daily.copy"), () => copy(text, result)),
    result,
  );
}

/** @param {View} view */
export function dailyResult(view) {
  if (view.how !== "daily" || !view.date) return null;
  const { id: table, date, assisted, score, move_count: moves } = view;
  const result = view.status === "won" ? "won" : "lost";
  /** @type {DayView} */
  const day = { table, date, result, assisted, score, moves };
  const place = el("div", {}, resultLine(view.game, day, 0));
  // The line is complete without its streak, so a failure to read that is passed over.
  readDaily(view.game).then(
    ({ streak }) => streak > 1 && fill(place, resultLine(view.game, day, streak)),
    () => {},
  );
  return place;
}
