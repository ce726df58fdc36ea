/** Small things that this browser remembers at once, and that can be done without. */

import { storageName } from "./loading/release.js";

/** @param {string} name @returns {any} null if there is none */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`${storageName} ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function note(name, value) {
  try {
    localStorage.setItem(`${storageName} ${name}`, JSON.stringify(value));
  } catch {} // refused or full, of which the keeper tells
}
