/** The lessons on the table: one task after another, and at their end an Easy deal. */

import { icon } from "../../art/icons.js";
import { byId } from "../../browser/dom.js";
import { picture } from "../../coach/buttons.js";
import { openStage } from "../../coach/trials/stage.js";
import { isOnDetour, placeLeft } from "../../game/detours.js";
import { t } from "../../messages.js";
import * as session from "../../session.js";
import { settingsArrived } from "../../settings.js";
import { markDone } from "./course.js";
import { startTask } from "./task.js";

/** @import {Button} from "../../coach/trials/panel.js" */
/** @import {Stage} from "../../coach/trials/stage.js" */
/** @import {Course} from "./course.js" */

export const TAUGHT = "lucie";
/** @type {import("../../types.js").Opening} */
export const EASY_DEAL = { how: "winnable", game: TAUGHT, grade: "easy" };

/** With no empty place among them, a newcomer cannot tell the foundations from fans. @param {boolean} isShown */
function captionHome(isShown) {
  const { classList, style } = byId("table");
  classList.toggle("captioned", isShown);
  style.setProperty("--caption", JSON.stringify(t("learn.home")));
}

/** @param {string} id @param {number} at */
const addressOf = (id, at) => `#learn/${id}/${at + 1}`;

/**
 * @param {Course} course
 * @param {string} id
 * @param {number} at which of its tasks, from 0
 * @param {() => unknown} showHub
 * @param {(id: string) => (() => unknown) | undefined} puzzlesOn
 * @returns {Promise<unknown>} rejects with a Refusal
 */
export async function openLesson(course, id, at, showHub, puzzlesOn) {
  const ids = Object.keys(course);
  const caption = () => captionHome(id === ids[0]);
  const [left, hash] = [placeLeft(), addressOf(id, at)];
  // A lesson that is chosen while it is on the table begins again.
  const place = left.hash === hash && !isOnDetour() ? left : { hash };
  const stage = await openStage({
    place,
    game: session.games[TAUGHT],
    label: () => t("learn.lesson", { number: ids.indexOf(id) + 1, lessons: ids.length }),
    onLeave() {
      stopCaptioning();
      captionHome(false);
    },
  });
  const stopCaptioning = settingsArrived.listen(caption);

  /** @param {string} nextId @param {number} nextAt @param {string[]} [moves] @returns {Promise<unknown>} */
  function turnTo(nextId, nextAt, moves) {
    [id, at] = [nextId, nextAt];
    const [tasks, number] = [course[id], at + 1];
    const isLast = number === tasks.length;
    const heading = () =>
      t("learn.task", { title: t(`lesson.${id}.title`), number, tasks: tasks.length });
    const solved = () =>
      isLast
        ? { heading: t("learn.finished"), buttons: endButtons() }
        : { buttons: [onward("trial.next", () => turnTo(id, number))] };
    /** @param {string[]} [made] */
    const onMoves = (made) => stage.remember({ hash: addressOf(id, at), moves: made });
    onMoves(moves);
    caption();
    stage.game = session.games[tasks[at].game ?? TAUGHT];
    const onSolved = () => isLast && markDone(id);
    const name = `${id}.${number}`;
    return startTask(stage, tasks[at], { name, heading, solved, onSolved, moves, onMoves });
  }

  /** @returns {Button[]} */
  function endButtons() {
    const next = ids[ids.indexOf(id) + 1];
    const all = { label: t("learn.all"), icon: icon("menu"), run: showHub };
    if (!next) return [all, onward("learn.easy", () => dealEasy(stage))];
    const play = { label: t("learn.play"), icon: icon("fan"), run: () => stage.leave() };
    const run = puzzlesOn(id);
    const puzzles = run ? [{ label: t("puzzle.title"), icon: picture("try"), run }] : [];
    return [all, play, ...puzzles, onward("learn.next-lesson", () => turnTo(next, 0))];
  }

  return turnTo(id, at, place.moves);
}

/** @param {string} label @param {() => unknown} run @returns {Button} */
const onward = (label, run) => ({ label: t(label), icon: picture("lead"), run, primary: true });

/** The deal ends the stage. @param {Stage} stage */
function dealEasy(stage) {
  const signal = stage.takeOver();
  return stage.ask(() => session.open(EASY_DEAL, signal), signal);
}
