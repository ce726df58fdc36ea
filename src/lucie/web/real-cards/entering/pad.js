/** The pad: a key for each card, a suit to a row. A card can be typed by its name too. */

import { el } from "../../browser/dom.js";
import { REPEAT_MS } from "../../browser/presses.js";
import { DECK } from "../../cards.js";
import { cardName, spelled, t } from "../../messages.js";
import { miniFace } from "../../widgets/chips.js";
import { refill, rove } from "./roving.js";

/** @typedef {{state: "home" | "missing" | "used", enabled: boolean}} Key */

const SLIP_PX = 12;

/** @param {(card: string) => unknown} press */
export function makePad(press) {
  const element = rove(el("div", { class: "pad", role: "toolbar", "aria-label": t("pad.name") }));
  /** @type {Map<string, HTMLElement>} */
  const keys = new Map();
  /** @type {MouseEvent | undefined} */
  let last;

  /** The second half of a double tap may land on the next key. @param {MouseEvent} event */
  function isSlip(event) {
    const first = last;
    last = event;
    if (!first || !event.detail || event.timeStamp - first.timeStamp >= REPEAT_MS) return false;
    return Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < SLIP_PX;
  }

  /** @param {string} card */
  function key(card) {
    const onclick = (/** @type {MouseEvent} */ event) => isSlip(event) || press(card);
    const attributes = { type: "button", class: `mini suit-${card[1]}`, "data-key": card, onclick };
    const button = el("button", attributes, miniFace(card));
    keys.set(card, button);
    return button;
  }

  /** @param {string[]} cards on offer @param {(card: string) => Key} keyOf */
  function show(cards, keyOf) {
    const offered = DECK.filter((card) => cards.includes(card));
    if (`${offered}` !== `${[...keys.keys()]}`) {
      keys.clear();
      refill(
        element,
        DECK.map((card) => (offered.includes(card) ? key(card) : el("span"))),
      );
    }
    for (const [card, button] of keys) {
      const { state, enabled } = keyOf(card);
      button.dataset.state = state;
      button.setAttribute("aria-disabled", `${!enabled}`);
      button.setAttribute("aria-label", t(`pad.key.${state}`, { card }, cardName));
    }
  }

  let rank = "";
  /** @param {string} typed in lower case @returns {boolean} whether it was part of a card's name */
  function spell(typed) {
    const name = spelled(rank, typed);
    rank = name.length === 1 ? name : "";
    if (name.length === 2) press(name);
    return Boolean(name);
  }

  const focus = () => [...keys.values()].find((button) => button.tabIndex === 0)?.focus();
  return { element, show, spell, focus };
}
