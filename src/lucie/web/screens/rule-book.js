/** A game's rules in sentences, from its declaration: the written help knows only the usual ones. */

import { building } from "../game/kinds.js";
import { t } from "../messages.js";

/** @import {Game} from "../types.js" */

/** @param {string} key @param {number} [count] */
const line = (key, count) => t(`house.book.${key}`, { count });

/** @param {Game} game */
function runs({ has_runs, cells, spaces }) {
  if (!has_runs) return line("one-card");
  if (spaces !== "any") return line("runs-cells");
  return line(cells ? "runs-both" : "runs-spaces");
}

/** @param {Game} game */
function redealing({ shuffles, ordered_redeal, gathers_from_top }) {
  if (ordered_redeal)
    return line(gathers_from_top ? "gather-top" : "gather-bottom", ordered_redeal);
  return shuffles ? line("shuffles", shuffles) : line("no-redeal");
}

/** @param {Game} game @returns {string[]} in which `[QH]` stands for a card */
export function rulesOf(game) {
  const { aces_home, cells, cells_dealt, pile_limit, shuffles, merci } = game;
  const isRedealt = shuffles || game.ordered_redeal;
  const rules = [
    [line("goal"), aces_home && line("aces", aces_home)],
    [line(`deal-${game.shape}`, game.piles), game.kings_sink && line("kings-sink")],
    [line(building(game)), pile_limit && line("limit", pile_limit)],
    [cells && line("cells", cells), cells_dealt && line("cells-dealt", cells_dealt)],
    [line(`spaces-${game.spaces === "none" && isRedealt ? "until-redeal" : game.spaces}`)],
    [runs(game)],
    [line(game.forced_home ? "forced-home" : "home")],
    [redealing(game)],
    [merci && line(shuffles ? "merci" : "merci-at-once")],
    [line("undo"), shuffles && line("undo-redeal"), merci && line("undo-merci")],
    [
      line("score"),
      shuffles && line("score-redeals"),
      merci && line("score-merci"),
      line("top-score", game.top_score),
    ],
  ];
  return rules.map((sentences) => sentences.filter(Boolean).join(" ")).filter(Boolean);
}
