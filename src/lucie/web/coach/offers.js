/** The buttons of the coach's panel. None ever turns into another under a finger that is pressing it. */

import { el, fill } from "../browser/dom.js";
import { rest } from "../browser/presses.js";
import { t } from "../messages.js";
import { smallButton } from "./buttons.js";

/** @typedef {[key: string, icon: Element, run: () => unknown]} Offer */

const NEW_BUTTON_MS = 500;
/** These take a while, so they are pressed again: they stay in their place, dimmed. */
const LINGERING = ["longer", "back"];

export const offerButtons = el("div", { class: "buttons" });
/** @type {Map<string, HTMLElement>} by label */
let shown = new Map();
/** @type {Offer | undefined} */
let lingering;

export function forgetPressed() {
  lingering = undefined;
}

/** @param {Offer} offer */
function buttonFor(offer) {
  const [key, drawn, run] = offer;
  const press = () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    lingering = LINGERING.includes(key) ? offer : undefined;
    run();
  };
  const name = key === "back" && t("coach.back.name");
  const button = smallButton(drawn, t(`coach.button.${key}`), press, { "aria-label": name });
  rest(button, NEW_BUTTON_MS);
  return button;
}

/** The focus stays in its place among them, counted from the end. @param {Offer[]} offers */
export function showOffers(offers) {
  const isOffered = (/** @type {string} */ key) => offers.some(([other]) => other === key);
  const all = lingering ? [...offers.filter(([key]) => key !== lingering?.[0]), lingering] : offers;
  const before = [...shown.values()];
  shown = new Map(
    all.map((offer) => {
      const label = t(`coach.button.${offer[0]}`);
      const button = shown.get(label) ?? buttonFor(offer);
      button.setAttribute("aria-disabled", `${!isOffered(offer[0])}`);
      return [label, button];
    }),
  );
  const after = [...shown.values()];
  if (after.length === before.length && after.every((each, at) => each === before[at])) return;
  const focused = before.findIndex((each) => each.matches(":focus"));
  fill(offerButtons, after);
  /** @type {HTMLElement | null | undefined} */
  const close = offerButtons.parentElement?.querySelector(".close");
  if (focused >= 0) (after.at(focused - before.length) ?? after[0] ?? close)?.focus();
}
