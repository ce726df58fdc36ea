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

/** @param {HTMLInputElement} field @param {(name: string, outcome: HTMLElement) => Promise<View | undefined>} save */
export const nameForm = (field, save) =>
  fieldForm(t("result.name"), field, t("result.save"), async (name, outcome) => {
    settings.name = (await save(name, outcome))?.saved_name ?? settings.name;
  });

/** @param {View} view */
export function savedAs({ saved_name: name, place, first_try_place, list }) {
  if (!place) return t("result.saved-unlisted", { name });
  if (first_try_place) return t("result.saved", { name, place: first_try_place });
  return t("result.saved-in", { name, place, list: t(`list.${list}`) });
}
