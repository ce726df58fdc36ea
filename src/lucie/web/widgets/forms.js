/** Fields and choices, and the place where a form says how it went. */

import { Refusal, serverIsBack } from "../api.js";
import { icon } from "../art/icons.js";
import { el, fill } from "../browser/dom.js";
import { say, t } from "../messages.js";

/** @import {Reason} from "../types.js" */

let made = 0;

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
  const id = `choice-${++made}`;
  const onchange = () => {
    setChoice(element, select.value);
    change(select.value);
  };
  const select = el(
    "select",
    { id, onchange },
    options.map(([value, text]) => el("option", { value }, text)),
  );
  // A select cuts off long words and takes little styling, so it lies unseen over our own text.
  const shown = el("span", { "aria-hidden": "true" });
  const box = el("span", { class: "select" }, shown, icon("down"), select);
  const element = el("div", { class: "choice" }, el("label", { for: id }, label), box);
  setChoice(element, chosen);
  return element;
}

/** @param {Element} element made by `choice` @param {string} value */
export function setChoice(element, value) {
  const select = /** @type {HTMLSelectElement} */ (element.querySelector("select"));
  if ([...select.options].some((option) => option.value === value)) select.value = value;
  select.parentElement?.firstElementChild?.replaceChildren(select.selectedOptions[0]?.text ?? "");
}

/** @param {string} label @param {boolean} on @param {(on: boolean) => unknown} change */
export function toggle(label, on, change) {
  const box = el("input", { type: "checkbox", checked: on, onchange: () => change(box.checked) });
  return el("label", { class: "choice" }, el("span", {}, label), box);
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
