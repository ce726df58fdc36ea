/** What is being entered or followed. This browser keeps it, since it changes at every tap. */

import { home } from "../host.js";

const NAMES = /** @type {const} */ (["table", "redeal", "correction", "led"]);

/** @typedef {typeof NAMES[number]} Name */

/** Those that storage has refused, which then last as long as the page. @type {Map<Name, string>} */
const unstored = new Map();

/** @param {Name} name */
const keyOf = (name) => `lucie ${new URL(home, location.href).pathname} real-${name}`;

/** @param {Name} name @returns {any} null if there is none */
export function recall(name) {
  try {
    return JSON.parse(unstored.get(name) ?? localStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Name} name @param {unknown} value null forgets it */
export function note(name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, JSON.stringify(value));
  }
}

export function forgetNotes() {
  for (const name of NAMES) note(name, null);
}
