/** Ways to begin: any deal, this one again, a number, and whatever the coach adds. */

import { el } from "../browser/dom.js";
import { shownView } from "../game/driver.js";
import { hooks } from "../game/hooks.js";
import { t } from "../messages.js";
import * as session from "../session.js";
import { actions, exitButton, openDialog, PRIMARY } from "../widgets/dialog.js";
import { fieldForm } from "../widgets/forms.js";

/** @import {Opening} from "../types.js" */

export function showNewGame() {
  const view = shownView();
  const game = session.games[view.game];
  const close = () => dialog.close();
  /** @param {Opening} how */
  const begin = (how) => () => session.tryToOpen({ source: view.id, ...how });
  const number = el("input", {
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    maxlength: 40,
  });
  const dialog = openDialog(t("new.title", { game: game.id }), [
    actions(
      exitButton(t("new.fresh"), begin({ how: "fresh" }), { ...PRIMARY, autofocus: true }),
      exitButton(t("new.restart"), begin({ how: "restart" })),
    ),
    view.leaving_loses && el("p", { class: "aside" }, t("new.counts")),
    hooks.newGame.map((section) => section(view, close)),
    el("h3", {}, t("new.number-title")),
    fieldForm(t("new.number"), number, t("new.play"), async (text) => {
      await session.open({ how: "chosen", game: game.id, number: text });
      close();
      // The server resumes a deal that is on the table, even a finished one.
      if (session.view.closed) await session.tryToOpen({ how: "restart", source: session.view.id });
    }),
  ]);
}
