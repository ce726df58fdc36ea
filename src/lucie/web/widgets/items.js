/** A dialog's list of things to do. */

import { el } from "../browser/dom.js";
import { clearNotice } from "./notices.js";

/**
 * @typedef {object} MenuItem
 * @property {() => string} label
 * @property {() => string} [about] a few words, where the label does not explain itself
 * @property {() => Element} icon
 * @property {() => unknown} run
 * @property {() => boolean} [when] whether it is offered just now
 * @property {() => boolean} [pressed] makes it a switch
 */

/** Each closes the dialog first. @param {MenuItem[]} items @param {string} [className] */
export function itemList(items, className = "") {
  const offered = items.filter(({ when }) => when?.() ?? true);
  const buttons = offered.map(({ label, about, icon, run, pressed }) => {
    const onclick = () => {
      list.closest("dialog")?.close();
      clearNotice(); // it would lie over the coach's panel
      run();
    };
    return el(
      "button",
      { type: "button", onclick, "aria-pressed": pressed && `${pressed()}` },
      icon(),
      el("span", {}, label(), " ", about?.() && el("small", {}, about())),
    );
  });
  /** @type {HTMLElement} */
  const list = el("div", { class: `items ${className}` }, buttons);
  return buttons.length ? list : null;
}
