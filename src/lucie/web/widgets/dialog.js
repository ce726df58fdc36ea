/** Dialogs, and the few parts that they are built from. */

import { Refusal, serverIsBack } from "../api.js";
import { icon } from "../art/icons.js";
import { el, fill } from "../browser/dom.js";
import { say, t } from "../messages.js";
import { settingsArrived } from "../settings.js";
import { focusTable } from "../table/input/focus.js";

/** @import {Child} from "../browser/dom.js" */
/** @import {Reason} from "../types.js" */

let made = 0;

/**
 * A modal dialog, removed from the page when it closes.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 * @param {string} [className]
 */
export function openDialog(title, content, className = "") {
  const id = `title-${++made}`;
  const close = { type: "button", class: "close", "aria-label": t("dialog.close") };
  const body = el(
    "div",
    { class: "body", tabindex: 0, role: "group", "aria-labelledby": id },
    ...content,
  );
  const dialog = el(
    "dialog",
    { class: className, "aria-labelledby": id },
    el("h2", { id }, title),
    body,
    el("button", { ...close, onclick: () => dialog.close() }, icon("close")),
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

/**
 * A dialog that shows settings, and is built again when another tab changes them.
 * @param {() => string} title
 * @param {() => (Child | Child[])[]} content
 * @param {string} [className]
 */
export function openLiveDialog(title, content, className) {
  const dialog = openDialog(title(), content(), className);
  const [heading, body, close] = dialog.children;
  const controls = () => [...body.querySelectorAll("button, input, select")];
  const stop = settingsArrived.listen(() => {
    const focused = controls().findIndex((control) => control.matches(":focus"));
    fill(heading, title());
    fill(body, ...content());
    close.setAttribute("aria-label", t("dialog.close"));
    /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus({ preventScroll: true });
  });
  dialog.addEventListener("close", stop);
  return dialog;
}

/** @param {string} label @param {() => unknown} run @param {Record<string, any>} [attributes] */
export const button = (label, run, attributes = {}) =>
  el("button", { type: "button", class: "button", onclick: () => run(), ...attributes }, label);

export const PRIMARY = { class: "button primary" };

/** @param {(Child | Child[])[]} buttons */
export const actions = (...buttons) => el("div", { class: "actions" }, ...buttons);

/** A place for a form's refusal or its good news. */
export const outcome = () => el("p", { class: "outcome", role: "status" });

/**
 * Run some work, and put its refusal, if any, into `place`.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 */
export async function attempt(place, work) {
  place.classList.remove("error");
  fill(place);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(place, error.reason);
  }
}

/** @param {HTMLElement} place @param {Reason} reason */
export function showRefusal(place, reason) {
  place.classList.add("error");
  fill(place, say(reason));
  if (reason.code !== "page.offline") return;
  const stands = () => place.isConnected && place.textContent === say(reason);
  serverIsBack(stands).then((back) => {
    if (!back) return;
    place.classList.remove("error");
    fill(place, t("page.back"));
  });
}

/**
 * One labelled field and its button.
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} submit
 * @param {(value: string, outcome: HTMLElement) => Promise<unknown>} run
 * @param {Record<string, any>} [buttonAttributes]
 */
export function fieldForm(label, field, submit, run, buttonAttributes = {}) {
  const result = outcome();
  let sending = false;
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    await attempt(result, () => run(field.value, result)).finally(() => {
      sending = false;
    });
  };
  return el(
    "form",
    { class: `field-form ${field.localName}`, onsubmit },
    el("label", {}, el("span", {}, label), field),
    el("button", { class: "button", type: "submit", ...buttonAttributes }, submit),
    result,
  );
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 */
export function choice(label, options, chosen, change) {
  const select = el(
    "select",
    { onchange: () => change(select.value) },
    options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)),
  );
  const id = `choice-${++made}`;
  select.id = id;
  return el("div", { class: "choice" }, el("label", { for: id }, label), select);
}

/** @param {string} label @param {boolean} on @param {(on: boolean) => unknown} change */
export function toggle(label, on, change) {
  const box = el("input", { type: "checkbox", checked: on, onchange: () => change(box.checked) });
  return el("label", { class: "choice" }, el("span", {}, label), box);
}

/**
 * Ask before something that cannot be undone.
 * @param {string} title
 * @param {string | Node[]} question
 * @param {string} yes
 * @param {() => unknown} run
 * @param {boolean} [grave] Enter cancels
 */
export function confirm(title, question, yes, run, grave = false) {
  const agree = () => {
    dialog.close();
    run();
  };
  const dialog = openDialog(title, [
    typeof question === "string" ? el("p", {}, question) : question,
    actions(
      button(t("dialog.cancel"), () => dialog.close(), { autofocus: grave }),
      button(yes, agree, { ...PRIMARY, autofocus: !grave }),
    ),
  ]);
}

/** @param {string} text @param {HTMLElement} place says how it went */
export async function copy(text, place) {
  fill(place, t((await copyText(text)) ? "share.copied" : "share.by-hand"));
}

/** A field to be copied. @param {string} label @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} submit */
export const copyForm = (label, field, submit) => fieldForm(label, field, submit, copy);

/** The clipboard is missing over plain HTTP, so there is the older way too. @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const field = el("textarea", { class: "unseen" }, text);
    (focused.closest("dialog") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus();
    return copied;
  }
}
