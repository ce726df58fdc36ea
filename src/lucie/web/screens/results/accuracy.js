/** Whether the player is improving: the trend of accuracy, and the commonest mistakes. */

import { get } from "../../api.js";
import { el, fill } from "../../browser/dom.js";
import { catchUp } from "../../game/assessing.js";
import { percent, t } from "../../messages.js";
import { sum } from "../../table/geometry/seats.js";
import { bar, stretched } from "./pictures.js";

/** @import {ProgressView, StatisticsView} from "../../types.js" */

const RECENT = 10; // games, which are enough to tell players apart
const FEWEST_TO_COMPARE = 3;
const STEADY = 0.03;
const KINDS_SHOWN = 3;
const AT_A_TIME = 5; // older games that are assessed between two drawings

/** @param {number[]} values */
const mean = (values) => sum(values) / values.length;

/** A dot for each game, and a line through the mean of the latest at each. @param {number[]} shares */
function chart(shares) {
  const lowest = Math.min(...shares) < 0.5 ? 0 : 0.5;
  const gaps = Math.max(shares.length, RECENT) - 1;
  /** @param {number} share @param {number} at */
  const point = (share, at) => `${(100 * at) / gaps} ${(100 * (1 - share)) / (1 - lowest)}`;
  const means = shares.map((_, at) => mean(shares.slice(Math.max(at + 1 - RECENT, 0), at + 1)));
  const markup = `<path class="guide" d="M0 0H100M0 100H100"/>
    <path class="dots" d="${shares.map((share, at) => `M${point(share, at)}h0`).join("")}"/>
    <path class="trend" d="M${means.map(point).join("L")}"/>`;
  const ticks = [1, lowest].map((share, at) => {
    const tick = el("span", {}, percent(share));
    tick.style.bottom = at ? "0" : "100%";
    return tick;
  });
  const label = t("stats.accuracy-chart", { shares: shares.map((it) => percent(it)).join(", ") });
  const attributes = { class: "chart", role: "img", "aria-label": label };
  return el("div", attributes, stretched("0 0 100 100", markup), ticks);
}

/** The latest games, beside as many before them. @param {number[]} shares */
function headline(shares) {
  const half = Math.min(Math.floor(shares.length / 2), RECENT);
  const count = half < FEWEST_TO_COMPARE ? shares.length : half;
  const [now, earlier] = [mean(shares.slice(-count)), shares.slice(-2 * count, -count)];
  const change = now - mean(earlier);
  const way = Math.abs(change) < STEADY ? "steady" : change > 0 ? "up" : "down";
  const trend = earlier.length > 0 && t(`stats.${way}`, { before: percent(mean(earlier)) });
  return el(
    "p",
    { class: "headline", "data-testid": "stats-accuracy" },
    el("strong", {}, percent(now)),
    " ",
    el("span", {}, t("stats.latest", { count }), " ", trend && el("b", { class: way }, trend)),
  );
}

/** @param {ProgressView} progress @param {string} whyNone */
function sections({ accuracy: shares, mistakes }, whyNone) {
  const kinds = Object.entries(mistakes).slice(0, KINDS_SHOWN);
  const bars = kinds.map(([kind, count]) =>
    bar(t(`kind.${kind}`), count / kinds[0][1], t("stats.times", { count })),
  );
  return [
    el("h3", {}, t("stats.accuracy")),
    ...(shares.length ? [headline(shares), chart(shares)] : []),
    el("p", { class: "aside" }, shares.length ? t("stats.accuracy-about") : whyNone),
    bars.length > 0 && el("h3", {}, t("stats.mistakes", { count: bars.length })),
    el("div", { class: "kinds", "data-testid": "stats-mistakes" }, bars),
  ];
}

/** What is known is shown at once, and older games are added as the coach gets to them. @param {StatisticsView} found @param {string} list */
export function accuracy({ game, progress, unassessed, lists }, list) {
  const whyNone = t(
    list === "all" && lists.assisted?.played ? "stats.helped-apart" : "stats.no-accuracy",
  );
  const place = el("div", {}, sections(progress[list], whyNone));
  const note = el("p", { class: "aside", role: "status" }, unassessed > 0 && t("stats.assessing"));
  const wanted = () => place.isConnected;
  async function addOlder() {
    // Counted here too, since a store that is full keeps none and would be asked for ever.
    for (let left = unassessed; left > 0 && wanted(); ) {
      const answer = await catchUp(game, wanted);
      left = Math.min(left - 1, answer?.unassessed ?? 0);
      if (left % AT_A_TIME) continue;
      const latest = await get(`/statistics/${game}`).catch(() => undefined);
      if (latest) fill(place, sections(latest.progress[list], whyNone));
    }
    fill(note);
  }
  setTimeout(addOlder); // once it is on the page
  return el("div", {}, place, note);
}
