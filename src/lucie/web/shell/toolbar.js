/** The few buttons under the table. Each keeps its place for the whole of a game. */

import { icon } from "../art/icons.js";
import { byId, el, fill, setText } from "../browser/dom.js";
import { isResting, REPEAT_MS, rest } from "../browser/presses.js";
import { commands, openMoves } from "../game/commands.js";
import { borrowedFor, shownView, table } from "../game/driver.js";
import { hooks } from "../game/hooks.js";
import { t } from "../messages.js";
import * as session from "../session.js";
import { pace } from "../settings.js";
import { focusTable } from "../widgets/dialog.js";
import { clearNotice } from "../widgets/notices.js";

/** @import {IconName} from "../art/icons.js" */

const SHUFFLING_MS = 900;
const LOOKING_MS = 600;
/** Pressed twice, these would take back the first press, or do something else. */
const ONCE = ["merci", "redeal"];

/** Those that share a place are never shown together. @type {Record<string, [IconName, () => unknown]>[]} */
const PLACES = [
  { new: ["plus", () => hooks.showNewGame()] },
  { hint: ["hint", commands.hint], result: ["cup", () => hooks.openResult()] },
  { coach: ["coach", commands.coach] },
  { undo: ["undo", commands.undo] },
  { redo: ["redo", commands.redo] },
  { redeal: ["redeal", commands.redeal] },
  { merci: ["merci", commands.merci], "run-home": ["home", commands.runHome] },
];

/** @type {Record<string, HTMLButtonElement>} */
const buttons = {};
const redealsLeft = el("b", { "data-testid": "redeals" });

/** Press a button by its key, even one that is out of sight: it then says why. @param {string} name */
export function useTool(name) {
  if (isResting(buttons[name])) return;
  if (ONCE.includes(name)) rest(buttons[name], REPEAT_MS);
  clearNotice(); // it would lie over a hint
  PLACES.find((place) => name in place)?.[name][1]();
}

export function buildToolbar() {
  const places = PLACES.map((place) => {
    for (const [name, [picture]] of Object.entries(place)) {
      const attributes = { type: "button", class: "tool away", "data-tool": name };
      const label = el("span", {}, t(`tool.${name}`));
      const onclick = () => useTool(name);
      buttons[name] = el("button", { ...attributes, onclick }, icon(picture), label);
    }
    return el("div", {}, ...Object.keys(place).map((name) => buttons[name]));
  });
  buttons.redeal.append(" ", redealsLeft);
  fill(byId("toolbar"), places);
}

export function updateToolbar() {
  const view = shownView();
  const game = session.games[view.game];
  const live = !view.ended && !borrowedFor;
  const stuck = live && !openMoves(view);
  const canRedeal = live && view.moves.includes("redeal");
  const hasResult = view.ended && view.id === session.view.id;
  const { merci, redeals } = view.position;
  buttons.redeal.hidden = !game.shuffles && !game.ordered_redeal;
  setText(redealsLeft, `${redeals}`);
  redealsLeft.hidden = !game.shuffles;
  redealsLeft.classList.toggle("away", !redeals);
  buttons.merci.hidden = !game.merci;
  buttons["run-home"].hidden = game.forced_home;
  set("new", true, true);
  set("hint", !hasResult, live);
  set("result", hasResult, true);
  set("coach", true, true);
  set("undo", true, view.can_undo && !borrowedFor);
  set("redo", true, view.can_redo && live);
  set("redeal", true, canRedeal, stuck && canRedeal);
  const runsHome = view.straight_run && live && !game.forced_home;
  set("merci", merci && !redeals && !view.ended && !runsHome, live, stuck);
  set("run-home", runsHome, true, true);
  buttons.merci.setAttribute("aria-pressed", `${table.selection.choosingMerci}`);
}

/** A second redeal must not be spent on a layout that nobody has seen. */
export const restAfterShuffle = () => rest(buttons.redeal, SHUFFLING_MS * pace() + LOOKING_MS);

/** @param {string} name @param {boolean} shown @param {boolean} enabled @param {boolean} [standsOut] */
function set(name, shown, enabled, standsOut = false) {
  const button = buttons[name];
  if (!shown && document.activeElement === button) focusTable();
  button.classList.toggle("away", !shown);
  // Not `disabled`, which would drop the focus, and a tap that is early for its turn.
  button.setAttribute("aria-disabled", `${!enabled}`);
  button.classList.toggle("stands-out", standsOut);
}
