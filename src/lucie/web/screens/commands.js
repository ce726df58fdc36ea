/** What the toolbar's buttons and their keys do. */

import { hooks } from "../hooks.js";
import { t } from "../messages.js";
import { notify } from "../notices.js";
import * as session from "../session.js";
import * as taps from "../table/taps.js";
import { confirm } from "./dialog.js";

/** @import {View} from "../types.js" */

const REDEAL = { action: "move", move: "redeal" };

/** @param {View} view */
export const openMoves = (view) => view.moves.filter((move) => move.includes("-")).length;

/** @param {View} view */
function redealOrAsk(view) {
  const count = openMoves(view);
  if (view.needs_layout && view.moves.includes("redeal")) hooks.typedRedeal();
  // A redeal that keeps the order can be undone, so it needs no second thought.
  else if (!count || session.game().ordered_redeal || !view.moves.includes("redeal")) return REDEAL;
  else {
    const redeal = () =>
      session.act((now) => (now.revision === view.revision ? REDEAL : undefined));
    confirm(t("redeal.title"), t("redeal.question", { count }), t("redeal.anyway"), redeal);
  }
  return undefined;
}

export const commands = {
  undo: () => taps.isOpen() && session.act({ action: "undo" }),
  redo: () => taps.isOpen() && session.act({ action: "redo" }),
  runHome: () => taps.isOpen() && session.act({ action: "run-home" }),
  hint: () => hooks.hint(),
  redeal() {
    // A double tap must not spend a second redeal on a layout that nobody has seen.
    const { redeals } = session.view.position;
    if (!taps.isOpen()) return;
    session.act((view) => (view.position.redeals === redeals ? redealOrAsk(view) : undefined));
  },
  merci() {
    const { merci, redeals } = session.view.position;
    if (merci && !redeals) return taps.toggleMerci();
    const used = session.game().merci ? "illegal.merci-used" : "illegal.no-merci";
    notify({ code: merci ? "illegal.merci-early" : used });
  },
};
