/** The keys of the table. */

import { placeOf, RANKS, SUITS } from "../cards.js";
import { hooks } from "../hooks.js";
import { cardName, t } from "../messages.js";
import { announce } from "../notices.js";
import { commands } from "../screens/commands.js";
import { showKeys } from "../screens/help.js";
import { showNewGame } from "../screens/new-game.js";
import { settings } from "../settings.js";
import * as board from "./board.js";
import { focusPlace, step } from "./focus.js";
import { readMoves } from "./speech.js";
import * as stage from "./stage.js";
import * as taps from "./taps.js";

const TYPING_MS = 2500;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** No language that we ship begins a card's name with one of these. @type {Record<string, () => unknown>} */
const LETTERS = {
  "?": showKeys,
  u: commands.undo,
  y: commands.redo,
  s: commands.redeal,
  g: commands.merci,
  h: commands.hint,
  m: readMoves,
  n: showNewGame,
};

let typed = { rank: "", at: 0 };
/** @type {string | undefined} the card reached by name, which Enter then acts on */
let aimedAt;

/** @param {string | undefined} card */
function aim(card) {
  aimedAt = card;
  board.mark("aimed", card ? [card] : []);
}

/** @param {string} key @param {number} now @returns {boolean} whether the key was part of a card's name */
function spell(key, now) {
  const rank = now - typed.at < TYPING_MS ? typed.rank : "";
  const suit = SUITS.find((each) => t(`suit-key.${each}`) === key);
  if (rank && suit) {
    typed.rank = "";
    const card = rank + suit;
    focusPlace(placeOf(stage.position, card));
    aim(card);
    announce(cardName(card));
    return true;
  }
  const named = RANKS.find((each) => t(`rank.${each}`)[0].toLowerCase() === key);
  typed = { rank: key === "t" || (key === "0" && rank === "T") ? "T" : (named ?? ""), at: now };
  return Boolean(typed.rank);
}

/** @param {KeyboardEvent} event @returns {unknown} false if the key is not ours */
function press(event) {
  const key = event.key.toLowerCase();
  const target = /** @type {HTMLElement} */ (event.target);
  if (document.querySelector("dialog[open]") || target.matches("input, textarea, select"))
    return false;
  // AltGr is how some keyboards type digits and signs.
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    if (key === "z") return event.shiftKey ? commands.redo() : commands.undo();
    return key === "y" ? commands.redo() : false;
  }
  if (key === "escape") return taps.cancel() || hooks.escape();
  const seat = board.seatHolding(target);
  if (event.key in ARROWS && !event.altKey && (seat || !target.closest("#strip"))) {
    aim(undefined);
    return step(...ARROWS[event.key]);
  }
  if (seat && aimedAt && (key === "enter" || key === " ")) {
    const card = aimedAt;
    aim(undefined);
    return taps.tap(seat, card, true);
  }
  if (settings.page.letters === "off" || key.length > 1 || event.altKey) return false;
  return spell(key, event.timeStamp) || (key in LETTERS && LETTERS[key]());
}

export function installKeyboard() {
  document.addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && press(event) !== false) event.preventDefault();
  });
  board.table.addEventListener("focusout", () => aim(undefined));
  stage.staged.listen(() => aim(undefined));
}
