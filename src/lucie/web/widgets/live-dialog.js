import { fill } from "../browser/dom.js";
import { t } from "../messages.js";
import { settingsArrived } from "../settings.js";
import { openDialog } from "./dialog.js";

/** @import {Child} from "../browser/dom.js" */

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
