/** Each game's help, and the list of keys. */

import { el, term } from "../browser/dom.js";
import { shownView } from "../game/driver.js";
import { hasHouseRules } from "../game/ids.js";
import { houseRulesOf, keysFrom, t, winRate } from "../messages.js";
import * as session from "../session.js";
import { settings } from "../settings.js";
import { miniFace, withChips } from "../widgets/chips.js";
import { actions, button, exitButton, openDialog, PRIMARY } from "../widgets/dialog.js";
import { rulesOf } from "./rule-book.js";
import { tipsOf } from "./tips.js";

/** @import {Game} from "../types.js" */

const KEYS = "arrows act name undo redo redeal merci hint coach moves new escape list".split(" ");

/** @param {string} key */
const withCards = (key) => drawCards(t(key));

/** @param {string} text */
const drawCards = (text) => withChips(text, miniFace);

/** @param {string} game */
function chances(game) {
  const { best_play_rate: best, careful_play_rate: careful } = session.games[game];
  if (best === null || careful === null) return [];
  const rates = { best: winRate(best), careful: winRate(careful) };
  return [
    el("h3", {}, t("guide.chances")),
    el("p", { "data-testid": "chances" }, t("guide.rates", rates)),
    el("p", { class: "aside" }, t("guide.careful")),
  ];
}

/** The written page's history, tips and relatives may all be untrue of other rules. @param {Game} game */
function showHouseHelp(game) {
  openDialog(
    t("guide.title", { game: game.named }),
    [
      el("p", { class: "lead" }, t("house.in-force", { rules: houseRulesOf(game.id) })),
      el("h3", {}, t("guide.rules")),
      el(
        "ul",
        {},
        rulesOf(game).map((rule) => el("li", {}, drawCards(rule))),
      ),
      chances(game.id),
      game.shuffles > 0 && !game.has_odds && el("p", { class: "aside" }, t("house.no-odds")),
      el("p", { class: "aside" }, t("house.no-tips")),
      actions(
        exitButton(t("house.usual-help"), () => showHelp(game.named)),
        button(t("keys.title"), showKeys),
      ),
    ],
    "wide reading",
  );
}

/** @param {string} game */
export function showHelp(game) {
  if (hasHouseRules(game)) return showHouseHelp(session.games[game]);
  const under = (/** @type {string} */ topic) => keysFrom(`help.${game}.${topic}.`);
  const relatives = under("relative").map((key) => {
    const other = key.split(".").at(-1) ?? game;
    const link = exitButton(t(`game.${other}`), () => showHelp(other), { class: "link" });
    return el("li", {}, link, " ", withCards(key));
  });
  const history = el("p", { class: "lead" }, withCards(`help.${game}.history`));
  const tips = tipsOf(session.games[game]);
  // Where there are lessons, one idea matters more than any other.
  const lead = session.games[game].has_odds ? tips.shift() : undefined;
  const play = () => session.tryToOpen({ how: "resume", game });
  openDialog(
    t("guide.title", { game }),
    [
      lead ? [el("h3", {}, t("learn.main-idea")), lead] : history,
      el("h3", {}, t("guide.rules")),
      el(
        "ul",
        {},
        under("rules").map((key) => el("li", {}, withCards(key))),
      ),
      el("h3", {}, t("guide.strategy")),
      tips,
      settings.page.borders !== "off" && el("p", { class: "aside" }, t("learn.borders")),
      chances(game),
      el("h3", {}, t("guide.relatives")),
      lead && history,
      el("ul", { class: "plain" }, relatives),
      actions(
        game !== shownView().game && exitButton(t("guide.play", { game }), play, PRIMARY),
        button(t("keys.title"), showKeys),
      ),
    ],
    "wide reading",
  );
}

export function showKeys() {
  const rows = KEYS.map((name) => term(el("kbd", {}, t(`keys.${name}.key`)), t(`keys.${name}`)));
  openDialog(t("keys.title"), [el("dl", { class: "keys" }, rows)]);
}
