/** The few buttons under the table. */

import { icon } from "../art/icons.js";
import { byId, el, fill } from "../dom.js";
import { t } from "../messages.js";
import * as session from "../session.js";
import { focusTable } from "../table/focus.js";
import * as stage from "../table/stage.js";
import * as taps from "../table/taps.js";
import { commands, openMoves } from "./commands.js";
import { showNewGame } from "./new-game.js";
import { showResult } from "./result.js";

/** @import {IconName} from "../art/icons.js" */

/** @type {Record<string, [IconName, () => unknown]>} */
const TOOLS = {
  new: ["plus", showNewGame],
  hint: ["hint", commands.hint],
  result: ["cup", showResult],
  undo: ["undo", commands.undo],
  redo: ["redo", commands.redo],
  redeal: ["redeal", commands.redeal],
  merci: ["merci", commands.merci],
  "run-home": ["home", commands.runHome],
};

/** @type {Record<string, HTMLButtonElement>} */
const buttons = {};

export function buildToolbar() {
  for (const [name, [picture, run]] of Object.entries(TOOLS)) {
    const attributes = { type: "button", class: "tool", hidden: true, onclick: () => run() };
    buttons[name] = el("button", attributes, icon(picture), el("span", {}, t(`tool.${name}`)));
    buttons[name].dataset.tool = name;
  }
  fill(byId("toolbar"), Object.values(buttons));
}

export function updateToolbar() {
  const { view } = session;
  const game = session.game();
  const live = !view.ended && !stage.previewing;
  const stuck = live && !openMoves(view);
  const canRedeal = live && view.moves.includes("redeal");
  const { merci, redeals } = view.position;
  set("new", true, true);
  set("hint", !view.ended, true);
  set("result", view.ended, true);
  set("undo", true, view.can_undo && !stage.previewing);
  set("redo", true, view.can_redo && live);
  set("redeal", Boolean(game.shuffles || game.ordered_redeal), canRedeal, stuck && canRedeal);
  set("merci", merci && !redeals && !view.ended, live, stuck);
  set("run-home", view.straight_run && live, true, true);
  buttons.merci.setAttribute("aria-pressed", `${taps.choosingMerci}`);
}

/** @param {string} name @param {boolean} shown @param {boolean} enabled @param {boolean} [standsOut] */
function set(name, shown, enabled, standsOut = false) {
  const button = buttons[name];
  if (!shown && document.activeElement === button) focusTable();
  button.hidden = !shown;
  // Not `disabled`, which would drop the focus, and a tap that is early for its turn.
  button.setAttribute("aria-disabled", `${!enabled}`);
  button.classList.toggle("stands-out", standsOut);
}
