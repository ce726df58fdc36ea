/** The question before the coach's first help, which takes a game off its list. */

import { el } from "../browser/dom.js";
import { t } from "../messages.js";
import * as session from "../session.js";
import { changeSettings, settings } from "../settings.js";
import { confirm } from "../widgets/dialog.js";
import { toggle } from "../widgets/forms.js";

/** @param {string} label of the control that was pressed, which also says yes @param {() => unknown} help */
export function withConsent(label, help) {
  const { id, list } = session.view;
  if (["practice", "assisted"].includes(list) || settings.page.ask === "off") return void help();
  let never = false;
  const question = [
    el("p", {}, t("coach.ask.question")),
    toggle(t("coach.ask.never"), never, (on) => {
      never = on;
    }),
  ];
  confirm(t("coach.ask.title"), question, label, () => {
    if (never) changeSettings({ page: { ask: "off" } }).catch(session.report);
    if (session.view.id === id) help();
  });
}
