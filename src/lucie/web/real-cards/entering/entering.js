/** Solve my table: a position, each of its redeals, and the correction of the last one. */

import { Refusal } from "../../api.js";
import { el } from "../../browser/dom.js";
import { gameName, t } from "../../messages.js";
import { openResult } from "../../screens/index.js";
import * as session from "../../session.js";
import { choice, toggle } from "../../widgets/forms.js";
import { notify } from "../../widgets/notices.js";
import { lead } from "../leading/leading.js";
import { note, recall } from "../notes.js";
import { change, isBlank, newDraft, notedDraft } from "./draft.js";
import { layoutOf, planOfDeal, planOfRedeal } from "./entered.js";
import { openForm } from "./form.js";

/** @import {Action, Reason, View} from "../../types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Layout} from "./entered.js" */

/** A draft without cards gives way when another game has come on the table. */
async function draftOfTable() {
  const [noted, onTable] = [notedDraft("table"), session.view.game];
  if (!noted || (isBlank(noted) && noted.about !== onTable)) return newDraft("table", onTable);
  try {
    await session.gameOf(noted.game ?? noted.about);
    return noted;
  } catch (error) {
    if (!(error instanceof Refusal) || error.passing) throw error;
    return { ...noted, game: onTable };
  }
}

export async function enterTable() {
  const draft = await draftOfTable();
  if (document.querySelector("dialog[open].entering")) return;
  const game = () => session.games[draft.game ?? draft.about];
  const ids = new Set([game().id, session.view.game].filter((id) => id.includes("+")));
  for (const { id } of session.namedGames()) ids.add(id);
  /** What was not chosen is left to the text, which may state it. */
  const rescues = () => ({
    redeals: draft.redeals !== undefined && draft.redeals <= game().shuffles ? draft.redeals : null,
    merci: game().merci ? (draft.merci ?? null) : null,
  });
  /** @param {() => void} redraw */
  const above = (redraw) => {
    const { id, shuffles, merci } = game();
    const counts = [...Array(shuffles + 1).keys()].reverse();
    return [
      choice(
        t("entering.game"),
        [...ids].map((each) => [each, gameName(each)]),
        id,
        (chosen) => {
          change(draft, { game: chosen });
          redraw();
        },
      ),
      shuffles > 0 &&
        choice(
          t("entering.redeals"),
          counts.map((count) => [`${count}`, `${count}`]),
          `${rescues().redeals ?? shuffles}`,
          (count) => change(draft, { redeals: Number(count) }),
        ),
      merci &&
        toggle(t("entering.merci"), draft.merci ?? true, (on) => change(draft, { merci: on })),
    ];
  };
  openForm(draft, {
    title: t("coach.menu.type"),
    submit: t("entering.solve"),
    plan: () => planOfDeal(game()),
    above,
    async send(board, reading) {
      await session.open({ how: "typed", game: game().id, board, reading, ...rescues() });
      const taken = /** @type {View & {reading?: string}} */ (session.view).reading;
      lead();
      if (taken && !reading) notify({ code: `typing.read-${taken}` });
    },
  });
}

/** @param {"redeal" | "correction"} name @param {string} about @param {Layout} [layout] */
function draftOfRedeal(name, about, layout) {
  const noted = notedDraft(name);
  return noted?.about === about ? noted : newDraft(name, about, layout);
}

/** @param {Draft} draft @param {Action} action */
async function sendRedeal(draft, action) {
  const { id, ended } = session.view;
  /** @type {Reason} */
  let reason = { code: "table.stale" };
  const accepted = await session.act(action, (refused) => {
    reason = refused;
  });
  if (!accepted) throw new Refusal(422, reason);
  note(draft.name, null);
  // The result card comes by itself only as a game ends, and this one had.
  if (ended && session.view.ended && session.view.id === id) setTimeout(openResult);
  // A game that was over goes on as a copy.
  if (session.view.id !== id || recall("led")?.table === id) lead();
}

export function enterRedeal() {
  if (document.querySelector("dialog[open].entering")) return;
  const { id, position } = session.view;
  const plan = planOfRedeal(session.game(), position.piles.flat());
  const draft = draftOfRedeal("redeal", `${id} ${position.redeals}`);
  openForm(draft, {
    title: t("entering.redeal-title"),
    submit: t("entering.redeal"),
    plan: () => plan,
    above: () => [el("p", {}, t("entering.shuffle", { count: plan.cards.length }))],
    send: (layout) => sendRedeal(draft, { action: "move", move: "redeal", layout }),
  });
}

export function correctRedeal() {
  const { id, position, last_layout: fans, last_move } = session.view;
  if (!fans || document.querySelector("dialog[open].entering")) return;
  const plan = planOfRedeal(session.game(), fans.flat());
  const about = `${id} ${position.redeals}`;
  const draft = draftOfRedeal("correction", about, layoutOf(plan, fans, []));
  const words = last_move === "redeal" ? "entering.correcting" : "entering.correcting-late";
  openForm(draft, {
    title: t("coach.menu.correct"),
    submit: t("entering.correct"),
    plan: () => plan,
    above: () => [el("p", {}, t(words))],
    send: (layout) => sendRedeal(draft, { action: "correct-redeal", layout }),
  });
}
