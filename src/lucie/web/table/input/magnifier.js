/** A fan opened large, for picking the Merci's card where a finger or a key could not. */

import { face } from "../../art/faces.js";
import { el } from "../../browser/dom.js";
import { ARROWS } from "../../browser/keys.js";
import { cardName, t } from "../../messages.js";
import { openDialog } from "../../widgets/dialog.js";
import { TOUCH_PX } from "../geometry/seats.js";

/** @import {Seat} from "../../types.js" */

/** The Merci cannot be taken back, so a press spends it only on a card that shows this much. */
const SURE_PX = { finger: TOUCH_PX, mouse: 24 };

/** @param {Seat} seat @param {keyof typeof SURE_PX} pointer */
export function isCrowded({ spots }, pointer) {
  return spots.some((spot, at) => at && spot.x - spots[at - 1].x < SURE_PX[pointer]);
}

/** @param {string[]} fan @param {string | undefined} aimedAt @param {(card: string) => unknown} pick */
export function pickFromFan(fan, aimedAt, pick) {
  const buried = fan.slice(0, -1);
  const buttons = fan.map((card, at) =>
    el(
      "button",
      {
        type: "button",
        class: "loose-card",
        "aria-label": cardName(card),
        disabled: at === fan.length - 1,
        // A card that was named is chosen already, so a quick second Enter may confirm it.
        autofocus: card === aimedAt,
        "data-named": card === aimedAt,
        onclick: () => {
          dialog.close();
          pick(card);
        },
      },
      face(card, { small: true, columns: false }),
    ),
  );
  const dialog = openDialog(t("merci.title"), [
    el("p", {}, t("merci.pick")),
    el("div", { class: "spread" }, buttons),
  ]);
  dialog.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    const here = buttons.findIndex((button) => button.matches(":focus"));
    buttons[here < 0 ? 0 : (here + across + down + buried.length) % buried.length].focus();
  });
}
