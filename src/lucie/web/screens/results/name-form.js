/** The form that saves a score in the Hall of Fame. */

import { el } from "../../browser/dom.js";
import { t } from "../../messages.js";
import { settings } from "../../settings.js";
import { fieldForm } from "../../widgets/forms.js";

/** @import {View} from "../../types.js" */

const NAME_LENGTH = 40;

export const nameField = () =>
  el("input", {
    value: settings.name,
    maxlength: NAME_LENGTH,
    required: true,
    autocomplete: "nickname",
  });

/** @param {string} list @param {HTMLInputElement} field @param {(name: string, outcome: HTMLElement) => Promise<View | undefined>} save */
export function nameForm(list, field, save) {
  const label = t(list === "ranked" ? "result.name" : "result.name-in", {
    list: t(`list.${list}`),
  });
  return fieldForm(label, field, t("result.save"), async (name, outcome) => {
    settings.name = (await save(name, outcome))?.saved_name ?? settings.name;
  });
}

/** @param {View} view */
export function savedAs({ saved_name: name, place, list }) {
  const details = { name, place, list: t(`list.${list}`) };
  return t(place ? "result.saved" : "result.saved-unlisted", details);
}
