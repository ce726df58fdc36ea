/** Playing with real cards: its ways in. All else in this folder but the notes loads on demand. */

import { el } from "../browser/dom.js";
import { hooks } from "../game/hooks.js";
import { cardLabel, t } from "../messages.js";
import * as session from "../session.js";
import { actions, button } from "../widgets/dialog.js";
import { onDemand, stylesheet } from "../widgets/on-demand.js";
import { recall } from "./notes.js";

/** @import {View} from "../types.js" */

export const MOST_IN_PROSE = 3; // more cards than this are listed

/** @template Screen @param {() => Promise<Screen>} load @param {(screen: Screen) => unknown} show */
const styled = (load, show) =>
  onDemand(
    () => Promise.all([load(), stylesheet(new URL("real-cards.css", import.meta.url))]),
    ([screen]) => show(screen),
  );
const entering = () => import("./entering/entering.js");
const leading = () => import("./leading/leading.js");

export const enterTable = () => styled(entering, (it) => it.enterTable());
export const correctRedeal = () => styled(entering, (it) => it.correctRedeal());
export const lead = () => styled(leading, (it) => it.lead());

/** Whether it began from a board, and so may have a twin of real cards. @param {View} view */
export const isReal = (view) => view.number === null && !view.can_reveal;

/** The cards that went home by themselves as the table was laid out, if it just has been. @param {View} view */
export function homeAtOnce({ last_move: move, needs_layout, step }) {
  return !move || (move === "redeal" && needs_layout) ? step.home : [];
}

/**
 * A sentence that names each of these cards.
 * @param {"first" | "then" | "after" | "last"} when they go home: before a move, after it, or as the game ends
 * @param {string[]} cards
 * @param {(card: string) => string} [name]
 */
export function homeInWords(when, cards, name = cardLabel) {
  if (cards.length <= MOST_IN_PROSE)
    return t(`lead.home-${when}`, { cards, count: cards.length }, name);
  return t(`lead.many-${when}`, { names: cards.map((card) => name(card)).join(", ") });
}

/** The result card takes the place of the step that would have named them. @param {View} view */
function lastToGoHome(view) {
  if (!isReal(view) || view.status === "playing") return null;
  // After a winning move they are simply all the rest.
  const cards = view.status === "won" ? homeAtOnce(view) : view.step.home;
  if (!cards.length) return null;
  return el("p", { "data-testid": "last-home" }, homeInWords("last", cards));
}

/** One wrong card in a redeal may be what ended the game. @param {View} view */
function offerToCorrect(view) {
  if (!view.last_layout || view.last_move !== "redeal") return null;
  const offer = button(t("coach.menu.correct"), () => {
    offer.closest("dialog")?.close();
    correctRedeal();
  });
  return actions(offer);
}

export function installRealCards() {
  hooks.typedRedeal = () => styled(entering, (it) => it.enterRedeal());
  hooks.result.push(lastToGoHome, offerToCorrect);
  session.viewChanged.listen((view, before) => {
    if (view.id !== before?.id && recall("led")?.table === view.id) lead();
  });
}
