/**
 * Something that parts of the page can listen to.
 * @template {any[]} Values
 * @typedef {{listen(listener: (...values: Values) => void): void, tell(...values: Values): void}} Signal
 */

/** @template {any[]} Values @returns {Signal<Values>} */
export function signal() {
  /** @type {((...values: Values) => void)[]} */
  const listeners = [];
  return {
    listen(listener) {
      listeners.push(listener);
    },
    tell(...values) {
      for (const listener of listeners) listener(...values);
    },
  };
}
