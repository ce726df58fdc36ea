/** What the toolbar's buttons and their keys do. One that is dimmed only says why. */

import { t } from "../messages.js";
import * as session from "../session.js";
import { confirm } from "../widgets/dialog.js";
import { notify } from "../widgets/notices.js";
import { borrower, inPlay, isOpen, table } from "./driver.js";
import { hooks } from "./hooks.js";

/** @import {Action, View} from "../types.js" */

/** @type {Action} */
const REDEAL = { action: "move", move: "redeal" };

/** @param {View} view */
export const openMoves = (view) => view.moves.filter((move) => move.includes("-")).length;

/** @param {View} view */
function redealOrAsk(view) {
  // A redeal that keeps the order can be undone, so it needs no second thought.
  if (!view.moves.includes("redeal") || session.game().ordered_redeal) return REDEAL;
  if (view.needs_layout) return void hooks.typedRedeal();
  const count = openMoves(view);
  if (!count || table.pointed.advised === "redeal") return REDEAL;
  const redeal = () => session.act((now) => (now.revision === view.revision ? REDEAL : undefined));
  confirm(t("redeal.title"), t("redeal.question", { count }), t("redeal.anyway"), redeal);
}

/** @param {View} view @returns {Action | undefined} */
const undo = (view) =>
  view.can_undo ? { action: "undo" } : void notify({ code: "illegal.no-undo" });

/** @param {View} view */
function merci({ position }) {
  if (position.merci && !position.redeals) return table.selection.toggleMerci();
  const used = session.game().merci ? "illegal.merci-used" : "illegal.no-merci";
  notify({ code: position.merci ? "illegal.merci-early" : used });
}

function redeal() {
  // A second press that waits behind the first must not spend a redeal too.
  const { redeals } = session.view.position;
  inPlay((view) => (view.position.redeals === redeals ? redealOrAsk(view) : undefined));
}

/** It goes to whoever has the table. @param {string} tool @param {() => unknown} inTheGame */
const command = (tool, inTheGame) => () => void (borrower ? borrower.press(tool) : inTheGame());

export const commands = {
  undo: command("undo", () => isOpen() && session.act(undo)),
  redo: command("redo", () => inPlay(() => ({ action: "redo" }))),
  runHome: () => inPlay(() => ({ action: "run-home" })),
  hint: command("hint", () => hooks.hint()),
  coach: command("coach", () => hooks.coach()),
  redeal: command("redeal", redeal),
  merci: command("merci", () => inPlay(merci)),
};
