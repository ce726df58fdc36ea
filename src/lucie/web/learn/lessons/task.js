/** One position of a lesson, as an exercise whose verdicts are data, so that it waits for no solver. */

import { readMove } from "../../cards.js";
import { startExercise } from "../../coach/trials/exercise.js";
import { moveInWords } from "../../game/speech.js";
import { t } from "../../messages.js";
import { marked, markedIn } from "../../widgets/chips.js";

/** @import {State} from "../../coach/trials/exercise.js" */
/** @import {Page} from "../../coach/trials/panel.js" */
/** @import {Marks, Stage} from "../../coach/trials/stage.js" */
/** @import {JudgementView, Position} from "../../types.js" */
/** @import {Knot, Task} from "./course.js" */

/**
 * @typedef {object} Frame what the lesson says around a task
 * @property {string} name such as `pins.2`
 * @property {() => string} heading
 * @property {() => Page} solved a heading and buttons
 * @property {() => unknown} onSolved
 * @property {string[]} [moves] made before a reload
 * @property {(moves: string[]) => unknown} onMoves told of those that stand
 */

/** @param {string} board */
const fansOf = (board) => board.split(" / ").map((fan) => fan.split(" "));

/** @param {string[][]} fans */
const countOf = (fans) => fans.flat().length;

/** @param {Task} task @param {string} move @param {string[]} played */
const trapOf = ({ traps = [] }, move, played) =>
  traps.find(({ moves, until = "" }) => moves.split(" ").includes(move) && !played.includes(until));

/** The trap that has just been fallen into. @param {Task} task @param {State} state */
const sprung = (task, { phase, judgement, moves }) =>
  phase === "lost" && judgement ? trapOf(task, judgement.move, moves) : undefined;

/** @param {Task} task @param {State} state */
const hintFor = (task, { scene, moves }) =>
  task.line.split(" ").find((move) => scene.moves.includes(move) && !trapOf(task, move, moves)) ??
  "";

/** @param {Task} task @param {State} state @returns {string} */
function answerTo(task, state) {
  const trap = sprung(task, state);
  if (!trap || !state.judgement) return "";
  const { card, to: host } = readMove(state.judgement.move);
  const [[, needs, blocker] = [], [, buried = trap.buried] = []] = trap.knot ?? [];
  const count = countOf(state.scene.position.piles);
  const details = { card, host, onto: trap.onto, buried, needs, blocker, count };
  return t(`lesson.trap.${trap.kind}`, details, marked);
}

/** @param {Knot} [knot] */
const chainOf = (knot = []) => knot.map(([card, needs, blocker]) => ({ card, needs, blocker }));

/** @param {Task} task @param {State} state @returns {Marks | undefined} */
function marksFor(task, state) {
  const trap = sprung(task, state);
  if (trap) {
    const named = markedIn(answerTo(task, state));
    const moved = readMove(state.judgement?.move ?? "").card ?? [];
    return { chain: chainOf(trap.knot), lit: named.length ? named.concat(moved) : [] };
  }
  if (task.points && state.phase === "find") return { pointed: { advised: hintFor(task, state) } };
}

/** @param {Task} task @param {Frame} frame @param {State} state @returns {Page} */
function pageFor(task, { name, heading, solved }, state) {
  if (state.phase === "solved") return { ...solved(), text: t(`lesson.${name}.done`) };
  if (state.phase === "lost") return { text: answerTo(task, state) };
  if (state.phase !== "hint") return { heading: heading(), text: t(`lesson.${name}.ask`) };
  const move = moveInWords(state.scene.position, hintFor(task, state), marked);
  return { text: t("learn.hint", { move }, marked) };
}

/** The exercise makes no shuffle, but a lesson knows how its own falls. @param {Stage} stage @param {Task} task @param {Position} before */
function showShuffle(stage, { shuffles = [] }, before) {
  const fans = shuffles.map(fansOf).find((each) => countOf(each) === countOf(before.piles)) ?? [];
  const piles = before.piles.map((_, at) => fans[at] ?? []);
  const position = { ...before, piles, redeals: before.redeals - 1 };
  stage.show(position, { motion: "shuffle", pilesDealt: fans.length });
}

/** @param {Stage} stage on which the task's game lies @param {Task} task @param {Frame} frame */
export function startTask(stage, task, frame) {
  const { board, redeals = 0, merci = false, goal } = task;
  return startExercise(stage, {
    position: { piles: fansOf(board), cells: [], foundations: [], redeals, merci },
    moves: frame.moves,
    judgesLast: true,
    judge: async (move, { moves }) =>
      /** @type {JudgementView} */ ({
        move,
        outcome: trapOf(task, move, moves) ? "loses" : "keeps",
      }),
    isSolved: ({ moves }) => moves.at(-1) === goal,
    hint: (state) => hintFor(task, state),
    marks: (state) => marksFor(task, state),
    page: (state) => pageFor(task, frame, state),
    onChange({ phase, judgement, scene, moves }) {
      frame.onMoves(moves);
      if (judgement?.move === "redeal") showShuffle(stage, task, scene.position);
      if (phase === "solved") frame.onSolved();
    },
  });
}
