/** One game as a link or a record. */

import { get, request } from "../../api.js";
import { el } from "../../browser/dom.js";
import { linkTo } from "../../host.js";
import { t } from "../../messages.js";
import * as session from "../../session.js";
import { confirm, openDialog } from "../../widgets/dialog.js";
import { copyForm } from "../../widgets/forms.js";

/** @import {View} from "../../types.js" */

/** @param {View} view */
export function showShare(view) {
  const show = () => showRecord(view).catch(session.report);
  if (!view.can_reveal) return show();
  const { id, revision } = view;
  const reveal = async () => {
    await request("POST", `/tables/${id}/actions`, { action: "reveal", revision });
    await session.refresh();
    await show();
  };
  const warning = t(view.ended ? "share.warning-ended" : "share.warning");
  confirm(t("menu.share"), warning, t("share.anyway"), () => reveal().catch(session.report));
}

/** @param {{id: string, game: string}} played */
async function showRecord({ id, game }) {
  const { text, number } = await get(`/tables/${id}/record`);
  const link = el("input", { readonly: true, value: number && linkTo(game, number) });
  const record = el("textarea", { readonly: true, rows: 6 }, text);
  openDialog(t("menu.share"), [
    number && copyForm(t("share.link"), link, t("share.copy-link")),
    copyForm(t("share.record"), record, t("share.copy-record")),
  ]);
}
