/** Handing the player a file. */

import { isIOS, isOnHomeScreen } from "./device.js";
import { el } from "./dom.js";
import { signal } from "./signals.js";

/** @import {Signal} from "./signals.js" */

const KEEP_FILE_MS = 60_000; // for as long as a browser may take to ask where to save it

/** @type {Signal<[]>} all of the player's games have been handed over */
export const exported = signal();

/**
 * A download may save nothing from an iOS home screen, so there the file is shared. That is refused
 * unless the player has just pressed something.
 * @param {File} file
 * @returns {Promise<"saved" | "cancelled" | "refused">}
 */
export async function saveFile(file) {
  const shared = { files: [file] }; // with a title, iOS would save that too, as a second file
  if (isIOS && isOnHomeScreen && navigator.canShare?.(shared)) {
    return navigator.share(shared).then(
      () => "saved",
      (error) => (error.name === "AbortError" ? "cancelled" : "refused"),
    );
  }
  const href = URL.createObjectURL(file);
  el("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  return "saved";
}
