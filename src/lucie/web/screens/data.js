/** The player's own data: out to a file, in from one, on to another device, or gone. */

import { ask, get, Refusal, request } from "../api.js";
import { el, fill } from "../browser/dom.js";
import { exported, saveFile } from "../browser/saving.js";
import { today } from "../clock.js";
import { hooks } from "../game/hooks.js";
import * as host from "../host.js";
import { language, t } from "../messages.js";
import * as session from "../session.js";
import { loadSettings } from "../settings.js";
import { actions, button, confirm, openDialog } from "../widgets/dialog.js";
import { attempt, copyForm, fieldForm, outcome } from "../widgets/forms.js";
import { notify } from "../widgets/notices.js";
import { importFile, showOutcome } from "./importing.js";

/** Fetched whole before it is saved: a plain link would fail without a word. @param {HTMLElement} result */
async function saveExport(result) {
  const content = await ask(
    () => host.send("GET", "/export", undefined, {}),
    (response) => response.blob(),
  );
  const file = new File([content], `lucie-${today()}.json`, { type: "application/json" });
  /** @param {string} ifRefused */
  const save = async (ifRefused) => {
    const end = await saveFile(file);
    if (end === "saved") {
      fill(result);
      return exported.tell();
    }
    const again = button(t("data.save"), () => save("data.not-saved"));
    fill(result, t(end === "refused" ? ifRefused : "data.not-saved"), " ", again);
  };
  // After a long wait the press on Export has lapsed, and sharing needs a new one.
  await save("data.ready");
}

/** @param {Record<string, number>} counts */
function importInWords(counts) {
  const { updated, kept_both, practice, unreadable } = counts;
  const more = Object.entries({ updated, "kept-both": kept_both, practice, unreadable })
    .filter(([, count]) => count)
    .map(([name, count]) => t(`data.${name}`, { count }));
  return [t("data.imported", { ...counts, added: counts.added - updated }), ...more].join(" ");
}

/** @param {Record<string, number> | undefined} imported @param {(imported: Record<string, number>) => unknown} reopen */
function fileSection(imported, reopen) {
  const result = fill(outcome(), imported && importInWords(imported));
  const onchange = () =>
    attempt(result, async () => {
      const [file] = chooser.files ?? [];
      if (!file) return;
      // Cleared, so that choosing the same file again is a change too.
      const counts = await importFile(file, result).finally(() => {
        chooser.value = "";
      });
      const before = language;
      await loadSettings();
      await session.refresh();
      if (!result.isConnected) showOutcome(importInWords(counts));
      else if (language === before) fill(result, importInWords(counts));
      else reopen(counts);
    });
  const chooser = el("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    onchange,
  });
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    event.preventDefault();
    if (event.detail < 2) attempt(result, () => saveExport(result));
  };
  const link = el("a", { class: "button", href: host.exportLink, onclick }, t("data.export"));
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
  const [shown, trouble] = [el("div"), outcome()];
  const makeCode = () =>
    attempt(trouble, async () => {
      const { code } = await request("POST", "/player/code");
      fill(
        shown,
        copyForm(
          t("data.code"),
          el("input", { class: "code", readonly: true, value: code }),
          t("data.copy-code"),
        ),
      );
    });
  /** @param {string} code @param {boolean} leave */
  const carry = async (code, leave) => {
    await request("POST", "/player/carry", { code, leave });
    location.assign(host.home);
  };
  const field = el("input", {
    class: "code",
    autocomplete: "off",
    autocapitalize: "off",
    required: true,
  });
  return [
    el("h3", {}, t("data.carry")),
    el("p", {}, t("data.carry-about")),
    actions(button(t("data.make-code"), makeCode)),
    shown,
    trouble,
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
      for (const forget of hooks.erased) forget();
      location.assign(host.home);
    });
  const ask = () =>
    confirm(t("data.delete"), t("data.delete-question"), t("data.delete-yes"), erase, true);
  return [el("h3", {}, t("data.delete-title")), actions(button(t("data.delete"), ask)), result];
}

/** @param {Record<string, number>} [imported] reopened in the language that an import has brought */
export async function showData(imported) {
  const player = await get("/player");
  const field = el("textarea", { rows: 3, required: true, spellcheck: "false" });
  const dialog = openDialog(t("menu.data"), [
    fileSection(imported, (counts) => {
      dialog.close();
      showData(counts).catch(session.report);
    }),
    el("h3", {}, t("data.one")),
    fieldForm(t("data.paste"), field, t("data.open"), async (record) => {
      await session.open({ how: "imported", record });
      dialog.close();
      const { reading } = /** @type {{reading?: string}} */ (session.view);
      if (reading) notify({ code: `typing.record-${reading}` });
    }),
    player.public && carrySection(),
    hooks.data.flatMap((section) => section()),
    deleteSection(),
  ]);
}
