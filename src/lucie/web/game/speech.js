/** Moves in words, and what each one did, for screen readers. */

import { carriedBy, homeCount, readMove } from "../cards.js";
import { cardName, listed, t } from "../messages.js";
import * as session from "../session.js";
import { announce, notify } from "../widgets/notices.js";
import { table } from "./driver.js";

/** @import {Cause, Position, View} from "../types.js" */

const NAMED_HOME = 3; // more cards than this going home are counted, not named
const NAMED_IN_RUN = 3;

/** A move's kind, and the details for a message about it. @param {string} move @param {string[]} carried @param {(card: string) => string} [name] */
export function moveDetails(move, carried, name) {
  const { card, to } = readMove(move);
  const run = carried.length > NAMED_IN_RUN ? "move.long-run" : "move.run";
  const details = { card, cards: carried, count: carried.length };
  const moved = card && t(carried.length ? run : "move.card", details, name);
  return { kind: to.length === 2 ? "build" : to, card, moved, onto: to };
}

/** A move as a phrase: "the 6♥ on the 7♥". @param {Position} position before it @param {string} move @param {(card: string) => string} [name] */
export function moveInWords(position, move, name) {
  const details = moveDetails(move, carriedBy(position, move), name);
  return t(`move.${details.kind}`, details, name);
}

/** @param {Position} position before the move @param {string} move @param {string[]} home what went there after it */
export function moveSpoken(position, move, home) {
  const made = t("said.moved", { move: moveInWords(position, move, cardName) });
  if (home.length > NAMED_HOME) return `${made} ${t("said.many-home", { count: home.length })}`;
  return home.length ? `${made} ${t("said.home", { cards: home }, cardName)}` : made;
}

export function readMoves() {
  const { moves = [], position } = table.scene;
  const open = moves.filter((move) => !move.startsWith("merci:"));
  if (open.length < moves.length) open.push("merci");
  const phrases = (/** @type {((card: string) => string) | undefined} */ name) =>
    listed(
      open.map((move) =>
        move === "merci" ? t("move.any-merci") : moveInWords(position, move, name),
      ),
    );
  if (!open.length) return notify({ code: "said.no-moves" });
  notify({ code: "said.moves", details: { moves: phrases(undefined) } });
  announce(t("said.moves", { moves: phrases(cardName) }));
}

/** @param {View} view @param {View | undefined} before @param {Cause | undefined} action */
function tellWhatHappened(view, before, action) {
  const parts = [];
  if (view.id !== before?.id) parts.push(t("said.dealt", { game: view.game }));
  else if (action?.action === "undo") parts.push(t("said.undone"));
  else if (action && view.last_move && view.cursor > before.cursor) {
    parts.push(moveSpoken(before.position, view.last_move, view.step.home));
    if (homeCount(view.position) > homeCount(before.position)) {
      parts.push(t("said.score", { score: view.score }));
    }
  } else return;
  if (!view.ended && !view.moves.some((move) => move.includes("-"))) parts.push(t("said.stuck"));
  announce(parts.join(" "));
}

export function installSpeech() {
  session.viewChanged.listen(tellWhatHappened);
}
