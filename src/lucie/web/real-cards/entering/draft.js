/** What has been entered so far, in either view. Each change is noted at once. */

import { note, recall } from "../notes.js";
import { emptyLayout, entered } from "./entered.js";

/** @import {Layout} from "./entered.js" */

/**
 * @typedef {object} Draft
 * @property {"table" | "redeal" | "correction"} name
 * @property {string} about what it belongs to: a game, or one redeal of one table
 * @property {Layout} layout
 * @property {Layout[]} past for Undo
 * @property {string | null} text as typed or pasted, until a tap changes the layout
 * @property {boolean} inText
 * @property {"" | "across" | "down"} reading of the text, if one is stated
 * @property {string} [game] this and the rescues: only once they are chosen
 * @property {number} [redeals]
 * @property {boolean} [merci]
 */

const MOST_UNDOS = 80;

/** @param {Draft["name"]} name @param {string} about @param {Layout} [layout] @returns {Draft} */
export function newDraft(name, about, layout = emptyLayout()) {
  return { name, about, layout, past: [], text: null, inText: false, reading: "" };
}

/** @param {Draft["name"]} name @returns {Draft | undefined} */
export function notedDraft(name) {
  const noted = recall(name);
  const isWhole = [noted?.layout?.piles, noted?.layout?.cells, noted?.past].every(Array.isArray);
  if (!isWhole) return undefined;
  // A mere look at the text must not bring up a keyboard the next time.
  return { ...newDraft(name, ""), ...noted, inText: noted.inText && noted.text !== null };
}

/** @param {Draft} draft */
export const isBlank = ({ text, layout }) => !(text ?? entered(layout).join("")).trim();

/** @param {Draft} draft @param {Partial<Draft>} changes */
export const change = (draft, changes) => note(draft.name, Object.assign(draft, changes));

/** @param {Draft} draft @param {Layout} layout @param {string | null} [text] that it was read from */
export function lay(draft, layout, text = null) {
  if (JSON.stringify(layout) === JSON.stringify(draft.layout)) return;
  const past = [...draft.past, draft.layout].slice(-MOST_UNDOS);
  change(draft, { layout, past, text, reading: text === null ? "" : draft.reading });
}

/** @param {Draft} draft */
export function undo(draft) {
  const layout = draft.past.at(-1);
  if (layout) change(draft, { layout, past: draft.past.slice(0, -1), text: null, reading: "" });
}
