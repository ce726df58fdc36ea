/** The player's own figures for one game. */

import { get } from "../../api.js";
import { icon } from "../../art/icons.js";
import { el, term } from "../../browser/dom.js";
import { DECK } from "../../cards.js";
import { duration, language, t, winRate } from "../../messages.js";
import * as session from "../../session.js";
import { settings } from "../../settings.js";
import { accuracy } from "./accuracy.js";
import { filtered, LISTS, nothing } from "./filters.js";
import { bar, stretched } from "./pictures.js";

/** @import {TallyView} from "../../types.js" */
/** @import {Chosen} from "./filters.js" */

const FEWEST_BARS = 12; // so that a first game is a bar, not a wall

/** @param {number | null} value */
const number = (value) => (value ?? 0).toLocaleString(language, { maximumFractionDigits: 1 });

/** @param {Record<string, string>} shown @param {string} className */
function figures(shown, className) {
  const terms = Object.entries(shown).map(([name, value]) =>
    term(t(`stats.${name}`), el("span", { "data-testid": `stats-${name}` }, value)),
  );
  return el("dl", { class: className }, terms);
}

/** @param {TallyView} tally */
function lesserFigures(tally) {
  const times = {
    time: duration(tally.elapsed_ms),
    "mean-time": duration(tally.elapsed_ms / tally.played),
  };
  return {
    mean: number(tally.mean_score),
    streak: number(tally.streak),
    longest: number(tally.longest_streak),
    ...(settings.page.clock === "off" ? {} : times),
  };
}

/** @param {number[]} scores */
function chart(scores) {
  const top = Math.max(DECK.length, ...scores);
  const width = Math.max(scores.length, FEWEST_BARS);
  const bars = scores.map(
    (score, at) =>
      `<rect class="${score >= DECK.length ? "won" : "lost"}" x="${at + 0.14}" y="${top - score}" width=".72" height="${score}"/>`,
  );
  const line = `<path class="guide" d="M0 ${top - DECK.length}H${width}"/>`;
  const tick = el("span", {}, t("stats.win"));
  tick.style.bottom = `${(100 * DECK.length) / top}%`;
  return el(
    "div",
    { class: "chart", role: "img", "aria-label": t("stats.chart", { scores: scores.join(", ") }) },
    stretched(`0 0 ${width} ${top}`, line + bars.join("")),
    tick,
  );
}

/** @param {Chosen} chosen */
export const statistics = (chosen) =>
  filtered(chosen, [...LISTS, "all"], async (asked) => {
    const found = await get(`/statistics/${asked.game}`);
    const { lists, all, first_tries, best_play_rate: best } = found;
    asked.list ||= first_tries.played || !all.played ? "first_tries" : "all";
    const tally = { ...lists, all, first_tries }[asked.list];
    if (!tally?.played) return [nothing(icon("chart"), t("stats.empty"))];
    const game = await session.gameOf(asked.game);
    const { played, won, rate } = tally;
    const top = asked.list === "first_tries" ? "best" : "highest"; // there is only one Best
    return [
      figures({ played: number(played), won: number(won), [top]: number(tally.best) }, "figures"),
      game.has_odds && accuracy(found, asked.list),
      el("h3", {}, t("stats.recent")),
      chart(tally.recent),
      el("h3", {}, t("stats.rate")),
      bar(t("stats.you"), rate ?? 0, winRate(rate ?? 0)),
      best !== null && bar(t("stats.best-play"), best, winRate(best)),
      figures(lesserFigures(tally), "lesser"),
    ];
  });
