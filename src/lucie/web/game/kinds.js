/** The two kinds of game: unaided first tries, which count, and the rest, which are marked. */

import { t } from "../messages.js";

/** @import {Game} from "../types.js" */

/** @param {string} list */
export const isFirstTry = (list) => list !== "practice" && list !== "assisted";

/** Why a game does not count, in a word; nothing if it does. @param {{list: string, how: string, pasted: boolean}} played */
export function markOf({ list, how, pasted }) {
  if (isFirstTry(list)) return "";
  if (pasted) return t("mark.pasted");
  if (list === "assisted") return t("mark.helped");
  return t(how === "restart" || how === "retry" ? "mark.replay" : "mark.practice");
}

/** How cards are built, as the catalog's keys name it. @param {Game} game */
export const building = (game) => `${game.either_way ? "either-way" : "down"}-${game.builds_on}`;
