/**
 * Something that parts of the page can listen to. `listen` gives the way to stop.
 * @template {any[]} Values
 * @typedef {{listen(listener: (...values: Values) => void): () => void, tell(...values: Values): void}} Signal
 */

/** @template {any[]} Values @returns {Signal<Values>} */
export function signal() {
  /** @type {Set<(...values: Values) => void>} */
  const listeners = new Set();
  return {
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    tell(...values) {
      for (const listener of [...listeners]) listener(...values);
    },
  };
}
