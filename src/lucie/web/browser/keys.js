/** What a key means, on any keyboard. */

/** Across and down. @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const OTHER_SCRIPT = /^(?![\p{Script=Latin}0-9])[\p{L}\p{M}\p{Nd}]/u;

/**
 * The key, in lower case. A Latin keyboard goes by its letters, wherever it has them; any other by
 * the Latin letters that are printed beside its own, which lie as on an American one.
 * @param {KeyboardEvent} event
 */
export function typedKey({ key, code }) {
  // Greek and Hebrew keep a sign on the Queen's key.
  const isOther = OTHER_SCRIPT.test(key) || (code === "KeyQ" && [";", ":", "/"].includes(key));
  const printed = isOther && /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  return (printed || key).toLowerCase();
}

/** Ctrl or ⌘ is held, but not as AltGr, by which some keyboards type digits and signs. @param {KeyboardEvent} event */
export const isCommand = (event) => (event.ctrlKey || event.metaKey) && !event.altKey;
