/** Many buttons as one tab stop, with the arrows to move among them. */

import { fill } from "../../browser/dom.js";
import { ARROWS } from "../../browser/keys.js";

/** @import {Child} from "../../browser/dom.js" */

/** @param {HTMLElement} group */
const buttonsIn = (group) => [...group.querySelectorAll("button")];

/** @param {HTMLElement} group @param {Element | undefined} stop */
function makeStop(group, stop) {
  for (const button of buttonsIn(group)) button.tabIndex = button === stop ? 0 : -1;
}

/** @param {Element} button */
function middle(button) {
  const { left, top, width, height } = button.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** @param {HTMLElement} group @param {Element} from @param {[number, number]} way */
function nearest(group, from, [across, down]) {
  const [x, y] = middle(from);
  const costs = buttonsIn(group).flatMap((button) => {
    const [otherX, otherY] = middle(button);
    const ahead = (otherX - x) * across + (otherY - y) * down;
    const aside = Math.abs((otherX - x) * down + (otherY - y) * across);
    return ahead > 8 ? [{ button, cost: ahead + 3 * aside }] : [];
  });
  return costs.sort((one, other) => one.cost - other.cost)[0]?.button;
}

/** @param {HTMLElement} group */
export function rove(group) {
  group.addEventListener("focusin", (event) =>
    makeStop(group, /** @type {Element} */ (event.target)),
  );
  group.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey) return;
    event.preventDefault();
    nearest(group, /** @type {Element} */ (event.target), ARROWS[event.key])?.focus();
  });
  return group;
}

/**
 * Fill it anew. The stop, and the focus if it had it, go to the button with the same `data-key`.
 * @param {HTMLElement} group
 * @param {Child[]} content
 * @param {string} [key] of another button that should have them
 */
export function refill(group, content, key) {
  const before = buttonsIn(group);
  const at = before.findIndex((button) => button.tabIndex === 0);
  const hadFocus = group.contains(document.activeElement);
  const after = buttonsIn(fill(group, content));
  const same = after.find((button) => button.dataset.key === (key ?? before[at]?.dataset.key));
  const stop = same ?? after[at] ?? after[0];
  makeStop(group, stop);
  if (hadFocus) stop?.focus({ preventScroll: true });
}
