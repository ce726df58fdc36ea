/** The page's table, and the game in play as its driver. Another driver, such as a review, borrows it. */

import { byId } from "../browser/dom.js";
import * as session from "../session.js";
import { pace, settings } from "../settings.js";
import { Table } from "../table/table.js";
import { clearNotice, notify } from "../widgets/notices.js";

/** @import {Motion} from "../table/board.js" */
/** @import {Action, Cause, Step, View} from "../types.js" */

export const table = new Table(byId("table"), {
  pace,
  leftHanded: () => settings.page.hand === "left",
  oneTap: (game) => settings.games[game.named].one_tap,
  takesLetters: () => settings.page.letters !== "off",
  roomLent: () => byId("strip").offsetHeight,
});

/**
 * @typedef {object} Borrower another driver
 * @property {() => string} label what the header calls it
 * @property {(tool: string) => unknown} press the key of one of the toolbar's tools was struck
 * @property {() => unknown} close the player wants the game back
 * @property {() => unknown} onReturn it has the table no longer
 */

/** @type {Borrower | undefined} */
export let borrower;
/** @type {View | undefined} the game that the borrower shows, or else the one that waits for it */
export let borrowedFor;

/** The game on the table, which the header and every control are about. */
export const shownView = () => borrowedFor ?? session.view;

/** Until `returnTable`, or until this tab opens or changes a game. @param {Borrower} next @param {View} [view] */
export function borrowTable(next, view = session.view) {
  endLoan();
  table.anticipate(); // lets go of a selected card, or of the Merci
  [borrower, borrowedFor] = [next, view];
}

function endLoan() {
  if (!borrower) return;
  table.anticipate();
  borrower.onReturn();
  [borrower, borrowedFor] = [undefined, undefined];
}

export function returnTable() {
  if (!borrowedFor) return;
  clearNotice(); // it may be asking for just this
  show();
}

/** Whether a press can reach the game; if not, says why. */
export function isOpen() {
  if (borrowedFor) notify({ code: "table.previewing" });
  return session.online && !borrowedFor;
}

/**
 * Play in turn, unless the game has ended by then.
 * @param {(view: View) => Action | undefined | void} wish
 */
export function inPlay(wish) {
  if (!isOpen()) return;
  session.act((view) => {
    if (!view.ended) return wish(view) ?? undefined;
    // A tap too many in a winning flurry needs no rebuke.
    if (view.status !== "won") notify({ code: "table.ended" });
  });
}

/** @param {() => string | undefined} moveOf */
const onGesture = (moveOf) =>
  inPlay(() => {
    const move = moveOf();
    return move ? { action: "move", move } : undefined;
  });

/** @param {Motion} [motion] @param {Step} [step] */
function show(motion, step) {
  const { id, position, piles_dealt: pilesDealt, stuck, ended } = session.view;
  const moves = ended ? undefined : session.view.moves;
  endLoan();
  table.show(
    { game: session.game(), position, id, pilesDealt, moves, stuck, onGesture },
    motion,
    step,
  );
}

/** @param {View} view @param {View | undefined} before @param {Cause | undefined} action */
function follow(view, before, action) {
  if (borrower && !action) return; // what another tab has done can wait
  const hasMoved = view.cursor !== before?.cursor;
  const kind = action?.action ?? "";
  if (view.id !== before?.id && kind !== "undo") {
    if (kind === "show-again") show("jump");
    else show("deal", view.last_move ? undefined : view.step);
  } else if (hasMoved && ["move", "redo", "run-home", "send-home"].includes(kind)) {
    const redeal = session.game().ordered_redeal ? "recut" : "shuffle";
    show(view.last_move === "redeal" ? redeal : "move", view.step);
  } else show();
}

export function driveTable() {
  session.viewChanged.listen(follow);
  session.acting.listen(({ move }) => table.anticipate(move ?? undefined));
  // Take back a move that was shown before the server refused it.
  session.refused.listen((_, action) => action?.move && !borrowedFor && show());
  session.connection.listen((trouble) => table.lock(Boolean(trouble)));
}
