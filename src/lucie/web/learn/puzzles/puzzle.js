/** Puzzles on the table, one after another. */

import { Refusal, request } from "../../api.js";
import { icon } from "../../art/icons.js";
import { el, fill } from "../../browser/dom.js";
import { homeCount } from "../../cards.js";
import { picture } from "../../coach/buttons.js";
import { nextButton } from "../../coach/trials/controls.js";
import { startExercise } from "../../coach/trials/exercise.js";
import { inChips, openStage } from "../../coach/trials/stage.js";
import { moveInWords } from "../../game/speech.js";
import { home } from "../../host.js";
import { say, t } from "../../messages.js";
import * as session from "../../session.js";
import { marked } from "../../widgets/chips.js";
import { openDialog } from "../../widgets/dialog.js";
import { copyForm } from "../../widgets/forms.js";
import { nextOpening } from "./choices.js";
import { allTold, markAfter, tellHost } from "./progress.js";

/** @import {State} from "../../coach/trials/exercise.js" */
/** @import {Button, Page} from "../../coach/trials/panel.js" */
/** @import {Stage} from "../../coach/trials/stage.js" */
/** @import {Position, PuzzleOpening, PuzzlesView, PuzzleView, Reason} from "../../types.js" */

const PREFIX = "#puzzle/";
const REFUSED = 422;

/**
 * @param {PuzzleOpening} first
 * @param {(trouble?: string) => unknown} showHub
 * @returns {Promise<unknown>} rejects with a Refusal
 */
export async function openPuzzles(first, showHub) {
  /** @type {PuzzleView | undefined} */
  let shown;
  /** @type {Set<string>} a mistake that was just seen would be no test */
  const seen = new Set();
  const stage = await openStage({
    game: session.game(),
    label: () => labelOf(shown),
    place: { hash: first.link ? PREFIX + first.link : "" },
  });

  /** @param {PuzzleOpening} opening @returns {Promise<unknown>} */
  async function turnTo(opening) {
    const signal = stage.takeOver();
    const found = await stage.ask(() => fetched(stage, opening, signal), signal);
    if (!found) return signal.aborted || stage.leave();
    if ("code" in found || (opening.how === "mistake" && seen.has(found.link))) {
      stage.leave();
      return showHub("code" in found ? say(found) : undefined);
    }
    shown = found;
    seen.add(found.link);
    stage.remember({ hash: PREFIX + found.link });
    /** @param {PuzzlesView} standing */
    const next = ({ mistakes }) => {
      if (!(found.mistake && found.own)) return turnTo(nextOpening(first.theme));
      if (mistakes) return turnTo({ how: "mistake" });
      stage.leave();
      return showHub();
    };
    return setPuzzle(stage, found, next, () => showHub());
  }

  stage.tell(() => ({ heading: t("puzzle.title"), quiet: true }));
  return turnTo(first);
}

export const linkInAddress = () => location.hash.slice(PREFIX.length);

/** @param {PuzzleView | undefined} puzzle */
function labelOf(puzzle) {
  return puzzle?.level ? t("puzzle.label", { level: puzzle.level }) : t("puzzle.title");
}

/**
 * With its game put on the stage.
 * @param {Stage} stage @param {PuzzleOpening} opening @param {AbortSignal} signal
 * @returns {Promise<PuzzleView | Reason>} or why there is none
 */
async function fetched(stage, opening, signal) {
  await allTold(); // the level follows from it
  try {
    const puzzle = await request("POST", "/puzzles", opening, { signal });
    stage.game = await session.gameOf(puzzle.game);
    return puzzle;
  } catch (error) {
    if (error instanceof Refusal && error.status === REFUSED) return error.reason;
    throw error;
  }
}

/**
 * @param {Stage} stage
 * @param {PuzzleView} puzzle
 * @param {(standing: PuzzlesView) => unknown} next
 * @param {() => unknown} showHub
 */
function setPuzzle(stage, puzzle, next, showHub) {
  const { link, goal, mistake } = puzzle;
  let { mark, standing } = puzzle;
  let told = JSON.stringify({ link, moves: puzzle.moves, mark, solved: false });
  let isCounted = false;
  const news = el("p", { role: "status", "data-testid": "puzzle-news" });
  const drawNews = () => fill(news, isCounted && standingInWords(puzzle, mark, standing));

  /** @param {State} state */
  async function onChange(state) {
    mark = markAfter(mark, state);
    const now = { link, moves: state.moves, mark, solved: state.phase === "solved" };
    if (JSON.stringify(now) === told) return;
    told = JSON.stringify(now);
    standing = (await tellHost(now)) ?? standing;
    isCounted = now.solved && !puzzle.solved;
    drawNews();
  }

  /** @param {State} state @returns {Page} */
  function page({ phase, scene, moves, judgement }) {
    const share = { label: t("puzzle.share"), icon: icon("share"), run: () => showLink(link) };
    const onward = () => next(standing);
    if (phase === "solved") {
      const all = { label: t("puzzle.all"), icon: icon("menu"), run: showHub };
      const text = t(`puzzle.solved.${puzzle.solved ? "again" : mark}`);
      // Not in Skip's place: a late tap on that must not carry the player on.
      const last = { ...nextButton(onward, t("puzzle.next")), place: "next" };
      return { heading: t("puzzle.solved"), text, extra: drawNews(), buttons: [all, share, last] };
    }
    const buttons = [share, { label: t("puzzle.skip"), icon: picture("step"), run: onward }];
    const task = taskInWords(puzzle, scene.position);
    if (phase === "find") {
      const tip = puzzle.theme && !moves.length ? ` ${t(`puzzle.tip.${puzzle.theme}`)}` : "";
      return { heading: headingOf(puzzle), text: task + tip, buttons };
    }
    if (phase !== "kept" || !judgement) return { buttons };
    const putOff =
      mistake && t("review.put-off", { move: moveInWords(puzzle.position, mistake, marked) });
    return { text: putOff ? `${inChips(judgement.says)} ${putOff}` : task, buttons };
  }

  return startExercise(stage, {
    position: puzzle.position,
    autoHome: puzzle.auto_home,
    moves: puzzle.moves,
    tempting: mistake ?? undefined,
    isSolved: goal ? ({ scene }) => homeCount(scene.position) >= goal : undefined,
    page,
    onChange,
  });
}

/** @param {PuzzleView} puzzle */
function headingOf({ theme, own }) {
  if (theme) return t(`lesson.${theme}.title`);
  return t(own ? "puzzle.your-mistake" : "puzzle.a-mistake");
}

/** What is still to be done. @param {PuzzleView} puzzle @param {Position} now */
function taskInWords({ task, goal, position, mistake }, now) {
  if (mistake) return t(task.code, { move: moveInWords(position, mistake, marked) });
  if (task.code === "puzzle.task.merci" && !now.merci) return t("puzzle.task.clear");
  return t(task.code, { goal, count: (goal ?? 0) - homeCount(now) });
}

/** What has come of a puzzle that is solved. @param {PuzzleView} puzzle @param {PuzzleView["mark"]} mark @param {PuzzlesView} standing */
function standingInWords(puzzle, mark, { level, to_next_level, mistakes }) {
  if (!puzzle.own) return "";
  if (puzzle.mistake) {
    if (mark !== "clean") return t("puzzle.comes-back");
    return mistakes ? t("puzzle.mended", { count: mistakes }) : t("puzzle.all-mended");
  }
  if (level !== puzzle.level) {
    return t(level > (puzzle.level ?? 0) ? "puzzle.level-up" : "puzzle.level-down", { level });
  }
  return to_next_level ? t("puzzle.to-go", { count: to_next_level, level: level + 1 }) : "";
}

/** @param {string} link */
function showLink(link) {
  const value = new URL(home + PREFIX + link, location.href).href;
  const field = el("input", { readonly: true, value });
  openDialog(t("puzzle.share.title"), [copyForm(t("puzzle.link"), field, t("share.copy-link"))]);
}
