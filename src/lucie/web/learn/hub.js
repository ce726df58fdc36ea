/** Learn: the lessons with their marks, and the puzzles. */

import { lineIcon } from "../art/icons.js";
import { el, fill } from "../browser/dom.js";
import { patiently, whileOpen } from "../coach/patience.js";
import { closeDialogs } from "../game/detours.js";
import { say, t } from "../messages.js";
import * as session from "../session.js";
import { actions, button, exitButton, openDialog, PRIMARY } from "../widgets/dialog.js";
import { attempt, outcome } from "../widgets/forms.js";
import { lessonsDone, loadCourse } from "./lessons/course.js";
import { EASY_DEAL, openLesson } from "./lessons/lesson.js";
import { nextOpening, THEMES } from "./puzzles/choices.js";
import { linkInAddress, openPuzzles } from "./puzzles/puzzle.js";
import { puzzleSection, readStanding } from "./puzzles/section.js";

/** @import {PuzzleOpening} from "../types.js" */

const TICK = "m6 12.5 4.5 4.5L18 8";

/** @param {string} [id] without it, the first that is not done @param {number} [at] which of its tasks */
export async function takeLesson(id, at = 0) {
  const course = await loadCourse();
  const chosen = id ?? nextAfter(Object.keys(course), await lessonsDone());
  if (!chosen) return showHub();
  return openLesson(course, chosen, at, backToHub, puzzlesOn);
}

/** @param {string} [trouble] */
const backToHub = (trouble) => showHub(trouble).catch(session.report);

/** @param {PuzzleOpening} opening */
const takePuzzles = (opening) => openPuzzles(opening, backToHub).catch(session.report);

export function followPuzzleLink() {
  closeDialogs();
  return takePuzzles({ how: "link", link: linkInAddress() });
}

/** What opens the puzzles of a lesson, if it has any. @param {string} id */
function puzzlesOn(id) {
  const theme = THEMES.find((each) => each === id);
  return theme && (() => takePuzzles(nextOpening(theme)));
}

/** @param {string | undefined} id @param {number} number of the task, from 1 */
export async function followLink(id, number) {
  const course = await loadCourse();
  closeDialogs();
  if (id && Object.hasOwn(course, id))
    return takeLesson(id, course[id][number - 1] ? number - 1 : 0);
  session.forgetAddress();
  return showHub(id ? t("learn.no-lesson") : undefined);
}

/** @param {string[]} ids @param {string[]} done */
const nextAfter = (ids, done) => ids.find((id) => !done.includes(id));

/** @param {string} [trouble] with the link that led here */
export async function showHub(trouble) {
  const close = () => dialog.close();
  const [course, done, standing] = await Promise.all([loadCourse(), lessonsDone(), readStanding()]);
  const ids = Object.keys(course);
  const next = nextAfter(ids, done);
  const tiles = ids.map((id, at) => el("li", {}, tile(id, at, done.includes(id), id === next)));
  const dialog = openDialog(
    t("offer.menu"),
    [
      trouble && el("p", { class: "outcome error", role: "alert" }, trouble),
      el("h3", {}, t("learn.lessons")),
      el("ol", { class: "lessons" }, tiles),
      next ? el("p", { class: "aside" }, t("learn.about")) : easyDeal(close),
      puzzleSection(standing, takePuzzles),
    ],
    "learn",
  );
}

/** @param {string} id @param {number} at @param {boolean} isDone @param {boolean} isNext */
function tile(id, at, isDone, isNext) {
  const attributes = {
    class: `lesson${isDone ? " done" : ""}`,
    "aria-current": isNext && "step",
    autofocus: isNext,
  };
  return fill(
    exitButton("", () => takeLesson(id).catch(session.report), attributes),
    el("span", { class: "number", "aria-hidden": "true" }, isDone ? lineIcon(TICK) : at + 1),
    el("span", {}, t(`lesson.${id}.title`)),
    isDone && el("span", { class: "unseen" }, `, ${t("learn.done")}`),
  );
}

/** @param {() => void} close */
function easyDeal(close) {
  const result = outcome();
  const deal = async () => {
    fill(result, t("deals.finding"));
    const signal = whileOpen(result);
    const open = () => session.open(EASY_DEAL, signal);
    await patiently(open, signal, (reason) => fill(result, say(reason)));
    close();
  };
  const begin = () => result.matches(":empty, .error") && attempt(result, deal);
  return [actions(button(t("learn.easy"), begin, PRIMARY)), result];
}
