/** Which puzzles the player wants next. */

import * as session from "../../session.js";
import { changeSettings, settings } from "../../settings.js";
import { TAUGHT } from "../lessons/lesson.js";

/** @import {PuzzleOpening} from "../../types.js" */

/** @typedef {NonNullable<PuzzleOpening["theme"]>} Theme */

/** @type {Theme[]} each is also a lesson */
export const THEMES = ["pins", "lower-card", "knots", "merci"];

export const chosenTheme = () => THEMES.find((theme) => theme === settings.page["puzzle-theme"]);

/** @param {string} theme empty for any */
export const chooseTheme = (theme) =>
  changeSettings({ page: { "puzzle-theme": theme } }).catch(session.report);

/** Of the game in play, if that has such puzzles. @param {Theme | null} [theme] @returns {PuzzleOpening} */
export function nextOpening(theme = chosenTheme()) {
  const game = session.game();
  const hasThem = game.has_odds && (game.merci || theme !== "merci");
  return { how: "next", game: hasThem ? game.named : TAUGHT, theme };
}
