/** Entering as text, typed or pasted. Python reads it, and its refusal is shown in place. */

import { el, fill } from "../../browser/dom.js";
import { t } from "../../messages.js";
import { choice, outcome, showRefusal } from "../../widgets/forms.js";
import { change } from "./draft.js";
import { written } from "./entered.js";

/** @import {Reason} from "../../types.js" */
/** @import {Draft} from "./draft.js" */

const AROUND = 24; // characters shown on each side of a fault

/** @param {Draft} draft @param {boolean} isRedeal */
export function makeTyping(draft, isRedeal) {
  const [refusal, place] = [outcome(), el("p", { class: "fault", "aria-hidden": "true" })];
  refusal.id = "typing-refusal";
  const field = el("textarea", {
    spellcheck: "false",
    autocapitalize: "characters",
    autocorrect: "off",
    placeholder: "9S KH JS\n10S QH QS\nKS",
    "aria-describedby": `typing-about ${refusal.id}`,
    oninput: () => {
      change(draft, { text: field.value });
      field.removeAttribute("aria-invalid");
    },
  });
  const [ways, tools] = [el("div"), el("div", { class: "tools" })];
  const element = el(
    "div",
    { class: "typing" },
    el("label", {}, el("span", {}, t(isRedeal ? "typing.layout" : "typing.board")), field),
    refusal,
    place,
    el(
      "p",
      { class: "aside", id: "typing-about" },
      t(isRedeal ? "typing.about-layout" : "typing.about"),
    ),
    ways,
    tools,
  );

  function show() {
    field.value = draft.text ?? written(draft.layout);
    field.removeAttribute("aria-invalid");
    fill(refusal);
    fill(place);
    /** @type {[string, string][]} */
    const readings = [
      ["", t("typing.reading-auto")],
      ["across", t("typing.reading-across")],
      ["down", t("typing.reading-down")],
    ];
    const choose = (/** @type {string} */ way) =>
      change(draft, { reading: way === "across" || way === "down" ? way : "" });
    fill(ways, !isRedeal && choice(t("typing.reading"), readings, draft.reading, choose));
  }

  /** @param {Reason} reason */
  function refuse(reason) {
    showRefusal(refusal, reason);
    field.setAttribute("aria-invalid", "true");
    fill(place, pointAt(field, reason.details ?? {}));
    place.scrollIntoView({ block: "nearest" });
  }

  return { element, show, refuse, focus: () => field.focus(), tools };
}

/**
 * Select the fault in the field, and quote it in its line.
 * @param {HTMLTextAreaElement} field
 * @param {{line?: number, column?: number, length?: number}} details in code points, from 1
 */
function pointAt(field, { line = 0, column = 1, length }) {
  const lines = field.value.split("\n");
  field.focus();
  if (!lines[line - 1]) return [];
  const letters = [...lines[line - 1]];
  const end = column - 1 + (length ?? letters.length);
  const [left, fault] = [letters.slice(0, column - 1), letters.slice(column - 1, end).join("")];
  const start = [...lines.slice(0, line - 1), left.join("")].join("\n").length;
  field.setSelectionRange(start, start + fault.length);
  field.scrollTop = (field.scrollHeight * (line - 2)) / lines.length;
  const right = letters.slice(end, end + AROUND).join("");
  return [left.slice(-AROUND).join(""), el("mark", {}, fault), right];
}
