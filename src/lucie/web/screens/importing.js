/** An import under way. If its dialog is closed, it goes on under the table, and so can the game. */

import { Refusal, request } from "../api.js";
import { el, fill } from "../browser/dom.js";
import { say, t } from "../messages.js";
import { announce } from "../widgets/notices.js";
import { hidePanel, showPanel } from "../widgets/strip.js";

/** @param {File} file @param {HTMLElement} place in a dialog */
export async function importFile(file, place) {
  const bar = el("progress", { "aria-label": t("data.working") });
  Object.assign(bar.style, { display: "block", width: "100%", accentColor: "var(--accent)" });
  fill(place, t("data.working"), bar);
  const moveToTable = () => showPanel("import", [el("p", {}, t("data.meanwhile"), bar)]);
  const dialog = place.closest("dialog");
  dialog?.addEventListener("close", moveToTable);
  /** The last step cannot tell how far it is. @param {number} share */
  const onProgress = (share) =>
    share < 1 ? bar.setAttribute("value", `${share}`) : bar.removeAttribute("value");
  try {
    return await request("POST", "/import", file, { onProgress });
  } catch (error) {
    if (error instanceof Refusal && !place.isConnected) showOutcome(say(error.reason));
    throw error;
  } finally {
    dialog?.removeEventListener("close", moveToTable);
  }
}

/** For a player who has gone back to the game. @param {string} sentence */
export function showOutcome(sentence) {
  showPanel("import", [el("p", {}, sentence)], () => hidePanel("import"));
  announce(sentence);
}
