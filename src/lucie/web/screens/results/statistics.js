/** The player's own figures for one game: of all its lists together, or of one. */

import { get } from "../../api.js";
import { drawing, el } from "../../browser/dom.js";
import { shownView } from "../../game/driver.js";
import { duration, language, t, winRate } from "../../messages.js";
import * as session from "../../session.js";
import { settings } from "../../settings.js";
import { openLiveDialog } from "../../widgets/live-dialog.js";
import { filtered } from "./filters.js";

/** @import {TallyView} from "../../types.js" */

const FEWEST_BARS = 20; // so that a first game is a bar, not a wall

/** @param {TallyView} tally */
function figures(tally) {
  const number = (/** @type {number} */ value) =>
    value.toLocaleString(language, { maximumFractionDigits: 1 });
  const times = {
    time: duration(tally.elapsed_ms),
    "mean-time": duration(tally.elapsed_ms / tally.played),
  };
  const shown = {
    played: number(tally.played),
    won: number(tally.won),
    streak: number(tally.streak),
    longest: number(tally.longest_streak),
    best: number(tally.best ?? 0),
    mean: number(tally.mean_score ?? 0),
    ...(settings.page.clock === "off" ? {} : times),
  };
  const cells = Object.entries(shown).map(([name, value]) =>
    el(
      "div",
      {},
      el("dt", {}, t(`stats.${name}`)),
      el("dd", { "data-testid": `stats-${name}` }, value),
    ),
  );
  return el("dl", { class: "figures" }, cells);
}

/** @param {string} viewBox @param {string} markup @param {string} [className] */
function stretched(viewBox, markup, className) {
  const svg = drawing(viewBox, markup, className);
  svg.setAttribute("preserveAspectRatio", "none");
  return svg;
}

/** @param {string} label @param {number} rate */
const rateBar = (label, rate) =>
  el(
    "p",
    { class: "rate" },
    el("span", {}, label),
    stretched("0 0 1 1", `<rect width="${rate}" height="1"/>`),
    el("span", {}, winRate(rate)),
  );

/** @param {number[]} scores @param {number} top */
function chart(scores, top) {
  const bars = scores.map(
    (score, at) =>
      `<rect class="${score >= 52 ? "won" : "lost"}" x="${at + 0.12}" y="${top - score}" width=".76" height="${score}"/>`,
  );
  const svg = stretched(
    `0 0 ${Math.max(scores.length, FEWEST_BARS)} ${top}`,
    bars.join(""),
    "chart",
  );
  return el(
    "div",
    { role: "img", "aria-label": t("stats.chart", { scores: scores.join(", ") }) },
    svg,
  );
}

export function showStatistics() {
  const chosen = { game: shownView().game, list: "all" };
  const content = () =>
    filtered(chosen, async ({ game, list = "" }) => {
      const { lists, all, best_play_rate } = await get(`/statistics/${game}`);
      const tally = lists[list] ?? all;
      if (!tally?.played) return [el("p", { class: "lead" }, t("stats.empty"))];
      const top = (await session.gameOf(game)).top_score;
      return [
        figures(tally),
        el("h3", {}, t("stats.rate")),
        rateBar(t("stats.you"), tally.rate ?? 0),
        best_play_rate !== null && rateBar(t("stats.best-play"), best_play_rate),
        el("h3", {}, t("stats.recent")),
        chart(tally.recent, top),
        el("p", { class: "aside" }, t("stats.scale", { top })),
      ];
    });
  openLiveDialog(() => t("menu.statistics"), content, "wide");
}
