/** The result card: how the score adds up, and what can be done with it. */

import { el, fill, phrases, term } from "../../browser/dom.js";
import { rest } from "../../browser/presses.js";
import { borrowedFor, table } from "../../game/driver.js";
import { hooks } from "../../game/hooks.js";
import { playWin } from "../../game/sounds.js";
import { duration, t } from "../../messages.js";
import * as session from "../../session.js";
import { pace, settings, settingsArrived } from "../../settings.js";
import { celebrate } from "../../table/celebration.js";
import { actions, button, exitButton, openDialog, PRIMARY } from "../../widgets/dialog.js";
import { showRefusal } from "../../widgets/forms.js";
import { onDemand } from "../../widgets/on-demand.js";
import { nameField, nameForm, savedAs } from "./name-form.js";

/** @import {Reason, View} from "../../types.js" */

const CELEBRATION_MS = 1500; // before the card covers it
const LAST_LOOK_MS = 500;
const LATE_TAP_MS = 900; // a tap that was meant for the table must not press what opens over it

/** @type {{dialog: HTMLDialogElement, body: HTMLElement, field: HTMLInputElement} | undefined} */
let card;
let due = false;
let witnessed = false; // the game ended here, not before a reload

export function showResult() {
  if (card?.dialog.open) return;
  const { view } = session;
  const body = el("div", { "data-testid": "result" });
  const title = t(view.pasted ? "result.pasted" : `result.${view.status}`);
  // One field for as long as the card is open, so that what is typed in it stays.
  const field = nameField();
  card = {
    body,
    field,
    dialog: openDialog(title, [body], `result firm ${view.pasted ? "" : view.status}`),
  };
  describe(view);
}

/** @param {View} view */
function sum(view) {
  const game = session.game();
  const { cards, redeals, merci } = view.points;
  return el(
    "dl",
    { class: "sum" },
    term(t("result.cards"), cards),
    redeals > 0 && term(t("result.redeals", { count: view.position.redeals }), `+ ${redeals}`),
    merci > 0 && term(t("result.merci"), `+ ${merci}`),
    term(t("result.total", { top: game.top_score }), view.score, { class: "total" }),
  );
}

/** @param {View} view @param {HTMLInputElement} field */
function saving(view, field) {
  if (view.saved_name) {
    const hall = () =>
      onDemand(
        () => import("./hall.js"),
        (it) => it.showHall(view),
      );
    const saved = el("p", {}, savedAs(view));
    return el("div", { class: "saved" }, saved, button(t("menu.hall"), hall, { autofocus: true }));
  }
  if (!view.can_save) return !view.counts && el("p", { class: "aside" }, t("result.uncounted"));
  return nameForm(view.list, field, async (name, outcome) => {
    const refuse = (/** @type {Reason} */ reason) => showRefusal(outcome, reason);
    return (await session.act({ action: "save", name }, refuse)) ? session.view : undefined;
  });
}

/** @param {View} view */
function describe(view) {
  if (!card) return;
  const { body, field } = card;
  const automatic = view.move_count > view.cursor;
  const facts = [
    t(automatic ? "result.moves-with-home" : "result.moves", { count: view.move_count }),
    settings.page.clock !== "off" && duration(view.elapsed_ms),
    view.number && t("result.number", { number: view.number }),
  ];
  const reveal = () => session.act({ action: "reveal" });
  const undo = t(view.closed ? "result.undo-copy" : "result.undo");
  const hadFocus = body.contains(document.activeElement);
  fill(
    body,
    sum(view),
    el("p", { class: "aside facts" }, phrases(facts.filter(Boolean).join(" · "))),
    hooks.result.map((line) => line(view)),
    saving(view, field),
    actions(
      view.status === "playing" &&
        !view.closed &&
        exitButton(t("result.continue"), () => session.act({ action: "continue" })),
      view.can_undo && exitButton(undo, () => session.act({ action: "undo" })),
      exitButton(t("result.review"), () => hooks.review(view.id)),
      view.can_reveal && button(t("result.reveal"), reveal),
      exitButton(t("result.replay"), () => session.tryToOpen({ how: "restart", source: view.id })),
      exitButton(
        t("new.fresh"),
        () => session.tryToOpen({ how: "fresh", source: view.id }),
        PRIMARY,
      ),
    ),
    !view.closed && view.counts && el("p", { class: "aside" }, t("result.open")),
  );
  if (hadFocus) body.querySelector("button")?.focus();
}

export function installResult() {
  settingsArrived.listen(() => card?.dialog.open && describe(session.view));
  session.viewChanged.listen((view, before) => {
    const same = view.id === before?.id;
    witnessed = same;
    if (!view.ended || !same) card?.dialog.close();
    else if (card?.dialog.open) describe(view);
    if (!view.ended || !same || !before.ended) due = view.ended && (same || !view.saved_name);
  });
  table.settled.listen(() => {
    if (!due || borrowedFor) return;
    due = false;
    const { id, status } = session.view;
    if (!witnessed || status === "playing") return showResult();
    if (status === "won") {
      playWin();
      celebrate(table.board);
    }
    const interrupt = () => {
      const { view } = session;
      if (view.id !== id || !view.ended || document.querySelector("dialog")) return;
      showResult();
      if (card) rest(card.dialog, LATE_TAP_MS);
    };
    setTimeout(interrupt, (status === "won" ? CELEBRATION_MS : LAST_LOOK_MS) * pace());
  });
}
