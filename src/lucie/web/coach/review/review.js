/** The review of an ended game: asking the coach for it, and its dialog. */

import { get, request } from "../../api.js";
import { el, fill } from "../../browser/dom.js";
import { beginDetour, closeDialogs } from "../../game/detours.js";
import { table } from "../../game/driver.js";
import { loadGuides } from "../../languages.js";
import { say, t } from "../../messages.js";
import * as session from "../../session.js";
import { actions, button, openDialog, PRIMARY } from "../../widgets/dialog.js";
import { attempt, outcome } from "../../widgets/forms.js";
import { stylesheet } from "../../widgets/on-demand.js";
import { patiently, whileOpen } from "../patience.js";
import { openStage } from "../trials/stage.js";
import { setMistake, tellMistake } from "./mistakes.js";
import { replay } from "./replay.js";
import { findings, graph, luck, verdict } from "./summary.js";

/** @import {Place} from "../../game/detours.js" */
/** @import {Review} from "./reviewed.js" */
/** @import {OnTable} from "./summary.js" */

/**
 * @param {string} id
 * @param {Review} [earlier] what an earlier look at this review found
 * @param {Place} [place] that was left by a reload, to go on to once the review is complete
 */
export async function showReview(id, earlier, place) {
  await Promise.all([loadGuides(), stylesheet(new URL("review.css", import.meta.url))]);
  if (place) closeDialogs();
  const status = el("div", { class: "verdict", role: "status" }, t("review.working"));
  const progress = el("progress", { "aria-label": t("review.working") });
  const [chart, details, refusal] = [el("div"), el("div"), outcome()];
  const parts = [el("div", {}, status, progress, chart), details, refusal];
  const dialog = openDialog(t("review.title"), parts, "review wide");
  const detour = beginDetour(() => dialog.close(), place ?? { review: id });
  dialog.addEventListener("close", detour.end);
  // Under what scrolls, so that a phone shows them at once.
  const ways = actions();
  dialog.querySelector(".body")?.after(ways);
  const signal = whileOpen(status);
  let review = earlier;

  /** @type {OnTable} */
  const onTable = (begin, at) =>
    attempt(refusal, async () => {
      if (!review) return;
      const { game, view, deals, played } = review;
      const label = () => {
        const count = played.positions[0].redeals - table.position.redeals + 1;
        return deals.length > 1 ? t("review.in-deal", { count }) : t("review.title");
      };
      const stage = await openStage({ game, view, label });
      dialog.close();
      begin({ review, stage, summary: () => showReview(id, review) }, at);
    });

  /** @param {Review} found */
  function show(found) {
    fill(status, verdict(found));
    progress.value = found.progress;
    progress.hidden = Boolean(found.conclusion);
    fill(chart, graph(found, onTable));
    if (!ways.firstChild) ways.append(button(t("review.step"), () => onTable(replay, 0)));
    if (!found.conclusion) return;
    fill(details, findings(found, onTable), luck(found, onTable));
    const tour = t("review.tour", { count: found.mistakes.length });
    if (found.mistakes.length) ways.append(button(tour, () => onTable(tellMistake, 0), PRIMARY));
  }

  /** @param {Review} found */
  function goOn({ mistakes }) {
    const { page, at = 0, moves } = place ?? {};
    if (page === "replay") onTable(replay, at);
    // A search that is short of time may find fewer mistakes than it did before.
    else if (page === "mistake" && mistakes[at]) onTable(tellMistake, at);
    else if (page && mistakes[at]) onTable((visit) => setMistake(visit, at, moves), at);
  }

  attempt(refusal, async () => {
    if (review) show(review);
    while (!review?.conclusion) {
      const body = { findings: review?.findings ?? "" };
      const ask = () => request("POST", `/tables/${id}/review`, body, { signal });
      const answer = await patiently(ask, signal, (reason) => fill(status, say(reason)));
      if (!answer) return;
      const view = review?.view ?? (await get(`/tables/${id}`));
      const [game, played] = [await session.gameOf(view.game), review?.played ?? answer.played];
      review = /** @type {Review} */ ({ ...answer, view, game, played });
      show(review);
    }
    goOn(review);
  }).finally(() => {
    progress.hidden = true;
    if (!review) status.hidden = true;
    if (id === session.view.id) session.refresh(); // a review closes the result
  });
}
