/** The keys of the table. */

import { ARROWS, isCommand, typedKey } from "../../browser/keys.js";
import { REPEAT_MS } from "../../browser/presses.js";
import { keyOf, placeOf, readMove, SUITS } from "../../cards.js";
import { cardName, spelled, t } from "../../messages.js";
import { announce, setPrompt } from "../../widgets/notices.js";
import { aimAt } from "./aim.js";
import { focusPlace, step } from "./focus.js";
import { tap } from "./taps.js";

/** @import {Place} from "../../types.js" */
/** @import {Table} from "../table.js" */
/** @import {Aim} from "./aim.js" */

/** @param {Table} table @returns {(event: KeyboardEvent) => boolean} takes a key, if it is the table's */
export function followKeyboard(table) {
  const { board, selection } = table;
  /** A rank that waits for its suit, however long: the suits' keys are commands too. */
  let rank = "";
  /** @type {string | undefined} the card reached by name, which Enter then acts on */
  let named;
  /** @type {{aim: Aim, time: number} | undefined} the last Enter that repeated no other */
  let first;

  /** @param {string} typed @returns {boolean} whether another was waiting */
  function awaitSuit(typed) {
    const before = rank;
    rank = typed;
    board.mark("spelled", rank ? SUITS.map((suit) => rank + suit) : []);
    setPrompt(rank ? { code: "keys.which-suit", details: { rank: t(`rank.${rank}`) } } : null);
    return Boolean(before);
  }

  /** @param {string | undefined} card */
  function name(card) {
    named = card;
    board.mark("aimed", card ? [card] : []);
  }

  /** @param {string} key @returns {boolean} whether the key was part of a card's name */
  function spell(key) {
    const typed = spelled(rank, key);
    awaitSuit(typed.length === 1 ? typed : "");
    if (typed.length === 2) {
      focusPlace(board, placeOf(table.position, typed));
      name(typed);
      announce(cardName(typed));
    }
    return Boolean(typed);
  }

  function forget() {
    awaitSuit("");
    name(undefined);
  }

  /** Enter or Space on a pile. Twice in a moment, it is for one card, like a double click. @param {Place} place @param {KeyboardEvent} event */
  function pressPlace(place, { repeat, timeStamp: time }) {
    if (repeat || rank) return;
    const again = first && keyOf(first.aim.place) === keyOf(place) && time - first.time < REPEAT_MS;
    if (!first || !again || named) first = { aim: aimAt(table, place, named, "key"), time };
    tap(table, first.aim);
  }

  /** @param {KeyboardEvent} event */
  function takeKey(event) {
    const key = typedKey(event);
    const seat = board.seatHolding(/** @type {Element} */ (event.target));
    if (isCommand(event)) return false;
    if (key === "escape") return awaitSuit("") || selection.cancel();
    if (key === "backspace") return awaitSuit("");
    if (event.key in ARROWS && !event.altKey) {
      forget();
      step(board, ...ARROWS[event.key]);
      return true;
    }
    if (seat && (key === "enter" || key === " ")) {
      pressPlace(seat, event);
      return true;
    }
    const isLetter = key.length === 1 && !event.altKey && !event.repeat;
    return isLetter && board.preferences.takesLetters() && spell(key);
  }

  board.element.addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && takeKey(event)) event.preventDefault();
  });
  // Some browsers click a button when Space comes up, whatever became of its going down.
  board.element.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  board.element.addEventListener("focusout", () => name(undefined));
  document.addEventListener("pointerdown", forget);
  // A name that was typed ahead outlasts the moves before it, or Enter would take some other card.
  table.moving.listen((move = "") => {
    const { card, to } = readMove(move);
    if (!card || named === card || named === to) name(undefined);
  });
  table.shown.listen((before) => table.scene.id === before.id || name(undefined));
  return takeKey;
}
