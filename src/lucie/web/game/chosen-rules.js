/** The house rules that the player has chosen. */

import { get } from "../api.js";
import * as session from "../session.js";
import { changeSettings, settings } from "../settings.js";
import { hasHouseRules, namedIn } from "./ids.js";

/** @import {Game} from "../types.js" */

/** @param {Game} usual @param {Record<string, string>} rules a value for each */
export function idWith(usual, rules) {
  const changed = Object.keys(rules).filter((rule) => rules[rule] !== usual.rules[rule]);
  return [usual.id, ...changed.sort().map((rule) => `${rule}=${rules[rule]}`)].join("+");
}

/** The id that this game is played under, by the player's last choice. @param {string} named */
export function remembered(named) {
  const id = settings.page[`rules-${named}`];
  // Settings can come from a file, or from a release with other rules.
  if (typeof id !== "string" || namedIn(id) !== named) return named;
  const { allowed_rules } = session.games[named];
  const pairs = id.split("+").map((rule) => rule.split("="));
  const allowed = Object.entries(allowed_rules);
  /** @param {string[]} pair */
  const isAllowed = ([rule, value]) =>
    allowed.some(([name, values]) => name === rule && values.includes(value));
  return pairs.slice(1).every(isAllowed) ? id : named;
}

/** A key for each game, so that two tabs cannot overwrite each other. @param {string} id */
export const remember = (id) => changeSettings({ page: { [`rules-${namedIn(id)}`]: id } });

/** The ids with house rules that the player has chosen, met on this visit, or played. */
export async function playedWithHouseRules() {
  // If the host is in trouble, the screen that asks says so by itself.
  const { games } = await get("/played").catch(() => ({ games: [] }));
  const chosen = session.namedGames().map(({ id }) => remembered(id));
  const all = [...games, ...chosen, ...Object.keys(session.games)];
  return [...new Set(all)].filter(hasHouseRules).sort();
}
