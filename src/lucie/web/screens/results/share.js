/** One game for somebody else: its result in a few lines, a link to its deal, or its record. */

import { get, request } from "../../api.js";
import { icon } from "../../art/icons.js";
import { el, fill } from "../../browser/dom.js";
import { DECK, homeCount } from "../../cards.js";
import { today } from "../../clock.js";
import { assess, assessmentOf } from "../../game/assessing.js";
import { daily } from "../../game/daily.js";
import { markOf } from "../../game/kinds.js";
import { linkTo } from "../../host.js";
import { gameName, t } from "../../messages.js";
import * as session from "../../session.js";
import { actions, button, confirm, openDialog, PRIMARY } from "../../widgets/dialog.js";
import { copy, copyForm, outcome } from "../../widgets/forms.js";

/** @import {DealCount, View} from "../../types.js" */

const SQUARES = 8;

/** The streak that this game, if it is today's deal, has brought. @param {View} view */
export const streakAt = ({ how, date, game }) =>
  (how === "daily" && date === today() && game === session.view.game && daily?.streak) || 0;

/** A daily deal goes by its date: by its number it would be practice for whoever opens it. @param {View} view */
const linkOf = ({ game, date, number }) =>
  date || number ? linkTo(game, date ?? `${number}`) : "";

/** @param {DealCount} deal */
function squares({ home, most_home }) {
  const most = most_home ?? home;
  const share = (/** @type {number} */ count) => Math.floor((count * SQUARES) / DECK.length);
  const [got, missed] = [share(home), Math.max(share(most) - share(home), Number(most > home))];
  return `${"🟩".repeat(got)}${"🟨".repeat(missed)}${"⬜".repeat(SQUARES - got - missed)} ${home}/${most}`;
}

/** It names no card and no move. @param {View} view */
function resultInWords(view) {
  const { game, date, score, status, position } = view;
  const streak = streakAt(view);
  const facts = [
    status === "won"
      ? t("history.won", { score })
      : t("share.home", { count: homeCount(position) }),
    markOf(view),
    streak > 1 && t("daily.run", { count: streak }),
  ];
  return [
    date ? t("daily.line", { game, date }) : gameName(game),
    facts.filter(Boolean).join(" · "),
    ...(assessmentOf(view)?.deals.map(squares) ?? []),
    linkOf(view),
  ]
    .filter(Boolean)
    .join("\n");
}

/** @param {string} text @returns {Promise<boolean>} whether the device's share sheet came up */
const byShareSheet = async (text) =>
  navigator.share?.({ text }).then(
    () => true,
    (error) => error.name === "AbortError",
  ) ?? false;

/** Straight to the share sheet, if there is one and the result is whole. @param {View} view */
export async function shareResult(view) {
  const isWhole = view.closed && (assessmentOf(view) || !session.games[view.game].has_odds);
  if (!(isWhole && (await byShareSheet(resultInWords(view))))) showShare(view);
}

/** @param {View} view */
export function showShare(view) {
  if (!view.can_reveal) return showWays(view).catch(session.report);
  const { id, revision } = view;
  const reveal = async () => {
    const shown = await request("POST", `/tables/${id}/actions`, { action: "reveal", revision });
    await session.refresh();
    await showWays(shown);
  };
  const warning = t(view.ended ? "share.warning-ended" : "share.warning");
  confirm(t("menu.share"), warning, t("share.anyway"), () => reveal().catch(session.report));
}

/** @param {View} view */
async function showWays(view) {
  const { text, number } = await get(`/tables/${view.id}/record`);
  const game = await session.gameOf(view.game);
  const isResult = view.ended && !view.pasted;
  const words = () => (isResult ? resultInWords(view) : linkOf(view));
  const [preview, said] = [el("p", { class: "message", "data-testid": "message" }), outcome()];
  const send = async () => (await byShareSheet(words())) || copy(words(), said);
  const link = el("input", { readonly: true, value: linkOf(view) });
  const record = el("textarea", { readonly: true, rows: 5 }, text);
  const hasSheet = "share" in navigator;
  const forms = [
    number && copyForm(t("share.link", { number }), link, t("share.copy-link")),
    copyForm(t("share.record"), record, t("share.copy-record")),
  ];
  const more = () =>
    el("details", { class: "more" }, el("summary", {}, t("share.more"), icon("down")), forms);
  const dialog = openDialog(t("menu.share"), [
    isResult && fill(preview, words()),
    (isResult || (hasSheet && number)) &&
      actions(button(t(hasSheet ? "result.share" : "share.copy-result"), send, PRIMARY)),
    said,
    isResult ? more() : forms,
  ]);
  if (!isResult || !view.closed || !game.has_odds || assessmentOf(view)) return;
  await assess(view, () => dialog.open);
  fill(preview, words());
}
