/** The card that is selected, the choosing of the Merci's card, and the marks that show both. */

import { signal } from "../browser/signals.js";
import { cardsAt, keyOf, placeOf, readMove, runFrom } from "../cards.js";
import * as stage from "../game/driver.js";
import { cardName, listed, t } from "../messages.js";
import * as session from "../session.js";
import { announce, notify } from "../widgets/notices.js";
import * as board from "./board.js";
import { isNews, movesOf, placesFor } from "./choices.js";

/** @import {Signal} from "../browser/signals.js" */

/** @type {string | undefined} */
export let selected;
export let choosingMerci = false;
/** @type {Signal<[]>} */
export const modeChanged = signal();

/** @param {string | undefined} card @returns {undefined} since it makes no move */
export function select(card) {
  if (card === selected) return;
  selected = card;
  const { view } = session;
  lightPlaces(card);
  if (!card) return;
  const places = movesOf(view, card).map((move) => {
    const { to } = readMove(move);
    return to.length === 2 ? t("to.card", { onto: to }, cardName) : t(`to.${to}`);
  });
  announce(t("said.selected", { card, places: listed(places) }, cardName));
}

/** Those of the selected card, or of another while it is dragged. @param {string | undefined} card */
export function lightPlaces(card) {
  const { position } = session.view;
  board.mark("selected", card && card === selected ? runFrom(position, card) : []);
  const places = placesFor(session.view, card);
  board.markPlaces("target", places);
  board.mark(
    "target",
    places.flatMap((place) => cardsAt(position, place).slice(-1)),
  );
}

/** Leave a selection or the Merci. @returns {boolean} whether there was one */
export function cancel() {
  const any = choosingMerci || Boolean(selected);
  if (choosingMerci) notify({ code: "merci.cancelled" });
  select(undefined);
  setMerci(false);
  return any;
}

export function toggleMerci() {
  select(undefined);
  setMerci(!choosingMerci);
  notify({ code: choosingMerci ? "merci.choose" : "merci.cancelled" });
}

/** @param {boolean} choosing */
function setMerci(choosing) {
  if (choosing === choosingMerci) return;
  choosingMerci = choosing;
  markMovable();
  modeChanged.tell();
}

/** A mark promises that a tap will count, which it does not on a pile that is about to change. */
function markMovable() {
  const { moves, ended, position } = session.view;
  const open = stage.previewing || ended || !session.online ? [] : moves;
  /** @param {string} card */
  const isAsDrawn = (card) =>
    `${runFrom(position, card)}` === `${runFrom(board.position, card)}` &&
    keyOf(placeOf(position, card)) === keyOf(placeOf(board.position, card));
  /** @param {(move: string) => boolean} test */
  const cards = (test) =>
    open
      .filter(test)
      .map((move) => readMove(move).card ?? "")
      .filter(isAsDrawn);
  board.mark(
    "movable",
    cards((move) => !choosingMerci && move.includes("-") && isNews(move)),
  );
  board.mark(
    "buried",
    cards((move) => choosingMerci && move.startsWith("merci:")),
  );
}

export function installSelection() {
  session.acting.listen(({ move }) => {
    select(undefined);
    if (!move?.startsWith("merci:") || session.view.moves.includes(move)) setMerci(false);
  });
  stage.staged.listen(() => {
    select(undefined);
    const { moves, ended } = session.view;
    if (stage.previewing || ended || !moves.at(-1)?.startsWith("merci:")) setMerci(false);
  });
  board.drawn.listen(markMovable);
  session.connection.listen(() => session.view && markMovable());
}
