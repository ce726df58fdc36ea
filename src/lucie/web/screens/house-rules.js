/** The House rules panel: what the game on the table allows, and a game with what is chosen. */

import { el } from "../browser/dom.js";
import { idWith, remember, remembered } from "../game/chosen-rules.js";
import { shownView } from "../game/driver.js";
import { hasHouseRules } from "../game/ids.js";
import { t } from "../messages.js";
import * as session from "../session.js";
import { actions, button, PRIMARY } from "../widgets/dialog.js";
import { attempt, choice, outcome } from "../widgets/forms.js";
import { openLiveDialog } from "../widgets/live-dialog.js";
import { notify } from "../widgets/notices.js";

/** Those that players change most come first. */
const ORDER = ["redeals", "merci", "gather", "cells", "spaces", "build"];

/** @param {string} rule @param {string} value @param {string} usual */
function optionText(rule, value, usual) {
  const text = Number(value) ? value : t(`house.option.${rule}.${value}`);
  return value === usual ? t("house.usual", { text }) : text;
}

/** @param {string} id */
async function play(id) {
  const left = session.view;
  // Not "fresh", which would count as lost a game that was left running under these rules.
  await session.open({ how: "resume", game: id });
  if (session.view.ended && id !== left.game) await session.open({ how: "fresh", game: id });
  remember(id).catch(session.report);
  if (id !== left.game && left.last_move && !left.ended) notify({ code: "house.kept" });
}

export function showHouseRules() {
  const game = session.games[shownView().game];
  const usual = session.games[game.named];
  const rules = { ...game.rules };
  const refusal = outcome();
  /** @param {string} id */
  const begin = (id) => attempt(refusal, () => play(id).then(() => dialog.close()));
  const choices = () =>
    Object.entries(game.allowed_rules)
      .sort(([one], [other]) => ORDER.indexOf(one) - ORDER.indexOf(other))
      .map(([rule, values]) =>
        choice(
          t(`house.label.${rule}`),
          values.map((value) => [value, optionText(rule, value, usual.rules[rule])]),
          rules[rule],
          (value) => {
            rules[rule] = value;
          },
        ),
      );
  const isChanged = () => [game.id, remembered(usual.id)].some(hasHouseRules);
  const dialog = openLiveDialog(
    () => t("house.title", { game: usual.id }),
    () => [
      el("div", { class: "rules" }, choices()),
      "gather" in rules && el("p", { class: "aside" }, t("house.about-gather")),
      actions(
        button(t("house.play"), () => begin(idWith(usual, rules)), PRIMARY),
        isChanged() && button(t("house.reset"), () => begin(usual.id)),
      ),
      el("p", { class: "aside" }, t("house.about")),
    ],
    "house",
  );
  dialog.append(refusal);
}
