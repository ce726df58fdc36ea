/** Short messages: seen for a moment under the table, and spoken to screen readers. */

import { byId, el, fill } from "../browser/dom.js";
import { cardName, say } from "../messages.js";

/** @import {Reason} from "../types.js" */

const SPOKEN_MS = 5000;

const notice = byId("notice");
let timer = 0;
/** @type {Reason | null} */
let trouble = null;
/** @type {Reason | null} */
let prompt = null;

/** @param {string} sentence */
export function announce(sentence) {
  // A new node each time, or the same sentence twice would be read once.
  const spoken = el("p", {}, sentence);
  fill(byId("spoken"), spoken);
  setTimeout(() => spoken.remove(), SPOKEN_MS); // whoever comes across it later must not take it for news
}

/** @param {Reason | null} reason */
function show(reason) {
  clearTimeout(timer);
  notice.textContent = reason ? say(reason) : "";
  notice.classList.toggle("shown", Boolean(reason));
  notice.classList.toggle("trouble", Boolean(reason) && reason === trouble);
}

/** @param {Reason} reason */
export function notify(reason) {
  show(reason);
  announce(say(reason, cardName));
  timer = setTimeout(clearNotice, 2500 + say(reason).length * 45);
}

export const clearNotice = () => show(trouble ?? prompt);
notice.addEventListener("click", clearNotice);

/** A notice that stays until it is lifted. @param {Reason | null} reason */
export function setTrouble(reason) {
  if (reason?.code === trouble?.code) return;
  trouble = reason;
  if (reason) announce(say(reason));
  clearNotice();
}

/** A question that stays until it is answered. @param {Reason | null} reason */
export function setPrompt(reason) {
  if (!reason && !prompt) return;
  prompt = reason;
  clearNotice();
}
