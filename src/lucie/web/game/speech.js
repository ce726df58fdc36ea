/** The table in words, for screen readers: the piles' names, and what each move did. */

import { cardsAt, homeCount, readMove, runFrom, SUITS } from "../cards.js";
import { cardName, listed, t } from "../messages.js";
import * as session from "../session.js";
import * as board from "../table/board.js";
import { announce, notify } from "../widgets/notices.js";
import * as stage from "./driver.js";

/** @import {Cause, Place, Position, View} from "../types.js" */

const NAMED_HOME = 3; // more cards than this going home are counted, not named
const NAMED_IN_RUN = 3;
const PILES = { fans: "fan", columns: "column", wings: "row" };

/** The cards that lie on the one that a legal move names, and go with it. @param {Position} position @param {string} move */
export function carriedBy(position, move) {
  const { card, to } = readMove(move);
  return card && !["merci", "home"].includes(to) ? runFrom(position, card).slice(1) : [];
}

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

export function readMoves() {
  const { moves, ended, position } = session.view;
  const open = ended ? [] : moves.filter((move) => !move.startsWith("merci:"));
  if (!ended && open.length < moves.length) open.push("merci");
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

/** @param {Place} place */
function nameOf(place) {
  const cards = cardsAt(stage.position, place).toReversed();
  const number = place.index + 1;
  if (place.kind === "home") {
    const top = cards.length ? cardName(cards[0]) : t("place.empty");
    return t("place.home", { suit: SUITS[place.index], cards: top });
  }
  const kind = place.kind === "cell" ? "cell" : PILES[board.game.shape];
  const isForKing = place.kind === "pile" && board.game.spaces === "kings";
  const empty = t(isForKing ? "place.for-king" : "place.empty");
  const moves = stage.previewing ? [] : session.view.moves;
  const names = cards.map((card) => {
    const movable = moves.some((move) => move.startsWith(`${card}-`));
    return movable ? t("place.movable", { card: cardName(card) }) : cardName(card);
  });
  const under = names.slice(1).join(", ");
  const held = under ? t("place.over", { top: names[0], under }) : (names[0] ?? empty);
  return t(`place.${kind}`, { number, cards: held });
}

export function namePlaces() {
  board.table.setAttribute("aria-label", t("table.name"));
  for (const seat of board.layout.seats) {
    const [element, name] = [board.seatElement(seat), nameOf(seat)];
    if (element.getAttribute("aria-label") !== name) element.setAttribute("aria-label", name);
  }
}

/** @param {View} view @param {View | undefined} before @param {Cause | undefined} action */
function tellWhatHappened(view, before, action) {
  const parts = [];
  if (view.id !== before?.id) parts.push(t("said.dealt", { game: view.game }));
  else if (action?.action === "undo") parts.push(t("said.undone"));
  else if (action && view.last_move && view.cursor > before.cursor) {
    parts.push(t("said.moved", { move: moveInWords(before.position, view.last_move, cardName) }));
    const { home } = view.step;
    if (home.length > NAMED_HOME) parts.push(t("said.many-home", { count: home.length }));
    else if (home.length) parts.push(t("said.home", { cards: home }, cardName));
    if (homeCount(view.position) > homeCount(before.position)) {
      parts.push(t("said.score", { score: view.score }));
    }
  } else return;
  if (!view.ended && !view.moves.some((move) => move.includes("-"))) parts.push(t("said.stuck"));
  announce(parts.join(" "));
}

export function installSpeech() {
  stage.staged.listen(namePlaces);
  session.viewChanged.listen(tellWhatHappened);
}
