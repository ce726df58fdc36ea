/** Winnable and daily deals: their place in New game. */

import { el, fill } from "../../browser/dom.js";
import { today } from "../../clock.js";
import { hasHouseRules } from "../../game/chosen-rules.js";
import { say, t } from "../../messages.js";
import * as session from "../../session.js";
import { actions, button, exitButton } from "../../widgets/dialog.js";
import { attempt, outcome } from "../../widgets/forms.js";
import { onDemand } from "../../widgets/on-demand.js";
import { patiently, whileOpen } from "../patience.js";

/** @import {Opening, View} from "../../types.js" */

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
  const calendar = () =>
    onDemand(
      () => import("./calendar.js"),
      (it) => it.showCalendar(game.id),
    );
  const daily = [
    button(t("daily.today"), () => begin({ how: "daily", date: today() })),
    exitButton(t("daily.calendar"), calendar),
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
