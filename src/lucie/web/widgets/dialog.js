/** Dialogs and their buttons. */

import { icon } from "../art/icons.js";
import { el, fill } from "../browser/dom.js";
import { t } from "../messages.js";

/** @import {Child} from "../browser/dom.js" */

let made = 0;

/** Where the focus goes when what held it is gone. */
export function focusTable() {
  const stop = document.querySelector('#table [tabindex="0"]');
  if (stop instanceof HTMLElement) stop.focus({ preventScroll: true });
}

/**
 * A modal dialog, removed from the page when it closes.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 * @param {string} [className]
 */
export function openDialog(title, content, className = "") {
  const id = `title-${++made}`;
  const body = el(
    "div",
    { class: "body", tabindex: 0, role: "group", "aria-labelledby": id },
    ...content,
  );
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: className, "aria-labelledby": id },
    el("h2", { id }, title),
    body,
    closeButton(() => dialog.close()),
  );
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (document.activeElement === document.body) focusTable();
  });
  // Only a press that began on the backdrop closes: a text selection may end there.
  let onBackdrop = false;
  dialog.addEventListener("pointerdown", (event) => {
    onBackdrop = event.target === dialog;
  });
  dialog.addEventListener(
    "click",
    () => onBackdrop && !className.includes("firm") && dialog.close(),
  );
  dialog.addEventListener("keydown", () => {
    onBackdrop = false;
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} label @param {() => unknown} run @param {Record<string, any>} [attributes] */
export const button = (label, run, attributes = {}) =>
  el("button", { type: "button", class: "button", onclick: () => run(), ...attributes }, label);

/** A button that closes its dialog first. @type {typeof button} */
export function exitButton(label, run, attributes) {
  const leave = () => {
    element.closest("dialog")?.close();
    run();
  };
  const element = button(label, leave, attributes);
  return element;
}

/** @param {() => unknown} run */
export const closeButton = (run) =>
  fill(button("", run, { class: "close", "aria-label": t("dialog.close") }), icon("close"));

export const PRIMARY = { class: "button primary" };

/** @param {(Child | Child[])[]} buttons */
export const actions = (...buttons) => el("div", { class: "actions" }, ...buttons);

/**
 * Ask before something that cannot be undone.
 * @param {string} title
 * @param {string | Node[]} question
 * @param {string} yes
 * @param {() => unknown} run
 * @param {boolean} [grave] Enter cancels
 */
export function confirm(title, question, yes, run, grave = false) {
  openDialog(title, [
    typeof question === "string" ? el("p", {}, question) : question,
    actions(
      exitButton(t("dialog.cancel"), () => {}, { autofocus: grave }),
      exitButton(yes, run, { ...PRIMARY, autofocus: !grave }),
    ),
  ]);
}
