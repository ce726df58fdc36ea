/** The player's own data: out to a file, in from one, on to another device, or gone. */

import { get, Refusal, request } from "../api.js";
import { el, fill } from "../dom.js";
import { t } from "../messages.js";
import * as session from "../session.js";
import { loadSettings } from "../settings.js";
import { actions, attempt, button, confirm, fieldForm, openDialog, outcome } from "./dialog.js";

function fileSection() {
  const result = outcome();
  const onchange = () =>
    attempt(result, async () => {
      const [file] = chooser.files ?? [];
      if (!file) return;
      fill(result, t("data.working"));
      // Cleared, so that choosing the same file again is a change too.
      const counts = await request("POST", "/import", file).finally(() => {
        chooser.value = "";
      });
      const lost = counts.unreadable ? t("data.unreadable", { count: counts.unreadable }) : "";
      await loadSettings();
      await session.refresh();
      fill(result, `${t("data.imported", counts)} ${lost}`);
    });
  const chooser = el("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    onchange,
  });
  const link = el(
    "a",
    { class: "button", href: "/api/v1/export", download: true },
    t("data.export"),
  );
  return [
    el("h3", {}, t("data.file")),
    el("p", {}, t("data.about")),
    actions(
      link,
      button(t("data.import"), () => chooser.click()),
    ),
    chooser,
    result,
  ];
}

function carrySection() {
  const shown = outcome();
  const makeCode = () =>
    attempt(shown, async () => fill(shown, t("data.code", await request("POST", "/player/code"))));
  /** @param {string} code @param {boolean} leave */
  const carry = async (code, leave) => {
    await request("POST", "/player/carry", { code, leave });
    location.assign("/");
  };
  const field = el("input", { autocomplete: "off", autocapitalize: "off", required: true });
  return [
    el("h3", {}, t("data.carry")),
    el("p", {}, t("data.carry-about")),
    actions(button(t("data.make-code"), makeCode)),
    shown,
    fieldForm(t("data.enter-code"), field, t("data.use-code"), (code, result) =>
      carry(code, false).catch((error) => {
        if (!(error instanceof Refusal && error.status === 409)) throw error;
        const leave = () => attempt(result, () => carry(code, true));
        confirm(t("data.carry"), t("data.use-code-question"), t("data.use-code"), leave);
      }),
    ),
  ];
}

function deleteSection() {
  const result = outcome();
  const erase = () =>
    attempt(result, async () => {
      await request("DELETE", "/player");
      location.assign("/");
    });
  const ask = () =>
    confirm(t("data.delete"), t("data.delete-question"), t("data.delete-yes"), erase, true);
  return [el("h3", {}, t("data.delete-title")), actions(button(t("data.delete"), ask)), result];
}

export async function showData() {
  const player = await get("/player").catch(session.report);
  if (!player) return;
  const field = el("textarea", { rows: 3, required: true, spellcheck: "false" });
  const dialog = openDialog(t("menu.data"), [
    fileSection(),
    el("h3", {}, t("data.one")),
    fieldForm(t("data.paste"), field, t("data.open"), async (record) => {
      await session.open({ how: "imported", record });
      dialog.close();
    }),
    player.public && carrySection(),
    deleteSection(),
  ]);
}
