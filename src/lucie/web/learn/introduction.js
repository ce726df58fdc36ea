/** What stands under the table the first time that a game is seen: an offer of a lesson, or three lines. */

import { el } from "../browser/dom.js";
import { hooks } from "../game/hooks.js";
import { hasHouseRules } from "../game/ids.js";
import { building } from "../game/kinds.js";
import { houseRulesOf, keysFrom, t } from "../messages.js";
import * as session from "../session.js";
import { changeSettings, settings } from "../settings.js";
import { miniFace, withChips } from "../widgets/chips.js";
import { button, PRIMARY } from "../widgets/dialog.js";
import { hidePanel, showPanel } from "../widgets/strip.js";

/** @import {Game, View} from "../types.js" */

const MOVES_SHOWN = 4; // the lines leave with this move

let movesMade = 0;

/** A key for each game, so that two tabs cannot overwrite each other. @param {Game} game */
const seenKey = ({ named }) => `seen-${named}`;

/** @param {View} view @param {View | undefined} before */
export function followIntroduction(view, before) {
  if (view.game !== before?.game) return introduce(session.game());
  const hasMoved = view.cursor > before.cursor;
  const isOver = view.ended || view.id !== before.id || view.last_move === "redeal";
  if (isOver || (hasMoved && ++movesMade >= MOVES_SHOWN)) hidePanel("intro");
  // To move a card is to choose the deal.
  else if (hasMoved && document.querySelector(".panel .offer")) showLines(session.game());
}

/** @param {Game} game */
function introduce(game) {
  hidePanel("intro");
  // A puzzle would hide it, and it is shown only once.
  if (settings.page[seenKey(game)] || location.hash.startsWith("#puzzle")) return;
  const taught = session.namedGames().filter((each) => each.has_odds);
  const isNewcomer = taught.includes(game) && !taught.some((each) => settings.page[seenKey(each)]);
  changeSettings({ page: { [seenKey(game)]: true } }).catch(() => {}); // at worst it is shown once more
  movesMade = 0;
  if (isNewcomer) showOffer(game);
  else showLines(game);
}

/** @param {Game} game */
function showOffer(game) {
  show(
    el(
      "div",
      { class: "offer", "data-testid": "offer" },
      el("p", {}, t("offer.question")),
      button(t("offer.learn"), () => hooks.lesson("home"), PRIMARY),
      button(t("offer.play"), () => showLines(game)),
    ),
  );
}

/** @param {Game} game */
function showLines(game) {
  const { id } = game;
  const texts = hasHouseRules(id)
    ? [
        t("house.intro.goal"),
        t(`house.intro.${building(game)}`),
        t("house.in-force", { rules: houseRulesOf(id) }),
      ]
    : keysFrom(`help.${id}.intro.`).map((key) => t(key));
  const lines = texts.map((text) => el("p", {}, withChips(text, miniFace)));
  show(el("div", { "data-testid": "intro" }, lines));
}

/** @param {Element} content */
const show = (content) => showPanel("intro", [content], () => hidePanel("intro"));
