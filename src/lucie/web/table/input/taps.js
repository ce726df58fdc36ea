/**
 * What each gesture on a card means. The answer is worked out when its turn comes, and is nothing
 * if what the player aimed at has changed by then.
 */

import { cardsAt, keyOf, placeOf } from "../../cards.js";
import * as stage from "../../game/driver.js";
import * as session from "../../session.js";
import { settings } from "../../settings.js";
import { notify } from "../../widgets/notices.js";
import * as board from "../board.js";
import { isLegal, moveOnto, movesOf, quickMove, sensible } from "../choices.js";
import { shake } from "../flight.js";
import { choosingMerci, select, selected } from "../selection.js";
import { stillHolds } from "./aim.js";
import { isCrowded, pickFromFan } from "./magnifier.js";

/** @import {Action, Reason, View} from "../../types.js" */
/** @import {Aim} from "./aim.js" */

/** @param {string} move @returns {Action} */
const make = (move) => ({ action: "move", move });

/** Whether a tap can reach the game; if not, says why. */
export function isOpen() {
  if (stage.previewing) notify({ code: "table.previewing" });
  return session.online && !stage.previewing;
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
    return view.status === "won" ? undefined : refuse({ code: "table.ended" });
  });
}

/** @param {Aim[]} aims @param {(view: View) => Action | undefined} wish */
const whileHolding = (aims, wish) =>
  inPlay((view) => (aims.every((aim) => stillHolds(view, aim)) ? wish(view) : undefined));

/** @param {Aim} aim */
export const tap = (aim) => whileHolding([aim], (view) => tapped(view, aim));

/** A double click, or with `orCell` a right click. @param {Aim} aim @param {boolean} [orCell] */
export function send(aim, orCell = false) {
  whileHolding([aim], (view) => {
    if (choosingMerci || !aim.card || aim.place.kind === "home") return undefined;
    const moves = movesOf(view, aim.card);
    if (!moves.length) return orCell ? refuseToLift(view, aim, aim.card) : undefined;
    const move = quickMove(moves, orCell);
    return move ? make(move) : select(aim.card);
  });
}

/** A long press may have been for a look at the card's neighbours, so it only selects. @param {Aim} aim */
export function longPress(aim) {
  whileHolding([aim], (view) => {
    if (selected || choosingMerci) return tapped(view, aim);
    if (!movesOf(view, aim.card).length) return undefined;
    notify({ code: "table.held", details: { card: aim.card } });
    return select(aim.card);
  });
}

/** A drag that lifted nothing. @param {Aim} aim */
export function tryToDrag(aim) {
  whileHolding([aim], (view) => {
    const isBuried = aim.card !== aim.top && aim.place.kind === "pile" && !choosingMerci;
    return aim.card && isBuried ? refuseToLift(view, aim, aim.card) : undefined;
  });
}

/** @param {Aim} from @param {Aim} to */
export const drop = (from, to) =>
  whileHolding([from, to], (view) =>
    from.card ? make(moveOnto(view, from.card, to.place)) : undefined,
  );

/** @param {View} view @param {Aim} aim */
function tapped(view, aim) {
  if (choosingMerci) return merci(view, aim);
  if (!selected) return lift(view, aim);
  if (keyOf(placeOf(view.position, selected)) === keyOf(aim.place)) return reselect(view, aim);
  const move = moveOnto(view, selected, aim.place);
  if (isLegal(view, move)) return make(move);
  if (aim.changing) return undefined;
  const other = meant(view, aim);
  // A tap on another card that can move is a change of mind, which is no wish to move that one yet.
  if (movesOf(view, other).length) return select(other);
  return other || !aim.top ? make(move) : select(undefined);
}

/** From the top down. @param {View} view @param {Aim} aim */
const movableAt = (view, { place }) =>
  cardsAt(view.position, place)
    .filter((card) => movesOf(view, card).length)
    .reverse();

/** A key on a pile means the first card there that can move. @param {View} view @param {Aim} aim */
const meant = (view, aim) =>
  aim.card ?? (aim.by === "key" ? (movableAt(view, aim)[0] ?? aim.top) : undefined);

/** Pressing the selected card's pile again lets go; by key it first steps down the run. @param {View} view @param {Aim} aim */
function reselect(view, aim) {
  const movable = movableAt(view, aim);
  if (aim.by === "key" && !aim.card) return select(movable[movable.indexOf(selected ?? "") + 1]);
  return select(movable.find((card) => card === aim.card && card !== selected));
}

/** @param {View} view @param {Aim} aim */
function lift(view, aim) {
  if (aim.changing) return undefined;
  if (aim.place.kind === "home") return refuse({ code: "table.foundation" });
  const game = session.game();
  const hasSpaces = game.spaces !== "none";
  const staysEmpty = aim.place.kind === "pile" && !hasSpaces;
  if (!aim.top) return refuse({ code: staysEmpty ? "illegal.stays-empty" : "table.pick-first" });
  const card = meant(view, aim);
  if (!card) return undefined;
  const moves = movesOf(view, card);
  if (!moves.length) return refuseToLift(view, aim, card);
  const cards = aim.card ? [card] : movableAt(view, aim);
  const choices =
    aim.by === "key" && (game.cells || hasSpaces)
      ? cards.flatMap((each) => movesOf(view, each))
      : sensible(moves);
  return choices.length === 1 && settings.games[game.named].one_tap
    ? make(choices[0])
    : select(card);
}

/** @param {View} view @param {Aim} aim @param {string} card */
function refuseToLift(view, aim, card) {
  const pile = cardsAt(view.position, aim.place);
  const cover = pile[pile.indexOf(card) + 1];
  shake(board.cardElement(card));
  return refuse(view.stuck[card] ?? { code: "illegal.covered", details: { card, cover } });
}

/** @param {View} view @param {Aim} aim */
function merci(view, { place, card, by, changing }) {
  if (changing) return undefined;
  const fan = place.kind === "pile" ? cardsAt(view.position, place) : [];
  if (fan.length > 1 && (by === "key" || !card || isCrowded(place, by))) {
    pickFromFan(fan, card, (picked) => session.act(make(`merci:${picked}`)));
    return undefined;
  }
  return card ? make(`merci:${card}`) : refuse({ code: "merci.choose" });
}

/** @param {Reason} reason */
function refuse(reason) {
  notify(reason);
  return undefined;
}
