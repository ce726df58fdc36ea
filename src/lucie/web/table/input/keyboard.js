/** The keys of the table. */

import { ARROWS, typedKey } from "../../browser/keys.js";
import { REPEAT_MS } from "../../browser/presses.js";
import { keyOf, placeOf, RANKS, readMove, SUITS } from "../../cards.js";
import * as stage from "../../game/driver.js";
import { hooks } from "../../game/hooks.js";
import { readMoves } from "../../game/speech.js";
import { cardName, t } from "../../messages.js";
import { showKeys } from "../../screens/help.js";
import * as session from "../../session.js";
import { settings } from "../../settings.js";
import { useTool } from "../../shell/toolbar.js";
import { announce, setPrompt } from "../../widgets/notices.js";
import * as board from "../board.js";
import { cancel } from "../selection.js";
import { aimAt } from "./aim.js";
import { focusPlace, step } from "./focus.js";
import * as taps from "./taps.js";

/** @import {Place} from "../../types.js" */
/** @import {Aim} from "./aim.js" */

/** No language that we ship begins a card's name with one of these. @type {Record<string, () => unknown>} */
const LETTERS = {
  "?": showKeys,
  u: () => useTool("undo"),
  y: () => useTool("redo"),
  s: () => useTool("redeal"),
  g: () => useTool("merci"),
  h: () => useTool("hint"),
  m: readMoves,
  n: () => useTool("new"),
};
const MAY_BE_HELD = ["u", "y"];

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
  const suit = SUITS.find((each) => t(`suit-key.${each}`) === key);
  if (rank && suit) {
    const card = rank + suit;
    awaitSuit("");
    focusPlace(placeOf(stage.position, card));
    name(card);
    announce(cardName(card));
    return true;
  }
  const found = RANKS.find((each) => t(`rank.${each}`)[0].toLowerCase() === key);
  awaitSuit(key === "t" || (key === "0" && rank === "T") ? "T" : (found ?? ""));
  return Boolean(rank);
}

/** Enter or Space on a pile. Twice in a moment, it is for one card, like a double click. @param {Place} place @param {KeyboardEvent} event */
function pressPlace(place, { repeat, timeStamp: time }) {
  if (repeat || rank) return;
  const again = first && keyOf(first.aim.place) === keyOf(place) && time - first.time < REPEAT_MS;
  if (!first || !again || named) first = { aim: aimAt(place, named, "key"), time };
  taps.tap(first.aim);
}

/** @param {KeyboardEvent} event @returns {unknown} false if the key is not ours */
function press(event) {
  const key = typedKey(event);
  const target = /** @type {HTMLElement} */ (event.target);
  if (document.querySelector("dialog[open]") || target.matches("input, textarea, select"))
    return false;
  // AltGr is how some keyboards type digits and signs.
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    if (key === "z") return useTool(event.shiftKey ? "redo" : "undo");
    return key === "y" ? useTool("redo") : false;
  }
  if (key === "escape") return awaitSuit("") || cancel() || hooks.escape();
  if (key === "backspace") return awaitSuit("");
  const seat = board.seatHolding(target);
  if (event.key in ARROWS && !event.altKey && (seat || !target.closest("#strip"))) {
    awaitSuit("");
    name(undefined);
    return step(...ARROWS[event.key]);
  }
  if (seat && (key === "enter" || key === " ")) return pressPlace(seat, event);
  if (settings.page.letters === "off" || key.length > 1 || event.altKey) return false;
  if (event.repeat && !MAY_BE_HELD.includes(key)) return false;
  return spell(key) || (key in LETTERS && LETTERS[key]());
}

export function installKeyboard() {
  document.addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && press(event) !== false) event.preventDefault();
  });
  // Some browsers click a button when Space comes up, whatever became of its going down.
  board.table.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  board.table.addEventListener("focusout", () => name(undefined));
  document.addEventListener("pointerdown", () => {
    awaitSuit("");
    name(undefined);
  });
  // A name that was typed ahead outlasts the moves before it, or Enter would take some other card.
  session.acting.listen(({ move }) => {
    const { card, to } = readMove(move ?? "");
    if (!card || named === card || named === to) name(undefined);
  });
  session.viewChanged.listen((view, before) => view.id === before?.id || name(undefined));
}
