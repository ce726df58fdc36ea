/** Winnable and daily deals: their place in New game, and the daily result. */

import { get } from "../../api.js";
import { el, fill, phrases } from "../../browser/dom.js";
import { hasHouseRules } from "../../game/chosen-rules.js";
import { say, t } from "../../messages.js";
import * as session from "../../session.js";
import { actions, attempt, button, copy, outcome } from "../../widgets/dialog.js";
import { onDemand } from "../../widgets/on-demand.js";
import { patiently, whileOpen } from "../parts.js";

/** @import {DayView, Opening, View} from "../../types.js" */

/** A local date as the server writes dates. @param {Date} date */
export const dateOf = (date) =>
  new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()))
    .toISOString()
    .slice(0, 10);

export const today = () => dateOf(new Date());

/** @param {string} game */
export const readDaily = (game) => get(`/daily/${game}?today=${today()}`);

/** @param {View} view the game on the table @param {() => void} close */
export function waysToBegin(view, close) {
  const game = session.games[view.game];
  const result = outcome();
  let busy = false;
  /** @param {Opening} how */
  const begin = (how) =>
    busy ||
    attempt(result, async () => {
      busy = true;
      if (how.how === "winnable") fill(result, t("deals.finding"));
      const signal = whileOpen(result);
      const open = () => session.open({ game: game.id, source: view.id, ...how }, signal);
      const opened = patiently(open, signal, (reason) => fill(result, say(reason)));
      await opened.finally(() => {
        busy = false;
      });
      close();
    });
  const grades = /** @type {const} */ (["easy", "medium", "hard"]).map((grade) =>
    button(t(`deals.${grade}`), () => begin({ how: "winnable", grade })),
  );
  const calendar = () => {
    close();
    onDemand(
      () => import("./calendar.js"),
      (it) => it.showCalendar(game.id),
    );
  };
  const daily = [
    button(t("daily.today"), () => begin({ how: "daily", date: today() })),
    button(t("daily.calendar"), calendar),
  ];
  const isUsual = !hasHouseRules(game.id);
  return el(
    "div",
    {},
    el("h3", {}, t("deals.title")),
    isUsual
      ? [actions(grades), actions(daily)]
      : actions(button(t("house.find-deal"), () => begin({ how: "winnable" }))),
    result,
    el("p", { class: "aside" }, t(game.shuffles ? "deals.about-shuffles" : "deals.about")),
    !isUsual && el("p", { class: "aside" }, t("house.no-daily")),
  );
}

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
