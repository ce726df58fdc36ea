/** Short messages: seen for a moment at the top of the table, and spoken to screen readers. */

import { byId, el, fill } from "./dom.js";
import { cardName, say } from "./messages.js";

/** @import {Reason} from "./types.js" */

const notice = byId("notice");
let timer = 0;
/** @type {Reason | null} */
let trouble = null;

/** @param {string} sentence */
export function announce(sentence) {
  // A new node each time, or the same sentence twice would be read once.
  fill(byId("spoken"), el("p", {}, sentence));
}

/** @param {Reason} reason */
export function notify(reason) {
  const sentence = say(reason);
  notice.textContent = sentence;
  notice.classList.add("shown");
  announce(say(reason, cardName));
  clearTimeout(timer);
  if (reason !== trouble) timer = setTimeout(clearNotice, 2500 + sentence.length * 45);
}

export function clearNotice() {
  if (trouble) return notify(trouble);
  notice.classList.remove("shown");
  notice.textContent = "";
}

/** A notice that stays until it is lifted. @param {Reason | null} reason */
export function setTrouble(reason) {
  if (reason?.code === trouble?.code) return;
  trouble = reason;
  notice.classList.toggle("trouble", Boolean(reason));
  clearNotice();
}
