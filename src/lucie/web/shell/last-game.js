/** The way back to a game that was replaced, or set aside for another. */

import { el } from "../browser/dom.js";
import { t } from "../messages.js";
import * as session from "../session.js";
import { button } from "../widgets/dialog.js";
import { notify } from "../widgets/notices.js";
import { hidePanel, showPanel } from "../widgets/strip.js";

/** @import {View} from "../types.js" */

export const lastGame = () => session.view.replaced ?? session.view.kept;
export const backToLastGame = () => session.tryToOpen({ how: "resume", source: lastGame() });

/** @param {View} view @param {View | undefined} before */
export function offerLastGame(view, before) {
  const hide = () => hidePanel("last-game");
  const isNew = view.id !== before?.id;
  if (isNew && view.kept === before?.id) notify({ code: "table.kept" });
  if (!view.replaced) return hide();
  if (!isNew) return;
  const back = button(t("menu.back"), backToLastGame, { class: "link" });
  showPanel("last-game", [el("div", {}, back)], hide);
}
