/** What the review's dialog says: the verdict, the mistakes, and for those who ask, the luck. */

import { icon } from "../../art/icons.js";
import { el, term } from "../../browser/dom.js";
import { language, percent, say, t } from "../../messages.js";
import { withChips } from "../../widgets/chips.js";
import { actions, button } from "../../widgets/dialog.js";
import { inChips } from "../trials/stage.js";
import { headline, whyInWords } from "../trials/verdicts.js";
import { dealsGraph } from "./deals-graph.js";
import { setMistake, tellMistake } from "./mistakes.js";
import { oddsGraph } from "./odds-graph.js";
import { replay } from "./replay.js";
import { moveAt } from "./reviewed.js";

/** @import {AssessmentView, ReviewedMistake} from "../../types.js" */
/** @import {Review, Visit} from "./reviewed.js" */

/** @typedef {(show: (visit: Visit, at: number) => unknown, at: number) => unknown} OnTable */

/** @param {number} points */
const signed = (points) =>
  points.toLocaleString(language, { signDisplay: "exceptZero" }).replace("-", "−");

/** What happened, and whether it was the player or the cards. @param {Review} review */
export function verdict({ assessment, conclusion, mistakes, view }) {
  const first = assessment?.says ?? conclusion ?? { code: "review.working" };
  const isWon = view.status === "won";
  const isFaultless = conclusion && !mistakes.length && (isWon || first.code === "summary.perfect");
  return [
    el("p", { class: isFaultless ? "faultless" : "" }, isFaultless && icon("cup"), say(first)),
    assessment && conclusion && !isWon && el("p", { class: "aside" }, say(conclusion)),
  ];
}

/** @param {Review} review @param {OnTable} onTable */
export function graph(review, onTable) {
  const drawn = review.most_home ? dealsGraph : oddsGraph;
  return drawn(review, (at) => onTable(replay, at));
}

/** @param {Review} review @param {OnTable} onTable */
export function findings(review, onTable) {
  const { assessment, mistakes } = review;
  const list = mistakes.map((_, index) => entry(review, index, onTable));
  return [
    assessment && accuracy(assessment),
    list.length > 0 && el("h3", {}, t("review.mistakes", { count: list.length })),
    list.length > 0 && el("ol", { class: "plain mistakes" }, list),
  ];
}

/** @param {AssessmentView} assessment */
function accuracy({ accuracy: share, traps, mistakes }) {
  if (share === null) return null;
  const made = mistakes.length;
  // A game with few traps is marked more gently than their count would suggest.
  const isGentle = Math.round((1 - share) * traps * 100) < made * 100;
  const avoided = isGentle
    ? t("review.traps.few", { count: made })
    : t(made ? "review.traps.some" : "review.traps.none", { made, count: traps });
  const figure = el("b", {}, t("review.accuracy", { share }));
  return el("p", { class: "accuracy", "data-testid": "accuracy" }, figure, " ", avoided);
}

/** The one to learn from first. Cards count for themselves only in the last deal. @param {Review} review */
function costliest({ mistakes, played }) {
  /** @param {ReviewedMistake} mistake */
  const weight = ({ at, cost, cards }) =>
    100 * cost + (played.positions[at].redeals ? 0 : (cards ?? 0));
  return mistakes.toSorted((one, other) => weight(other) - weight(one))[0];
}

/** The better move is kept for the table, so that trying it is a real question. @param {Review} review @param {number} index @param {OnTable} onTable */
function entry(review, index, onTable) {
  const mistake = review.mistakes[index];
  const summary = el(
    "summary",
    {},
    el("span", { class: "pin", "aria-hidden": "true" }, index + 1),
    el("span", {}, el("b", {}, headline(mistake)), " ", withChips(moveAt(review, mistake.at))),
    icon("down"),
  );
  const details = el(
    "details",
    { name: "mistake", open: mistake === costliest(review) },
    summary,
    el("p", {}, withChips(whyInWords(mistake))),
    el("p", { class: "aside" }, withChips(inChips(mistake.loss))),
    actions(
      button(t("review.see"), () => onTable(tellMistake, index)),
      button(t("review.try"), () => onTable(setMistake, index)),
    ),
  );
  return el("li", { "data-move": mistake.move }, details);
}

/** @param {Review} review @param {OnTable} onTable */
export function luck(review, onTable) {
  const { ledger } = review;
  if (ledger.length < 3) return null;
  const rows = ledger.map(({ kind, points, redeal }, at) => {
    const isChange = at > 0 && at < ledger.length - 1;
    const figure = isChange ? signed(points) : percent(points / 100);
    return term(t(`review.ledger.${kind}`, { count: redeal }), figure, { class: kind });
  });
  return el(
    "details",
    { class: "luck" },
    el("summary", {}, el("b", {}, t("review.luck")), icon("down")),
    oddsGraph(review, (at) => onTable(replay, at)),
    el("dl", { class: "ledger" }, rows),
    el("p", { class: "aside" }, t("review.points")),
  );
}
