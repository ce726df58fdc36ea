/** What a tap or a drop on a place means. The answer is worked out when its turn comes. */

import { cardsAt, foundationOf, keyOf, placeOf, readMove, runFrom } from "../cards.js";
import { signal } from "../events.js";
import { hooks } from "../hooks.js";
import { cardName, listed, t } from "../messages.js";
import { announce, notify } from "../notices.js";
import * as session from "../session.js";
import { settings } from "../settings.js";
import * as board from "./board.js";
import { shake } from "./flight.js";
import { isCrowded, pickFromFan } from "./magnifier.js";
import * as stage from "./stage.js";

/** @import {Signal} from "../events.js" */
/** @import {Action, Place, Reason, View} from "../types.js" */

/** @type {string | undefined} */
let selected;
export let choosingMerci = false;
/** @type {Signal<[]>} */
export const modeChanged = signal();

/** @param {string} move @returns {Action} */
const make = (move) => ({ action: "move", move });
/** @param {View} view @param {string | undefined} card */
const movesOf = (view, card) => view.moves.filter((move) => move.startsWith(`${card}-`));
/** A cell or an empty column takes any card, so it is not news. @param {string} move */
const isParking = (move) => /-(cell|space)$/.test(move);

/** Whether a tap can reach the game; if not, says why. */
export function isOpen() {
  if (stage.previewing) notify({ code: "table.previewing" });
  return session.online && !stage.previewing;
}

/**
 * @param {Place} place
 * @param {string | undefined} card the very card that was hit, if one was
 * @param {boolean} [byKey] keys cannot drag, so they must be able to choose any place
 */
export function tap(place, card, byKey = false) {
  if (!isOpen()) return;
  session.act((view) => {
    // A tap too many in a winning flurry needs no rebuke.
    if (view.ended) return view.status === "won" ? undefined : refuse({ code: "table.ended" });
    if (choosingMerci) return merci(view, place, card, byKey);
    const from = selected && placeOf(view.position, selected);
    if (selected && from && keyOf(from) !== keyOf(place)) {
      const move = moveOnto(view, selected, place);
      const other = cardToLift(view, place, card);
      // A tap on another card that can move is a change of mind, not a wrong move.
      if (view.moves.includes(move) || !movesOf(view, other).length) return make(move);
      select(undefined);
    }
    return lift(view, place, card, byKey);
  });
}

/** @param {string} card @param {Place} place */
export function drop(card, place) {
  session.act((view) => make(moveOnto(view, card, place, false)));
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
  if (!isOpen()) return;
  session.act(() => {
    select(undefined);
    setMerci(!choosingMerci);
    notify({ code: choosingMerci ? "merci.choose" : "merci.cancelled" });
    return undefined;
  });
}

/** The places that a card can go to. @param {View} view @param {string | undefined} card @returns {Place[]} */
export function placesFor(view, card) {
  const { piles, cells } = view.position;
  /** @param {Place["kind"]} kind @param {boolean[]} free */
  const each = (kind, free) => free.flatMap((isFree, index) => (isFree ? [{ kind, index }] : []));
  return movesOf(view, card).flatMap((move) => {
    const { to } = readMove(move);
    if (to === "home") return [foundationOf(move)];
    if (to === "cell")
      return each(
        "cell",
        cells.map((held) => !held),
      );
    if (to === "space")
      return each(
        "pile",
        piles.map((pile) => !pile.length),
      );
    return [placeOf(view.position, to)];
  });
}

/** @param {string | undefined} card */
export function lightPlaces(card) {
  const { position } = session.view;
  const places = placesFor(session.view, card);
  board.markPlaces("target", places);
  board.mark(
    "target",
    places.flatMap((place) => cardsAt(position, place).slice(-1)),
  );
}

/** @param {View} view @param {Place} place @param {string | undefined} card @param {boolean} byKey */
function lift(view, place, card, byKey) {
  if (place.kind === "home") return refuse({ code: "table.foundation" });
  const pile = cardsAt(view.position, place);
  const game = session.game();
  if (!pile.length)
    return refuse({ code: game.refills ? "table.pick-first" : "illegal.stays-empty" });
  // Pressing a column again steps down its run, and at last lets go.
  const movable = pile.filter((each) => movesOf(view, each).length).reverse();
  if (selected && (!card || cardToLift(view, place, card) === selected)) {
    return select(card ? undefined : movable[movable.indexOf(selected) + 1]);
  }
  const lifted = (!card && movable[0]) || cardToLift(view, place, card) || "";
  const moves = movesOf(view, lifted);
  if (!moves.length) {
    select(undefined);
    return refuse(view.stuck[lifted] ?? { code: "stuck.none", details: { card: lifted } }, lifted);
  }
  const choices =
    byKey && game.refills ? movable.flatMap((each) => movesOf(view, each)) : sensible(moves);
  return choices.length === 1 && settings.games[game.id].one_tap
    ? make(choices[0])
    : select(lifted);
}

/** @param {string[]} moves of one card */
function sensible(moves) {
  // A tap on a hinted card must never make some other move.
  const advised = moves.filter((move) => move === hooks.advised());
  return [...new Set([...obvious(moves), ...advised])];
}

/** @param {string[]} moves of one card */
function obvious(moves) {
  const home = moves.filter((move) => move.endsWith("-home"));
  // Where only one suit builds and redeals shuffle, a card that can go home is of no use in a fan.
  if (home.length && session.game().shuffles) return home;
  const useful = moves.filter((move) => !isParking(move));
  return useful.length ? useful : moves;
}

/** In a fan it is the top card wherever the tap fell; in a column, the head of a run. @param {View} view @param {Place} place @param {string | undefined} card */
export function cardToLift(view, place, card) {
  if (place.kind === "home") return undefined;
  const pile = cardsAt(view.position, place);
  return card && session.game().refills && pile.includes(card) ? card : pile.at(-1);
}

/**
 * The move that putting a card there would be, legal or not: the server says why not.
 * @param {View} view
 * @param {string} card
 * @param {Place} place
 * @param {boolean} [orRun] take as much of the card's column as fits there
 */
function moveOnto(view, card, place, orRun = true) {
  if (place.kind !== "pile") return `${card}-${place.kind}`;
  const onto = cardsAt(view.position, place).at(-1) ?? "space";
  const column = orRun ? cardsAt(view.position, placeOf(view.position, card)) : [];
  const moves = [card, ...column].map((head) => `${head}-${onto}`);
  return moves.find((move) => view.moves.includes(move)) ?? moves[0];
}

/** @param {View} view @param {Place} place @param {string | undefined} card @param {boolean} byKey */
function merci(view, place, card, byKey) {
  const fan = place.kind === "pile" ? cardsAt(view.position, place) : [];
  if (fan.length > 1 && (byKey || !card || isCrowded(place))) {
    pickFromFan(fan, card, (picked) => session.act(make(`merci:${picked}`)));
    return undefined;
  }
  return card ? make(`merci:${card}`) : refuse({ code: "merci.choose" });
}

/** @param {Reason} reason @param {string} [card] */
function refuse(reason, card) {
  if (card) shake(board.cardElement(card));
  notify(reason);
  return undefined;
}

/** @param {string | undefined} card */
function select(card) {
  if (card === selected) return undefined;
  selected = card;
  const { view } = session;
  board.mark("selected", card ? runFrom(view.position, card) : []);
  lightPlaces(card);
  if (card) {
    const places = movesOf(view, card).map((move) => {
      const { to } = readMove(move);
      return to.length === 2 ? t("to.card", { onto: to }, cardName) : t(`to.${to}`);
    });
    announce(t("said.selected", { card, places: listed(places) }, cardName));
  }
  return undefined;
}

/** @param {boolean} choosing */
function setMerci(choosing) {
  if (choosing === choosingMerci) return;
  choosingMerci = choosing;
  markMovable();
  modeChanged.tell();
}

function markMovable() {
  const { moves, ended } = session.view;
  const open = stage.previewing || ended ? [] : moves;
  /** @param {(move: string) => boolean} test */
  const cards = (test) => open.filter(test).map((move) => readMove(move).card ?? "");
  board.mark(
    "movable",
    cards((move) => !choosingMerci && move.includes("-") && !isParking(move)),
  );
  board.mark(
    "buried",
    cards((move) => choosingMerci && move.startsWith("merci:")),
  );
}

export function installTaps() {
  session.acting.listen(({ move }) => {
    select(undefined);
    if (!move?.startsWith("merci:") || session.view.moves.includes(move)) setMerci(false);
  });
  stage.staged.listen(() => {
    select(undefined);
    if (stage.previewing || !session.view.moves.at(-1)?.startsWith("merci:")) setMerci(false);
    markMovable();
  });
}
