/** The keys for the toolbar and the help. The table has its own, and is asked first. */

import { ARROWS, isCommand, typedKey } from "../browser/keys.js";
import { table } from "../game/driver.js";
import { hooks } from "../game/hooks.js";
import { readMoves } from "../game/speech.js";
import { settings } from "../settings.js";
import { useTool } from "./toolbar.js";

/** No language that we ship begins a card's name with one of these. @type {Record<string, () => unknown>} */
const LETTERS = {
  "?": () => hooks.openKeys(),
  u: () => useTool("undo"),
  y: () => useTool("redo"),
  s: () => useTool("redeal"),
  g: () => useTool("merci"),
  h: () => useTool("hint"),
  c: () => useTool("coach"),
  m: readMoves,
  n: () => useTool("new"),
};
const MAY_BE_HELD = ["u", "y"];

/** @param {KeyboardEvent} event @returns {unknown} false if the key is not ours */
function press(event) {
  const key = typedKey(event);
  const target = /** @type {HTMLElement} */ (event.target);
  if (document.querySelector("dialog[open]") || target.matches("input, textarea, select"))
    return false;
  if (isCommand(event)) {
    if (key === "z") return useTool(event.shiftKey ? "redo" : "undo");
    return key === "y" ? useTool("redo") : false;
  }
  if (event.key in ARROWS && target.closest("#strip")) return false;
  if (!target.closest(".table") && table.takeKey(event)) return true;
  if (key === "escape") return hooks.escape();
  if (settings.page.letters === "off" || event.altKey) return false;
  if (event.repeat && !MAY_BE_HELD.includes(key)) return false;
  return key in LETTERS && LETTERS[key]();
}

export function installShortcuts() {
  document.addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && press(event) !== false) event.preventDefault();
  });
}
