/** A line of play to watch: it plays by itself, or a move at a time in either direction. */

import { el } from "../../browser/dom.js";
import { carry } from "../../cards.js";
import { moveInWords } from "../../game/speech.js";
import { t } from "../../messages.js";
import { pace } from "../../settings.js";
import { sweepGap } from "../../table/board.js";
import { marked, withNames } from "../../widgets/chips.js";
import { picture } from "../buttons.js";
import { backButton } from "./controls.js";
import { inChips } from "./stage.js";

/** @import {LineStepView, LineView, Position} from "../../types.js" */
/** @import {Button} from "./panel.js" */
/** @import {Showing, Stage} from "./stage.js" */

const LOOKING_MS = 1300; // at each move's arrow, before it is made

/** How a step's cards get to their places. @param {Position} before @param {LineStepView} step @returns {Showing} */
export const flightOf = (before, { move, home }) =>
  move === "redeal" ? { motion: "recut" } : { step: { position: carry(before, move), home } };

/**
 * @param {Stage} stage
 * @param {object} watched
 * @param {Position} watched.position where the line starts
 * @param {LineView} watched.line
 * @param {() => string} watched.heading
 * @param {() => string} [watched.opening] said in place of the first move, which then waits for a press
 * @param {boolean} [watched.isMistaken] its first move is a mistake
 * @param {() => Button[]} [watched.buttons] two at most
 */
export function playLine(stage, watched) {
  const { position, line, heading, opening, isMistaken, buttons = () => [] } = watched;
  const { steps } = line;
  const positions = [position, ...steps.map((step) => step.position)];
  const signal = stage.takeOver();
  const slider = el("input", {
    type: "range",
    max: steps.length,
    oninput: () => stepTo(slider.valueAsNumber),
  });
  let [at, timer, playing] = [0, 0, !opening];
  signal.addEventListener("abort", () => clearTimeout(timer));

  function text() {
    if (at === steps.length) return `${(!at && opening?.()) || ""} ${inChips(line.end)}`.trim();
    if (!at && opening) return opening();
    const move = moveInWords(positions[at], steps[at].move, marked);
    return t("trial.line.move", { count: at + 1, moves: steps.length, move });
  }

  /** @param {number} wanted */
  function go(wanted) {
    const made = wanted === at + 1 ? steps[at] : undefined;
    const flight = made && flightOf(positions[at], made);
    at = wanted;
    const kind = isMistaken ? (at ? "played" : "mistaken") : "advised";
    stage.show(positions[at], { ...flight, pointed: { [kind]: steps[at]?.move } });
    const sent = made?.home.length ?? 0;
    carryOn(LOOKING_MS * Math.max(pace(), 0.7) + sent * sweepGap(sent) * pace());
  }

  /** @param {number} wait until the next move, if it is playing */
  function carryOn(wait) {
    clearTimeout(timer);
    playing &&= at < steps.length;
    if (playing) timer = setTimeout(playOn, wait);
    stage.tell(page);
  }

  function playOn() {
    if (document.hidden || document.querySelector("dialog[open]")) toggle();
    else go(at + 1);
  }

  function toggle() {
    playing = !playing;
    if (playing) go(at < steps.length ? at + 1 : 0);
    else carryOn(0);
  }

  /** @param {number} wanted */
  function stepTo(wanted) {
    playing = false;
    go(wanted);
  }

  function page() {
    const mode = playing ? "pause" : "play";
    slider.value = `${at}`;
    slider.setAttribute("aria-label", t("trial.line.place"));
    slider.setAttribute("aria-valuetext", withNames(text()));
    return {
      phase: at < steps.length ? "line" : "line-end",
      heading: heading(),
      text: text(),
      extra: steps.length > 1 && (at || !opening) ? slider : undefined,
      // Speech could not keep up with the moves, and a slider speaks for itself.
      quiet: (playing && at > 0) || slider.matches(":focus"),
      buttons: [
        backButton(at ? () => stepTo(at - 1) : undefined),
        {
          label: t(`coach.button.${mode}`),
          icon: picture(mode),
          run: toggle,
          place: "play",
          disabled: !steps.length,
        },
        {
          label: t("coach.button.step"),
          icon: picture("step"),
          run: () => stepTo(at + 1),
          shortcut: "ArrowRight",
          disabled: at === steps.length,
        },
        ...buttons(),
      ],
    };
  }

  go(0);
}
