/** The buttons that many of a stage's pages have. */

import { t } from "../../messages.js";
import { picture } from "../buttons.js";

/** @import {Button} from "./panel.js" */

/** @param {() => unknown} run @returns {Button} */
export const knotButton = (run) => ({ label: t("trial.knot"), icon: picture("knot"), run });

/** @param {(() => unknown) | undefined} run @returns {Button} */
export const backButton = (run) => ({
  label: t("trial.back"),
  icon: picture("earlier"),
  run: () => run?.(),
  shortcut: "ArrowLeft",
  disabled: !run,
});

/** @param {(() => unknown) | undefined} run @param {string} [label] @returns {Button} */
export const nextButton = (run, label = t("trial.next")) => ({
  label,
  icon: picture("later"),
  run: () => run?.(),
  shortcut: "ArrowRight",
  primary: true,
  disabled: !run,
});

/** @param {() => unknown} run @returns {Button} */
export const doneButton = (run) => ({
  label: t("trial.done"),
  icon: picture("done"),
  run,
  primary: true,
});
