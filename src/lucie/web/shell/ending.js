/** When a game ends: the celebration, then its card; and once it is left, the coach's assessment. */

import { pause } from "../api.js";
import { catchUp } from "../game/assessing.js";
import { borrowedFor, table } from "../game/driver.js";
import { playWin } from "../game/sounds.js";
import { openResult } from "../screens/index.js";
import * as session from "../session.js";
import { pace } from "../settings.js";
import { celebrate } from "../table/celebration.js";

const LAST_LOOK_MS = 500;

export function installEnding() {
  let due = false;
  let witnessed = false; // the game ended here, not before a reload
  session.follow((view, before) => {
    const same = view.id === before?.id;
    witnessed = same;
    if (!view.ended || !same || !before.ended) due = view.ended && (same || !view.saved_name);
    const hasLeft = !view.replaced && (same ? before.replaced : before?.ended);
    if (hasLeft && session.game().has_odds) catchUp(view.game, () => session.view.id === view.id);
  });
  const showIfDue = () => {
    if (!due || borrowedFor) return;
    due = false;
    const { status } = session.view;
    if (!witnessed || status === "playing") return openResult();
    if (status === "lost") return openResult(pause(LAST_LOOK_MS * pace()));
    playWin();
    openResult(celebrate(table.board));
  };
  table.settled.listen(showIfDue);
  if (table.isSettled) showIfDue();
}
