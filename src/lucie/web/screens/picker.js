/** The games to choose from: La Belle Lucie and Trefoil, then the rest by family. */

import { el } from "../browser/dom.js";
import { remembered } from "../game/chosen-rules.js";
import { shownView } from "../game/driver.js";
import { hasHouseRules, namedIn } from "../game/ids.js";
import { houseRulesOf, t, winRate } from "../messages.js";
import * as session from "../session.js";
import { exitButton } from "../widgets/dialog.js";
import { openLiveDialog } from "../widgets/live-dialog.js";
import { showHouseRules } from "./house-rules.js";
import { miniature } from "./miniature.js";

/** @import {Game} from "../types.js" */

const FIRST = ["lucie", "trefoil"];

/** @param {Game} game @param {() => void} close */
function entry(game, close) {
  const current = game.id === namedIn(shownView().game);
  // A link may have brought other rules, and picking the game on the table must not leave it.
  const id = current ? shownView().game : remembered(game.id);
  const onclick = () => {
    close();
    session.tryToOpen({ how: "resume", game: id });
  };
  const rate = game.best_play_rate;
  const about = hasHouseRules(id)
    ? [el("small", {}, t("house.in-force", { rules: houseRulesOf(id) }))]
    : [
        el("span", {}, t(`help.${game.id}.tagline`)),
        rate !== null &&
          el(
            "small",
            {},
            t(game.merci ? "picker.rate-merci" : "picker.rate", { rate: winRate(rate) }),
          ),
      ];
  return el(
    "button",
    {
      type: "button",
      class: "game",
      onclick,
      "aria-current": current && "true",
      autofocus: current,
    },
    miniature(game),
    el("span", {}, el("strong", {}, t(`game.${game.id}`)), about),
  );
}

export function showPicker() {
  const games = new Set([...FIRST.map((id) => session.games[id]), ...session.namedGames()]);
  const families = new Set([...games].map(({ family }) => family));
  const groups = () =>
    [...families].flatMap((family, place) => {
      const entries = [...games]
        .filter((game) => game.family === family)
        .map((game) => entry(game, () => dialog.close()));
      return [
        place > 0 && el("h3", {}, t(`picker.family.${family}`)),
        el("div", { class: "games" }, entries),
        place === 0 && el("p", { class: "aside" }, t("picker.merci")),
      ];
    });
  const dialog = openLiveDialog(() => t("picker.title"), groups, "wide");
  const rules = t("house.title", { game: namedIn(shownView().game) });
  dialog.append(el("div", { class: "foot" }, exitButton(rules, showHouseRules)));
}
