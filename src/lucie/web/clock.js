/** Today's date, and the playing time, which runs from the first move to the end, and only while the table is in view. */

/** @import {View} from "./types.js" */

const LONGEST_TICK_MS = 5000; // a longer gap means that the computer slept

let reported = 0;
let unreported = 0;
let playing = false;
let visible = false;
let lastTick = performance.now();

function tick() {
  const now = performance.now();
  if (playing && visible) unreported += Math.min(now - lastTick, LONGEST_TICK_MS);
  lastTick = now;
  visible = !document.hidden && !document.querySelector("dialog[open], .staged");
}

export function elapsed() {
  tick();
  return reported + unreported;
}

/** The time that the server has not yet been told of. */
export function take() {
  tick();
  const taken = Math.floor(unreported);
  unreported -= taken;
  reported += taken;
  return taken;
}

/** @param {number} ms taken for a request that failed */
export function giveBack(ms) {
  unreported += ms;
  reported -= ms;
}

/** @param {View} view @param {boolean} sameTable */
export function follow(view, sameTable) {
  tick();
  reported = view.elapsed_ms;
  playing = !view.ended && !view.closed && (view.can_redo || view.last_move !== null);
  if (!sameTable || view.ended) unreported = 0;
}

/** A local date as the server writes dates. @param {Date} date */
export const dateOf = (date) =>
  new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()))
    .toISOString()
    .slice(0, 10);

export const today = () => dateOf(new Date());

setInterval(tick, 1000);
document.addEventListener("visibilitychange", tick);
new MutationObserver(tick).observe(document.body, { childList: true }); // where dialogs come and go
