/**
 * What each gesture on a card means. The answer is worked out when its turn comes, and is nothing
 * if what the player aimed at has changed by then.
 */

import { cardsAt, keyOf, placeOf } from "../../cards.js";
import { notify } from "../../widgets/notices.js";
import { isLegal, moveOnto, movesOf, quickMove, sensible } from "../choices.js";
import { shake } from "../flight.js";
import { stillHolds } from "./aim.js";
import { isCrowded, pickFromFan } from "./magnifier.js";

/** @import {Reason} from "../../types.js" */
/** @import {Scene, Table} from "../table.js" */
/** @import {Aim} from "./aim.js" */

/** Hand a gesture to the driver. @param {Table} table @param {Aim[]} aims @param {(scene: Scene) => string | undefined} meaning */
function whileHolding(table, aims, meaning) {
  const { onGesture, onMove, onPick } = table.scene;
  const picked = aims[0].card ?? aims[0].top;
  if (onPick) return picked && onPick(picked);
  const moveOf = () => {
    const { scene } = table;
    if (!scene.moves || !aims.every((aim) => stillHolds(scene, aim))) return undefined;
    const move = meaning(scene);
    if (move) table.moving.tell(move);
    return move;
  };
  if (onGesture) return onGesture(moveOf);
  const move = !table.isLocked && moveOf();
  if (move) onMove?.(move, isLegal(table.scene, move));
}

/** @param {Table} table @param {Aim} aim */
export const tap = (table, aim) => whileHolding(table, [aim], () => tapped(table, aim));

/** A double click, or with `orCell` a right click. @param {Table} table @param {Aim} aim @param {boolean} [orCell] */
export function send(table, aim, orCell = false) {
  const { selection } = table;
  whileHolding(table, [aim], (scene) => {
    if (selection.choosingMerci || !aim.card || aim.place.kind === "home") return undefined;
    const moves = movesOf(scene, aim.card);
    if (!moves.length) return orCell ? refuseToLift(table, aim, aim.card) : undefined;
    const move = quickMove(scene.game, moves, advisedOf(table, moves), orCell);
    return move ?? selection.select(aim.card);
  });
}

/** A long press may have been for a look at the card's neighbours, so it only selects. @param {Table} table @param {Aim} aim */
export function longPress(table, aim) {
  const { selection } = table;
  whileHolding(table, [aim], (scene) => {
    if (selection.card || selection.choosingMerci) return tapped(table, aim);
    if (!movesOf(scene, aim.card).length) return undefined;
    notify({ code: "table.held", details: { card: aim.card } });
    return selection.select(aim.card);
  });
}

/** A drag that lifted nothing. @param {Table} table @param {Aim} aim */
export function tryToDrag(table, aim) {
  whileHolding(table, [aim], () => {
    const isBuried = aim.card !== aim.top && aim.place.kind === "pile";
    if (aim.card && isBuried && !table.selection.choosingMerci) refuseToLift(table, aim, aim.card);
  });
}

/** @param {Table} table @param {Aim} from @param {Aim} to */
export const drop = (table, from, to) =>
  whileHolding(table, [from, to], (scene) => from.card && moveOnto(scene, from.card, to.place));

/** @param {Table} table @param {Aim} aim */
function tapped(table, aim) {
  const { scene, selection } = table;
  if (selection.choosingMerci) return merci(table, aim);
  if (!selection.card) return lift(table, aim);
  if (keyOf(placeOf(scene.position, selection.card)) === keyOf(aim.place))
    return reselect(table, aim);
  const move = moveOnto(scene, selection.card, aim.place);
  if (isLegal(scene, move)) return move;
  if (aim.changing) return undefined;
  const other = meant(scene, aim);
  // A tap on another card that can move is a change of mind, which is no wish to move that one yet.
  if (movesOf(scene, other).length) return selection.select(other);
  return other || !aim.top ? move : selection.select(undefined);
}

/** @param {Table} table @param {string[]} moves */
const advisedOf = (table, moves) => moves.filter((move) => move === table.pointed.advised);

/** From the top down. @param {Scene} scene @param {Aim} aim */
const movableAt = (scene, { place }) =>
  cardsAt(scene.position, place)
    .filter((card) => movesOf(scene, card).length)
    .reverse();

/** A key on a pile means the first card there that can move. @param {Scene} scene @param {Aim} aim */
const meant = (scene, aim) =>
  aim.card ?? (aim.by === "key" ? (movableAt(scene, aim)[0] ?? aim.top) : undefined);

/** Pressing the selected card's pile again lets go; by key it first steps down the run. @param {Table} table @param {Aim} aim */
function reselect({ scene, selection }, aim) {
  const movable = movableAt(scene, aim);
  if (aim.by === "key" && !aim.card)
    return selection.select(movable[movable.indexOf(selection.card ?? "") + 1]);
  return selection.select(movable.find((card) => card === aim.card && card !== selection.card));
}

/** @param {Table} table @param {Aim} aim */
function lift(table, aim) {
  if (aim.changing) return undefined;
  if (aim.place.kind === "home") return refuse({ code: "table.foundation" });
  const { scene, selection } = table;
  const hasSpaces = scene.game.spaces !== "none";
  const staysEmpty = aim.place.kind === "pile" && !hasSpaces;
  if (!aim.top) return refuse({ code: staysEmpty ? "illegal.stays-empty" : "table.pick-first" });
  const card = meant(scene, aim);
  if (!card) return undefined;
  const moves = movesOf(scene, card);
  if (!moves.length) return refuseToLift(table, aim, card);
  const cards = aim.card ? [card] : movableAt(scene, aim);
  const choices =
    aim.by === "key" && (scene.game.cells || hasSpaces)
      ? cards.flatMap((each) => movesOf(scene, each))
      : sensible(scene.game, moves, advisedOf(table, moves));
  const isOneTap = choices.length === 1 && table.board.preferences.oneTap(scene.game);
  return isOneTap ? choices[0] : selection.select(card);
}

/** @param {Table} table @param {Aim} aim @param {string} card */
function refuseToLift({ board, scene }, aim, card) {
  const pile = cardsAt(scene.position, aim.place);
  const cover = pile[pile.indexOf(card) + 1];
  shake(board.cardElement(card), board.preferences.pace());
  const covered = cover ? { code: "illegal.covered", details: { card, cover } } : undefined;
  return refuse(scene.stuck?.[card] ?? covered);
}

/** @param {Table} table @param {Aim} aim */
function merci(table, aim) {
  const { place, card, by, changing } = aim;
  if (changing) return undefined;
  const fan = place.kind === "pile" ? cardsAt(table.scene.position, place) : [];
  if (fan.length > 1 && (by === "key" || !card || isCrowded(table.board.seatOf(place), by))) {
    pickFromFan(fan, card, (picked) => whileHolding(table, [aim], () => `merci:${picked}`));
    return undefined;
  }
  return card ? `merci:${card}` : refuse({ code: "merci.choose" });
}

/** @param {Reason | undefined} reason */
const refuse = (reason) => void (reason && notify(reason));
