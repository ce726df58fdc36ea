/** Winnable deals: their place in New game. */

import { el, fill } from "../../browser/dom.js";
import { hasHouseRules } from "../../game/ids.js";
import { say, t } from "../../messages.js";
import * as session from "../../session.js";
import { actions, button } from "../../widgets/dialog.js";
import { attempt, outcome } from "../../widgets/forms.js";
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
      fill(result, t("deals.finding"));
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
  const isUsual = !hasHouseRules(game.id);
  return el(
    "div",
    {},
    el("h3", {}, t("deals.title")),
    isUsual
      ? actions(grades)
      : actions(button(t("house.find-deal"), () => begin({ how: "winnable" }))),
    result,
    el("p", { class: "aside" }, t(game.shuffles ? "deals.about-shuffles" : "deals.about")),
  );
}
