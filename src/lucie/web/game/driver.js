/** What the board shows and when: a move, then its cards flying home one after another. */

import { signal } from "../browser/signals.js";
import { carry, homeCount } from "../cards.js";
import * as session from "../session.js";
import { pace } from "../settings.js";
import * as board from "../table/board.js";
import { isLegal } from "../table/choices.js";
import { MOVE_MS } from "../table/flight.js";

/** @import {Signal} from "../browser/signals.js" */
/** @import {Cause, Game, Position, Step, View} from "../types.js" */

/** @type {Position} where the board is heading */
export let position;
/** Whether the board shows some other position than the game's: a review, or a line played out. */
export let previewing = false;

/** @type {Signal<[]>} the board has a new position to head for */
export const staged = signal();
/** @type {Signal<[cards: string[], gapMs: number]>} cards begin to fly home */
export const sweeping = signal();
/** @type {Signal<[]>} the last card of a step has landed */
export const settled = signal();

let timer = 0;
/** @type {string[]} cards that are shown in their piles, and about to fly home */
let leaving = [];
/** @type {View | undefined} the game that a preview is of */
let previewed;

/** The game on the table, which the header and every control are about. */
export const shownView = () => (previewing && previewed) || session.view;

/**
 * Show a position that is not the game's; taps move nothing until `endPreview`.
 * @param {Game} game
 * @param {Step} step
 * @param {board.Motion} [motion]
 * @param {View} [view] of the game that the position is from, with the piles dealt at that point
 */
export function preview(game, step, motion = "move", view = undefined) {
  previewing = true;
  previewed = view;
  present(game, step, motion);
}

export function endPreview() {
  if (!previewing) return;
  previewing = false;
  restore();
}

/** Take back a move that was shown before the server refused it. */
export function restore() {
  if (!previewing) present(session.game(), { position: session.view.position, home: [] }, "move");
}

/** @param {Game} game @param {Step} step @param {board.Motion} motion */
function present(game, step, motion) {
  clearTimeout(timer);
  leaving = pace() ? step.home : [];
  position = step.home.reduce((now, card) => carry(now, `${card}-home`), step.position);
  board.draw(game, leaving.length ? step.position : position, motion, {
    dealt: shownView().piles_dealt,
  });
  staged.tell();
  const sweep = () => {
    if (!leaving.length) return settled.tell();
    const cards = leaving;
    const gap = board.sweepGap(cards.length);
    leaving = [];
    board.draw(game, position, "move", { sweep: cards });
    sweeping.tell(cards, gap * pace());
    timer = setTimeout(settled.tell, (cards.length * gap + MOVE_MS) * pace());
  };
  const dealing = (52 - homeCount(step.position)) * board.DEAL_STAGGER_MS + MOVE_MS;
  const wait = motion === "deal" ? dealing : motion === "shuffle" ? dealing + MOVE_MS : MOVE_MS;
  timer = setTimeout(sweep, wait * pace());
}

/** @param {View} view @param {View | undefined} before @param {Cause | undefined} action */
function follow(view, before, action) {
  const game = session.game();
  const standing = { position: view.position, home: [] };
  if (view.id !== before?.id && action?.action !== "undo") {
    previewing = false;
    if (action?.action === "show-again") present(game, standing, "jump");
    else present(game, view.last_move ? standing : view.step, "deal");
  } else if (
    action &&
    ["move", "redo", "run-home", "send-home"].includes(action.action) &&
    view.cursor !== before?.cursor
  ) {
    const redeal = game.ordered_redeal ? "recut" : "shuffle";
    previewing = false;
    present(game, view.step, view.last_move === "redeal" ? redeal : "move");
  } else {
    if (action || view.cursor !== before?.cursor) previewing = false;
    if (!previewing) present(game, standing, "move");
  }
}

export function installStage() {
  session.viewChanged.listen(follow);
  session.refused.listen((_, action) => action?.move && restore());
  session.acting.listen(({ move }) => {
    if (!move || move === "redeal" || !isLegal(session.view, move)) return;
    clearTimeout(timer);
    position = carry(session.view.position, move);
    board.draw(session.game(), position, "move", { sweep: leaving });
    leaving = [];
  });
}
