/** The puzzles' part of the hub. */

import { get } from "../../api.js";
import { el } from "../../browser/dom.js";
import { t } from "../../messages.js";
import { actions, exitButton, PRIMARY } from "../../widgets/dialog.js";
import { choice } from "../../widgets/forms.js";
import { chooseTheme, chosenTheme, nextOpening, THEMES } from "./choices.js";
import { allTold } from "./progress.js";

/** @import {PuzzleOpening, PuzzlesView} from "../../types.js" */

export const readStanding = () => allTold().then(() => get("/puzzles"));

/** @param {PuzzlesView} standing @param {(opening: PuzzleOpening) => unknown} open */
export function puzzleSection(standing, open) {
  const { solved, first_tries, mistakes, unfinished, top_level } = standing;
  /** @type {number | undefined} */
  let level;
  /** @type {[string, string][]} */
  const themes = THEMES.map((theme) => [theme, t(`lesson.${theme}.title`)]);
  /** @type {[string, string][]} */
  const levels = Array.from({ length: top_level }, (_, at) => [
    `${at + 1}`,
    t(`puzzle.level.${at + 1}`),
  ]);
  const counts = solved ? t("puzzle.counts", { count: solved, first_tries }) : t("puzzle.about");
  const resume = () => open({ how: "link", link: unfinished });
  const begin = () => open({ ...nextOpening(), level });
  return el(
    "section",
    { "data-testid": "puzzles" },
    el("h3", {}, t("puzzle.title")),
    el("p", { class: "aside" }, counts),
    choice(t("puzzle.level"), levels, `${standing.level}`, (value) => {
      level = Number(value);
    }),
    choice(t("puzzle.theme"), [["", t("puzzle.any")], ...themes], chosenTheme() ?? "", chooseTheme),
    actions(
      mistakes > 0 &&
        exitButton(t("puzzle.mistakes", { count: mistakes }), () => open({ how: "mistake" })),
      unfinished && exitButton(t("puzzle.resume"), resume),
      exitButton(t("puzzle.new"), begin, PRIMARY),
    ),
  );
}
