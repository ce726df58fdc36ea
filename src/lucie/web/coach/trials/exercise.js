/**
 * Find a good move. Each move is judged at once: one that keeps what was there stands, and one that
 * loses it is shown for what it does and taken back. Nothing is stored.
 */

import { request } from "../../api.js";
import { icon } from "../../art/icons.js";
import { DECK, homeCount } from "../../cards.js";
import { table } from "../../game/driver.js";
import { moveSpoken } from "../../game/speech.js";
import { t } from "../../messages.js";
import { isLegal } from "../../table/choices.js";
import { marked } from "../../widgets/chips.js";
import { picture } from "../buttons.js";
import { cardsIn, hintInWords } from "../sentences.js";
import { knotButton } from "./controls.js";
import { walkKnot } from "./knot.js";
import { playLine } from "./line.js";
import { inChips } from "./stage.js";
import { headline, marksOf, whyInWords } from "./verdicts.js";

/** @import {BestLineAnswer, JudgementView, LineView, Position, SceneView} from "../../types.js" */
/** @import {Button, Page} from "./panel.js" */
/** @import {Marks, Showing, Stage} from "./stage.js" */

/**
 * @typedef {"find" | "kept" | "nudge" | "hint" | "lost" | "unsure" | "solved"} Phase
 *
 * @typedef {object} State
 * @property {Phase} phase
 * @property {SceneView} scene on the table
 * @property {string[]} moves those that stand
 * @property {JudgementView} [judgement] of the last move
 * @property {number} slips how many moves have lost
 * @property {boolean} helped a nudge, a hint or the answer was given
 *
 * @typedef {object} Task
 * @property {Position} position
 * @property {boolean} [autoHome]
 * @property {number} [pilesDealt] where the fans must lie as in the game that they come from
 * @property {string[]} [moves] made before, and not judged again
 * @property {boolean} [judgesLast] but for the last of them, which may have solved it
 * @property {string} [tempting] the mistake that is to be avoided
 * @property {(state: State) => boolean} [isSolved] after a move that stands. Without it, the task
 *   is solved once the tempting move is harmless
 * @property {(move: string, state: State, usual: () => Promise<JudgementView>) => Promise<JudgementView>} [judge]
 *   in the coach's place. The state is the one before the move
 * @property {{text: () => string, line: LineView}} [answer] in the first position
 * @property {(state: State) => Page} page what it leaves out is the usual; its buttons are added
 * @property {(state: State) => string} [hint] the move that Hint points out, with no nudge, no
 *   answer and no coach
 * @property {(state: State) => Marks | undefined} [marks] in place of the usual ones
 * @property {(state: State) => unknown} [onChange]
 */

/** @type {Phase[]} those in which the player may move */
const OPEN = ["find", "kept", "nudge", "hint"];

/** @param {Stage} stage @param {Task} task @returns {Promise<unknown>} once it is on the table */
export const startExercise = (stage, task) => new Exercise(stage, task).start();

class Exercise {
  /** @type {SceneView[]} before each move that stands, and after the last */
  #scenes = [];
  #state = /** @type {State} */ ({});
  /** @type {BestLineAnswer | undefined} for the last of the scenes */
  #best;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #signal;
  #stage;
  #task;

  /** @param {Stage} stage @param {Task} task */
  constructor(stage, task) {
    this.#stage = stage;
    this.#task = task;
    this.#signal = stage.takeOver();
  }

  async start() {
    const { position, pilesDealt, judgesLast } = this.#task;
    const moves = [...(this.#task.moves ?? [])];
    const last = judgesLast ? moves.pop() : undefined;
    for (const move of [undefined, ...moves]) {
      const scene = await this.#played(this.#scenes.at(-1)?.position ?? position, move);
      if (!scene) break;
      this.#scenes.push(scene);
    }
    if (!this.#scenes.length || this.#signal.aborted) return;
    this.#stage.lay(position, { pilesDealt });
    const made = moves.slice(0, this.#scenes.length - 1);
    this.#state = { phase: "find", scene: this.#standing, moves: made, slips: 0, helped: false };
    this.#resume();
    if (last && made.length === moves.length) this.#inTurn(() => this.#try(last));
  }

  get #standing() {
    return this.#scenes[this.#scenes.length - 1];
  }

  /** A request's body. @param {Position} position @param {string} [move] */
  #trial(position, move) {
    const { autoHome = false, tempting } = this.#task;
    return { game: this.#stage.game.id, position, move, auto_home: autoHome, tempting };
  }

  /** @param {Position} position @param {string} [move] */
  #played(position, move) {
    const signal = this.#signal;
    const send = () => request("POST", "/trials/play", this.#trial(position, move), { signal });
    return this.#stage.ask(send, signal);
  }

  /** Once earlier presses are answered, unless something else has the stage by then. @param {() => unknown} work */
  #inTurn(work) {
    const signal = this.#signal;
    const run = () => signal.aborted || work();
    this.#queue = this.#queue.then(run).catch(reportError);
  }

  /** @param {SceneView} scene @param {Showing} [showing] */
  #show({ position, moves, stuck }, showing) {
    /** @param {() => string | undefined} moveOf */
    const onGesture = (moveOf) => this.#inTurn(() => this.#try(moveOf()));
    this.#stage.show(position, { ...showing, moves, stuck, onGesture });
  }

  /** @param {Partial<State>} change @param {{spoken?: string, focus?: "table"}} [more] what led to it */
  #enter(change, { spoken, focus } = {}) {
    const state = { ...this.#state, ...change };
    const isOpen = OPEN.includes(state.phase);
    this.#state = state;
    if (!isOpen) table.withdrawMoves();
    this.#stage.mark(this.#task.marks?.(state) ?? this.#usualMarks());
    this.#stage.tell(() => ({ focus: isOpen ? focus : "button", ...this.#page() }), spoken);
    this.#task.onChange?.(state);
  }

  /** @returns {Marks} */
  #usualMarks() {
    const { phase, judgement } = this.#state;
    const advised = phase === "hint" && (this.#task.hint?.(this.#state) ?? this.#best?.hint.move);
    if (advised) return { pointed: { advised } };
    if (phase === "nudge") return { named: cardsIn(this.#best?.hint.nudge) };
    return judgement?.mistake ? marksOf(judgement.mistake) : {};
  }

  /** Back to the last position that stands. */
  #resume() {
    this.#signal = this.#stage.takeOver();
    const focus = table.scene.moves && !table.scene.onPick ? undefined : "table";
    table.anticipate();
    this.#show(this.#standing);
    this.#enter({ phase: "find", scene: this.#standing, judgement: undefined }, { focus });
  }

  #undo() {
    this.#scenes.pop();
    this.#best = undefined;
    this.#state = { ...this.#state, moves: this.#state.moves.slice(0, -1) };
    this.#resume();
  }

  /** @param {string | undefined} move */
  async #try(move) {
    if (!move || !OPEN.includes(this.#state.phase)) return;
    const [before, signal] = [this.#standing, this.#signal];
    // A shuffle is judged unseen, and so is never made.
    const isShuffle = move === "redeal" && before.position.redeals > 0;
    if (isLegal(table.scene, move)) this.#stage.mark({});
    table.anticipate(move);
    const scene = isShuffle ? before : await this.#played(before.position, move);
    if (signal.aborted) return;
    // Take back a move that was shown before it was refused.
    if (!scene) return void (table.position === before.position || this.#resume());
    if (!isShuffle)
      this.#show(scene, { motion: move === "redeal" ? "recut" : "move", step: scene.step });
    const trial = this.#trial(before.position, move);
    const usual = () => request("POST", "/trials/judgement", trial, { signal });
    const judge = () => this.#task.judge?.(move, this.#state, usual) ?? usual();
    const judgement = await this.#stage.ask(judge, signal);
    if (!judgement) return void (signal.aborted || this.#resume());
    const spoken = moveSpoken(before.position, move, isShuffle ? [] : scene.step.home);
    this.#enter(this.#outcome(move, scene, judgement), { spoken });
  }

  /** @param {string} move @param {SceneView} scene @param {JudgementView} judgement @returns {State} */
  #outcome(move, scene, judgement) {
    const state = { ...this.#state, scene, judgement };
    if (judgement.outcome === "loses") return { ...state, phase: "lost", slips: state.slips + 1 };
    if (judgement.outcome === "unknown") return { ...state, phase: "unsure" };
    const isOver = scene === this.#standing || homeCount(scene.position) === DECK.length;
    this.#scenes.push(scene);
    this.#best = undefined;
    /** @type {State} */
    const kept = { ...state, phase: "kept", moves: [...state.moves, move] };
    const isSolved = isOver || (this.#task.isSolved?.(kept) ?? !judgement.still_tempts);
    return isSolved ? { ...kept, phase: "solved" } : kept;
  }

  async #askBest() {
    const [trial, signal] = [this.#trial(this.#standing.position), this.#signal];
    const send = () => request("POST", "/trials/best-line", trial, { signal });
    this.#best ??= await this.#stage.ask(send, signal);
    return signal.aborted ? undefined : this.#best;
  }

  /** A nudge first, then the move, and then the whole answer. */
  async #help() {
    const { phase } = this.#state;
    if (!OPEN.includes(phase)) return;
    if (this.#task.hint) return this.#enter({ phase: "hint", helped: true });
    if (phase === "hint" || (phase === "nudge" && this.#ownAnswer)) return this.#showAnswer();
    const best = await this.#askBest();
    if (!best) return;
    this.#enter({ phase: phase === "nudge" ? "hint" : "nudge", helped: true });
  }

  get #ownAnswer() {
    return this.#scenes.length === 1 ? this.#task.answer : undefined;
  }

  async #showAnswer() {
    const best = this.#ownAnswer ? undefined : await this.#askBest();
    const found = best && { text: () => hintInWords(best.hint, marked), line: best.line };
    const answer = this.#ownAnswer ?? found;
    if (!answer) return;
    this.#state = { ...this.#state, helped: true };
    this.#task.onChange?.(this.#state);
    playLine(this.#stage, {
      position: this.#standing.position,
      line: answer.line,
      heading: () => t("trial.answer.heading"),
      opening: answer.text,
      buttons: () => [this.#retryButton("trial.your-turn"), ...this.#added().slice(-1)],
    });
  }

  #showKnot() {
    const { scene, judgement } = this.#state;
    if (!judgement?.mistake) return;
    const onEnd = () => {
      this.#signal = this.#stage.takeOver();
      this.#enter({});
    };
    walkKnot(this.#stage, { position: scene.position, chain: judgement.mistake.chain, onEnd });
  }

  /** @returns {Page} */
  #page() {
    const { phase } = this.#state;
    const given = Object.entries(this.#task.page(this.#state)).filter(([, value]) => value);
    const buttons = [...this.#buttons(), ...this.#added()];
    return { ...this.#usualWords(), ...Object.fromEntries(given), phase, buttons };
  }

  #added() {
    return (this.#task.page(this.#state).buttons ?? []).filter((button) => !!button);
  }

  /** @returns {Page} */
  #usualWords() {
    const { phase, judgement } = this.#state;
    const [heading, hint] = [t(`trial.phase.${phase}`), this.#best?.hint];
    if (hint && phase === "nudge") return { heading, text: inChips(hint.nudge) };
    if (hint && phase === "hint") return { heading, text: hintInWords(hint, marked) };
    const { mistake, says } = judgement ?? {};
    if (mistake) return { heading: headline(mistake), text: whyInWords(mistake), tone: "bad" };
    const tone = phase === "lost" ? "bad" : ["kept", "solved"].includes(phase) ? "good" : undefined;
    return { heading, text: says && inChips(says), tone };
  }

  /** @param {string} label @returns {Button} */
  #retryButton(label) {
    const run = () => this.#resume();
    return {
      label: t(label),
      icon: icon("undo"),
      run,
      shortcut: "undo",
      place: "retry",
      primary: true,
    };
  }

  /** @returns {(Button | false | undefined)[]} */
  #buttons() {
    const { phase, scene, moves, judgement } = this.#state;
    if (phase === "solved") return [];
    if (!OPEN.includes(phase)) {
      const answer = () => this.#inTurn(() => this.#showAnswer());
      return [
        this.#retryButton("trial.retry"),
        Boolean(judgement?.mistake?.chain.length) && knotButton(() => this.#showKnot()),
        !this.#task.hint && {
          label: t("trial.answer"),
          icon: picture("aids"),
          run: answer,
          shortcut: "hint",
        },
      ];
    }
    /** @param {"undo" | "hint" | "redeal" | "merci"} name @param {() => unknown} work @returns {Button} */
    const tool = (name, work) => ({
      label: t(`tool.${name}`),
      icon: icon(name),
      run: () => this.#inTurn(() => OPEN.includes(this.#state.phase) && work()),
      shortcut: name,
    });
    const givesAnswer = phase === "hint" ? !this.#task.hint : phase === "nudge" && this.#ownAnswer;
    const { selection } = table;
    return [
      { ...tool("undo", () => this.#state.moves.length && this.#undo()), disabled: !moves.length },
      { ...tool("hint", () => this.#help()), ...(givesAnswer && { label: t("trial.answer") }) },
      scene.moves.includes("redeal") && tool("redeal", () => this.#try("redeal")),
      scene.moves.some((move) => move.startsWith("merci:")) && {
        ...tool("merci", () => selection.toggleMerci()),
        pressed: selection.choosingMerci,
      },
    ];
  }
}
