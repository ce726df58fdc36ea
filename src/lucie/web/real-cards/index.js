/** Playing with real cards: its ways in. All else in this folder but the notes loads on demand. */

import { el } from "../browser/dom.js";
import { hasGivenWay } from "../coach/advice.js";
import { menuItem } from "../coach/buttons.js";
import { homeAtOnce, homeInWords, isReal } from "../coach/sentences.js";
import { hooks } from "../game/hooks.js";
import { t } from "../messages.js";
import * as session from "../session.js";
import { actions, exitButton } from "../widgets/dialog.js";
import { styled } from "../widgets/on-demand.js";
import { forgetNotes, recall } from "./notes.js";

/** @import {View} from "../types.js" */

const withStyles = styled(new URL("real-cards.css", import.meta.url));
const entering = () => import("./entering/entering.js");
const leading = () => import("./leading/leading.js");

const enterTable = () => withStyles(entering, (it) => it.enterTable());
const correctRedeal = () => withStyles(entering, (it) => it.correctRedeal());
const lead = () => withStyles(leading, (it) => it.lead());

/** The result card takes the place of the step that would have named them. @param {View} view */
function lastToGoHome(view) {
  if (!isReal(view) || view.status === "playing") return null;
  // After a winning move they are simply all the rest.
  const cards = view.status === "won" ? homeAtOnce(view) : view.step.home;
  if (!cards.length) return null;
  return el("p", { "data-testid": "last-home" }, homeInWords("last", cards));
}

/** One wrong card in a redeal may be what ended the game. @param {View} view */
function offerToCorrect(view) {
  if (!view.last_layout || view.last_move !== "redeal") return null;
  return actions(exitButton(t("coach.menu.correct"), correctRedeal));
}

export function installRealCards() {
  hooks.typedRedeal = () => withStyles(entering, (it) => it.enterRedeal());
  hooks.correctRedeal = correctRedeal;
  hooks.erased.push(forgetNotes);
  const canLead = () => isReal(session.view) && !session.view.ended && !hasGivenWay();
  hooks.coachTools.push(
    menuItem("type", enterTable),
    menuItem("lead", lead, { when: canLead }),
    menuItem("correct", correctRedeal, { when: () => !!session.view.last_layout }),
  );
  hooks.ended.push(lastToGoHome, offerToCorrect);
  session.follow((view, before) => {
    if (view.id !== before?.id && recall("led")?.table === view.id) lead();
  });
}
