/** A stage's words and buttons. It takes the toolbar's place and has one size, so no card moves. */

import { byId, el, fill } from "../../browser/dom.js";
import { isResting, rest } from "../../browser/presses.js";
import { cardName, say, t } from "../../messages.js";
import { withChips, withNames } from "../../widgets/chips.js";
import { closeButton, focusTable } from "../../widgets/dialog.js";
import { announce, clearNotice } from "../../widgets/notices.js";
import { hidePanel, releaseRoom, showPanel } from "../../widgets/strip.js";

/** @import {Reason} from "../../types.js" */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {Element} icon
 * @property {() => unknown} run
 * @property {string} [place] buttons that share one are the same button to a finger or the focus
 * @property {string} [shortcut] the toolbar's tool, or the arrow, whose key presses it
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {boolean} [pressed] makes it a switch
 *
 * @typedef {object} Page
 * @property {string} [heading]
 * @property {string} [text] in which `[QH]` stands for a card
 * @property {"good" | "bad"} [tone]
 * @property {Element} [extra] under the text
 * @property {(Button | false | undefined)[]} [buttons] five at most
 * @property {"button" | "table"} [focus] the main button, or the cards, take it as the page comes
 * @property {boolean} [quiet] it is not announced
 * @property {string} [phase] names it, for tests
 */

const NEW_BUTTON_MS = 350; // a press that was meant for the button before must not reach it

// The panel lies over the toolbar, whose room it must know.
new ResizeObserver(() => {
  byId("main").style.setProperty("--toolbar", `${byId("toolbar").offsetHeight}px`);
}).observe(byId("toolbar"));

export class Panel {
  #heading = el("h2", { id: "stage-heading", "data-testid": "stage-heading" });
  #text = el("p", { "data-testid": "stage-text" });
  #extra = el("div", { class: "extra" });
  #words = el("div", { class: "words" }, this.#text, this.#extra);
  #row = el("div", { class: "row" });
  /** @type {Map<string, {element: HTMLButtonElement, button: Button}>} by place */
  #buttons = new Map();
  /** @type {() => Page} */
  #page = () => ({});
  /** @type {Reason | undefined} */
  #waiting;
  #close;
  #element;

  /** @param {() => unknown} close */
  constructor(close) {
    this.#close = closeButton(close);
    clearNotice();
    byId("main").classList.add("staged");
    const parts = [this.#heading, this.#words, this.#row, this.#close];
    this.#element = /** @type {HTMLElement} */ (showPanel("stage", parts));
    this.#element.dataset.testid = "stage";
    this.#element.addEventListener("keydown", (event) => {
      const isOwn = event.key.startsWith("Arrow") && !(event.target instanceof HTMLInputElement);
      if (isOwn && this.press(event.key)) event.preventDefault();
    });
    releaseRoom();
  }

  /** @param {() => Page} page @param {string} [first] spoken before it */
  turnTo(page, first) {
    [this.#page, this.#waiting] = [page, undefined];
    clearNotice();
    const { heading, text, focus, quiet } = this.draw();
    this.#words.scrollTop = 0;
    if (focus === "table") focusTable();
    else if (focus) this.#mainButton()?.focus();
    const title = heading && !/[.!?]$/.test(heading) ? `${heading}.` : heading;
    if (!quiet) announce(withNames([first, title, text].filter(Boolean).join(" ")));
  }

  /** Say, in the text's place, why an answer has not come. @param {Reason | undefined} reason */
  wait(reason) {
    if (reason?.code === this.#waiting?.code) return;
    this.#waiting = reason;
    if (reason) announce(say(reason, cardName));
    this.draw();
  }

  draw() {
    const page = this.#page();
    const { heading = "", text = "", extra } = page;
    Object.assign(this.#element.dataset, { tone: page.tone ?? "", phase: page.phase ?? "" });
    fill(this.#heading, withChips(heading)).hidden = !heading;
    fill(this.#text, this.#waiting ? say(this.#waiting) : withChips(text));
    this.#text.classList.toggle("working", Boolean(this.#waiting));
    if (this.#extra.firstChild !== extra) fill(this.#extra, extra);
    this.#close.setAttribute("aria-label", t("dialog.close"));
    this.#drawButtons((page.buttons ?? []).filter((button) => !!button));
    this.#fit();
    return page;
  }

  /** @param {string} shortcut @returns {boolean} whether a button has it */
  press(shortcut) {
    const found = [...this.#buttons.values()].find(({ button }) => button.shortcut === shortcut);
    if (found && !found.button.disabled) found.button.run();
    return Boolean(found);
  }

  remove() {
    byId("main").classList.remove("staged");
    hidePanel("stage");
    releaseRoom();
  }

  /** Long words are set smaller, and only then scroll. */
  #fit() {
    const words = this.#words;
    const overflows = () => words.scrollHeight > words.clientHeight + 1;
    words.classList.remove("long");
    words.classList.toggle("long", overflows());
    if (overflows()) words.tabIndex = 0;
    else words.removeAttribute("tabindex");
  }

  /** @param {Button[]} buttons */
  #drawButtons(buttons) {
    const [before, hadFocus] = [this.#buttons, this.#row.contains(document.activeElement)];
    this.#buttons = new Map(
      buttons.map((button) => {
        const place = button.place ?? button.shortcut ?? button.label;
        const element = before.get(place)?.element ?? this.#newButton(place);
        if (before.size && element.textContent !== button.label) rest(element, NEW_BUTTON_MS);
        dress(element, button);
        return [place, { element, button }];
      }),
    );
    const elements = [...this.#buttons.values()].map(({ element }) => element);
    // One by one, since a button that is taken out and put back loses the focus and a press.
    for (const { element } of before.values()) if (!elements.includes(element)) element.remove();
    elements.forEach((element, at) => {
      const there = this.#row.children[at] ?? null;
      if (there !== element) this.#row.insertBefore(element, there);
    });
    if (hadFocus && !this.#row.contains(document.activeElement))
      (this.#mainButton() ?? this.#close).focus();
  }

  /** @param {string} place */
  #newButton(place) {
    const onclick = () => {
      const button = this.#buttons.get(place)?.button;
      if (button && !button.disabled && !isResting(element)) button.run();
    };
    const element = el("button", { type: "button", onclick });
    return element;
  }

  #mainButton() {
    const usable = [...this.#buttons.values()].filter(({ button }) => !button.disabled);
    return (usable.find(({ button }) => button.primary) ?? usable[0])?.element;
  }
}

/** @param {HTMLButtonElement} element @param {Button} button */
function dress(element, { label, icon, shortcut = "", primary = false, disabled, pressed }) {
  if (element.textContent !== label) fill(element, icon, el("span", {}, label));
  element.classList.toggle("primary", primary && !disabled);
  element.dataset.shortcut = shortcut;
  // Not `disabled`, which would drop the focus.
  element.setAttribute("aria-disabled", `${Boolean(disabled)}`);
  if (pressed === undefined) element.removeAttribute("aria-pressed");
  else element.setAttribute("aria-pressed", `${pressed}`);
}
