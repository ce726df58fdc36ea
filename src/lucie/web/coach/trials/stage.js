/**
 * The page's table, borrowed for a position that belongs to no game in play, with a panel under it.
 * A review, a lesson or a puzzle opens one stage and runs one thing after another on it.
 */

import { Refusal } from "../../api.js";
import { beginDetour } from "../../game/detours.js";
import { borrowTable, returnTable, table } from "../../game/driver.js";
import { loadGuides } from "../../languages.js";
import { say } from "../../messages.js";
import { settingsArrived } from "../../settings.js";
import { marked } from "../../widgets/chips.js";
import { notify } from "../../widgets/notices.js";
import { stylesheet } from "../../widgets/on-demand.js";
import { patiently } from "../patience.js";
import { drawChain } from "./chain.js";
import { Panel } from "./panel.js";

/** @import {Place} from "../../game/detours.js" */
/** @import {Pointed} from "../../table/arrows.js" */
/** @import {Motion} from "../../table/board.js" */
/** @import {Scene} from "../../table/table.js" */
/** @import {Game, LinkView, Position, Reason, Step, View} from "../../types.js" */
/** @import {Page} from "./panel.js" */

/**
 * @typedef {object} Marks
 * @property {Pointed} [pointed]
 * @property {Omit<LinkView, "why">[]} [chain] a knot
 * @property {number} [link] the one of its links that is being told
 * @property {string[]} [named] by a nudge
 * @property {string[]} [lit] the other cards are dimmed
 *
 * @typedef {Marks & Partial<Scene> & {motion?: Motion, step?: Step}} Showing
 *
 * @typedef {object} Setting
 * @property {Game} game
 * @property {() => string} label for the header
 * @property {View} [view] the game that the positions come from, which the menu is then about
 * @property {Place} [place] that a reload comes back to, until `remember` names another
 * @property {(byPlayer: boolean) => unknown} [onLeave]
 */

const THINKING_MS = 500; // an answer that comes sooner needs no announcing

/** A reason as a sentence for the panel. @param {Reason} reason */
export const inChips = (reason) => say(reason, marked);

/** @param {Setting} setting @returns {Promise<Stage>} rejects with a Refusal */
export async function openStage(setting) {
  await Promise.all([loadGuides(), stylesheet(new URL("stage.css", import.meta.url))]);
  return new Stage(setting);
}

export class Stage {
  isOpen = true;
  #running = new AbortController();
  #laid = 0;
  #pilesDealt = 0;
  #wasClosed = false;
  /** @type {Marks} */
  #marks = {};
  /** @type {Marks | undefined} they wait for the cards that are flying home */
  #coming;
  #panel;
  #detour;
  #listening;

  /** @param {Setting} setting */
  constructor({ game, label, view, place, onLeave }) {
    this.game = game;
    const close = () => {
      this.#wasClosed = true;
      this.leave();
    };
    const onReturn = () => {
      this.#clearAway();
      // Once the table has been given back, since whoever is told may borrow it again.
      queueMicrotask(() => onLeave?.(this.#wasClosed));
    };
    borrowTable({ label, close, onReturn, press: (tool) => this.#panel.press(tool) }, view);
    this.#detour = beginDetour(close, place);
    this.#panel = new Panel(close);
    table.withdrawMoves();
    this.#listening = [
      table.board.drawn.listen(() => drawChain(table.board, this.#marks)),
      table.settled.listen(() => this.#coming && this.#draw(this.#coming)),
      table.selection.modeChanged.listen(() => this.#panel.draw()),
      settingsArrived.listen(() => this.#panel.draw()),
    ];
  }

  /** Stop whatever was running. @returns {AbortSignal} aborted when the next thing takes over */
  takeOver() {
    this.#running.abort();
    this.#running = new AbortController();
    if (!this.isOpen) this.#running.abort();
    return this.#running.signal;
  }

  /**
   * Make room for a new start, whose fans keep their places from then on.
   * @param {Position} position
   * @param {{game?: Game, pilesDealt?: number}} [more]
   */
  lay(position, { game = this.game, pilesDealt } = {}) {
    this.game = game;
    this.#laid++;
    this.#pilesDealt = pilesDealt ?? position.piles.findLastIndex((pile) => pile.length) + 1;
  }

  /** For a reload to come back to. @param {Place} place */
  remember(place) {
    if (this.isOpen) this.#detour.moveTo(place);
  }

  /** The one that is on the table. */
  get position() {
    return table.scene.position;
  }

  /** @param {Position} position @param {Showing} [showing] */
  show(position, { pointed, chain, link, named, lit, motion, step, ...scene } = {}) {
    if (!this.isOpen) return;
    const [id, pilesDealt] = [`stage-${this.#laid}`, this.#pilesDealt];
    this.#draw({});
    table.show({ game: this.game, position, id, pilesDealt, ...scene }, motion, step);
    this.#coming = step?.home.length ? {} : undefined;
    this.mark({ pointed, chain, link, named, lit });
  }

  /** In place of all that was marked, once the cards that fly home have landed. @param {Marks} marks */
  mark(marks) {
    if (this.#coming) this.#coming = marks;
    else if (this.isOpen) this.#draw(marks);
  }

  /** @param {Marks} marks */
  #draw(marks) {
    [this.#marks, this.#coming] = [marks, undefined];
    table.pointOut(marks.pointed);
    table.board.mark("named", marks.named ?? []);
    drawChain(table.board, marks);
  }

  /** Show and announce this. It is asked again when the language changes. @param {() => Page} page @param {string} [first] spoken before it */
  tell(page, first) {
    if (this.isOpen) this.#panel.turnTo(page, first);
  }

  /**
   * Ask the host, and say so if that takes long. A refusal becomes a notice.
   * @template Answer
   * @param {() => Promise<Answer>} send
   * @param {AbortSignal} signal
   * @returns {Promise<Answer | undefined>} nothing if it was refused, or is no longer wanted
   */
  async ask(send, signal) {
    /** @param {Reason} reason */
    const wait = (reason) => {
      clearTimeout(slow);
      if (!signal.aborted) this.#panel.wait(reason);
    };
    const slow = setTimeout(wait, THINKING_MS, { code: "coach.thinking" });
    try {
      return await patiently(send, signal, wait);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return void notify(error.reason);
    } finally {
      clearTimeout(slow);
      if (!signal.aborted) this.#panel.wait(undefined);
    }
  }

  leave() {
    if (this.isOpen) returnTable();
  }

  #clearAway() {
    this.#draw({});
    this.isOpen = false;
    this.#running.abort();
    for (const stop of this.#listening) stop();
    this.#panel.remove();
    this.#detour.end();
  }
}
