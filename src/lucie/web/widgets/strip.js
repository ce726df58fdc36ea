/** The strip under the table, where the introduction and the coach speak. */

import { byId, el, fill } from "../browser/dom.js";
import { closeButton, focusTable } from "./dialog.js";

/** @import {Child} from "../browser/dom.js" */

const strip = byId("strip");

/**
 * Show a panel, in place of the last one of that name. Any other panel ends the introduction.
 * @param {string} name
 * @param {(Child | Child[])[]} content
 * @param {() => unknown} [onClose] gives the panel a close button
 */
export function showPanel(name, content, onClose) {
  hidePanel("intro");
  const close = () => {
    onClose?.();
    releaseRoom();
  };
  const panel =
    strip.querySelector(`.panel.${name}`) ??
    strip.appendChild(el("div", { class: `panel ${name}` }));
  keepingFocus(panel, () => fill(panel, ...content, onClose && closeButton(close)));
  return panel;
}

/** @param {string} name */
export function hidePanel(name) {
  const panel = strip.querySelector(`.panel.${name}`);
  if (panel) keepingFocus(panel, () => panel.remove());
}

/** Give the table the room that panels have left. */
export const releaseRoom = () => strip.style.removeProperty("--taken");

// The strip never shrinks by itself, or the cards would grow under the finger that obeys a hint.
new ResizeObserver(([{ contentRect }]) => {
  strip.style.setProperty("--taken", `${contentRect.height}px`);
}).observe(strip);
addEventListener("resize", releaseRoom);

/** @param {Element} panel @param {() => unknown} change */
function keepingFocus(panel, change) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const held = panel.contains(focused);
  change();
  if (held && focused.isConnected) focused.focus();
  else if (held) focusTable();
}
