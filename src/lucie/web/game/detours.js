/**
 * A lesson, a puzzle or a review is a detour from the game, with an entry in the browser's history.
 * So Back ends it, where it would else leave the page, and a reload can come back to the same place.
 */

import { home } from "../host.js";
import { forgetAddress } from "../session.js";

/**
 * @typedef {object} Place
 * @property {string} [hash] for the address, if others can open it too
 * @property {string} [review] the reviewed table's id
 * @property {"mistake" | "exercise" | "replay"} [page] of the review, if it has the table
 * @property {number} [at] which mistake, or which position of the replay
 * @property {string[]} [moves] that stand in an exercise
 *
 * @typedef {{moveTo: (place: Place) => void, end: () => void}} Detour
 */

/** @type {{close: () => unknown, place: Place}[]} they share one entry, which names the last */
let detours = [];
/** @type {"added" | "linked" | undefined} how the entry came about */
let entry;
let isReturning = false;

export const isOnDetour = () => detours.length > 0;

/** Where this tab was before it was reloaded. @returns {Place} */
export const placeLeft = () => history.state?.place ?? {};

/** @param {() => unknown} close ends it, when the player goes back @param {Place} [place] @returns {Detour} */
export function beginDetour(close, place = {}) {
  const detour = { close, place };
  detours.push(detour);
  record();
  return {
    moveTo(next) {
      detour.place = next;
      record();
    },
    end() {
      detours = detours.filter((other) => other !== detour);
      queueMicrotask(record); // the next one may be just beginning
    },
  };
}

function record() {
  if (isReturning) return;
  const place = detours.at(-1)?.place;
  if (!place) return leaveEntry();
  entry ??= history.state?.entry ?? (/^#(learn|puzzle)\//.test(location.hash) ? "linked" : add());
  try {
    history.replaceState({ entry, place }, "", home + (place.hash ?? ""));
  } catch {
    // Safari refuses a flood of changes, such as a slider makes.
  }
}

/** @returns {"added"} */
function add() {
  forgetAddress(); // or Back would deal a link's game again
  history.pushState(null, "");
  return "added";
}

function leaveEntry() {
  if (!entry) return;
  forgetAddress();
  [isReturning, entry] = [entry === "added", undefined];
  if (isReturning) history.back();
}

addEventListener("popstate", () => {
  if (isReturning) {
    isReturning = false;
    return record();
  }
  const ended = detours;
  [detours, entry] = [[], undefined];
  if (ended.length) closeDialogs();
  for (const { close } of ended) close();
});

/** Such as the result of the game that waits, which a reload opens again. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
