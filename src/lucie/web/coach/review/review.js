/** The review of an ended game: the conclusion, the graph, the luck and the costliest moves. */

import { get, request } from "../../api.js";
import { el, fill, term } from "../../browser/dom.js";
import { language, percent, say, t } from "../../messages.js";
import * as session from "../../session.js";
import { actions, button, exitButton, openDialog, PRIMARY } from "../../widgets/dialog.js";
import { attempt, outcome } from "../../widgets/forms.js";
import { patiently, whileOpen } from "../patience.js";
import { hintInWords } from "../sentences.js";
import { graph } from "./graph.js";
import { moveAt, oddsAround, replay, retry } from "./replay.js";

/** @import {Game, PlayedView, ReviewView, View} from "../../types.js" */

/**
 * Positions are counted from the deal, and a move by the position that it is made in.
 * @typedef {ReviewView & {view: View, game: Game, played: PlayedView}} Review `view` is of its end
 */

/** @param {number} points */
const signed = (points) =>
  points.toLocaleString(language, { signDisplay: "exceptZero" }).replace("-", "−");

/** @param {string} id @param {Review} [earlier] what an earlier look at this review found */
export function showReview(id, earlier) {
  const verdict = el("p", { class: "verdict", role: "status" }, t("review.working"));
  const progress = el("progress", { "aria-label": t("review.working") });
  const [chart, details, refusal] = [el("div"), el("div"), outcome()];
  const parts = [el("div", {}, verdict, progress, chart), details, refusal];
  const dialog = openDialog(t("result.review"), parts, "review wide");
  const signal = whileOpen(verdict);
  let review = earlier;

  /** @param {number} at */
  function showOnTable(at) {
    dialog.close();
    if (review) replay(review, at, () => showReview(id, review));
  }

  /** @param {Review} found */
  function show(found) {
    fill(verdict, say(found.conclusion ?? { code: "review.working" }));
    progress.value = found.progress;
    progress.hidden = Boolean(found.conclusion);
    fill(chart, graph(found, showOnTable));
    if (!details.firstChild)
      details.append(actions(button(t("review.step"), () => showOnTable(0), PRIMARY)));
    if (!found.conclusion) return;
    details.prepend(...luck(found), ...costliest(found, showOnTable));
  }

  attempt(refusal, async () => {
    if (review) show(review);
    while (!review?.conclusion) {
      const body = { findings: review?.findings ?? "" };
      const ask = () => request("POST", `/tables/${id}/review`, body, { signal });
      const answer = await patiently(ask, signal, (reason) => fill(verdict, say(reason)));
      if (!answer) return;
      const view = review?.view ?? (await get(`/tables/${id}`));
      const [game, played] = [await session.gameOf(view.game), review?.played ?? answer.played];
      review = /** @type {Review} */ ({ ...answer, view, game, played });
      show(review);
    }
  }).finally(() => {
    progress.hidden = true;
    if (!review) verdict.hidden = true;
    if (id === session.view.id) session.refresh(); // a review closes the result
  });
}

/** @param {Review} review */
function luck({ ledger, played, odds }) {
  if (ledger.length < 3) return [];
  const rows = ledger.map(({ kind, points, redeal }, at) => {
    const isChange = at > 0 && at < ledger.length - 1;
    const figure = isChange ? signed(points) : percent(points / 100);
    const name = t(`review.ledger.${kind}`, { count: redeal });
    return term(name, figure, { class: kind });
  });
  const missed = played.winnable && odds.at(-1) !== 1;
  return [
    el("h3", {}, t("review.luck")),
    el("dl", { class: "sum ledger" }, rows),
    el("p", { class: "aside" }, t("review.points"), missed && ` ${t("review.other-line")}`),
  ];
}

/** @param {Review} review @param {(at: number) => unknown} showOnTable */
function costliest(review, showOnTable) {
  if (!review.mistakes.length) return [];
  const entries = review.mistakes.map(({ at, better }, index) =>
    el(
      "li",
      { "data-move": review.played.moves[at] },
      el("span", { class: "pin", "aria-hidden": "true" }, index + 1),
      el("p", {}, el("strong", {}, moveAt(review, at)), " ", oddsAround(review, at)),
      // Closed, so that trying again is a real question.
      el(
        "details",
        {},
        el("summary", {}, t("review.better")),
        el("p", { "data-move": better.move }, hintInWords(better)),
      ),
      actions(
        button(t("review.see"), () => showOnTable(at)),
        exitButton(t("review.retry"), () => retry(review, at)),
      ),
    ),
  );
  return [
    el("h3", {}, t("review.costliest", { count: entries.length })),
    el("ol", { class: "plain mistakes" }, entries),
  ];
}
