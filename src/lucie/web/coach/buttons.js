/** The coach's pictures, and its small buttons and menu items. */

import { lineIcon } from "../art/icons.js";
import { el } from "../browser/dom.js";
import { t } from "../messages.js";

/** @import {MenuItem} from "../widgets/items.js" */

const PICTURES = {
  odds: "M6 19 18 5M7 4.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5ZM17 14.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z",
  play: "M8 5v14l11-7Z",
  pause: "M9 5v14M15 5v14",
  step: "M6 6v12l9-6ZM18 6v12",
  aids: "M2.5 12c5-8.5 14-8.5 19 0-5 8.5-14 8.5-19 0ZM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6Z",
  key: "M4 5h4v5H4ZM4 14h4v5H4ZM12 7.5h8M12 16.5h8",
  type: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19ZM14 6.5l3.5 3.5",
  lead: "M4 12h15M13.5 6.5 19 12l-5.5 5.5",
  correct: "M5 4h9v16H5ZM12 14l3 3 6-7",
  back: "M12 6v12l-8-6ZM20 6v12l-8-6Z",
  knot: "M3 17c7 0 13-3 13-8a4 4 0 0 0-8 0c0 2.5 1.5 4.3 2.5 5M14 16c2 .7 4.5 1 7 1",
  ask: "M8.5 8.5c0-5 7.5-5 7.5-.2 0 3.2-4 3.2-4 6.7M12 19.5v.2",
  compare: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  done: "m5 12.5 5 5 9-11",
  try: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM12 12v.1",
  nudge: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM15.5 15.5 21 21",
  review: "M4 4v16h16M8 8h4v4h4v3h4",
  earlier: "m14.5 6-6 6 6 6",
  later: "m9.5 6 6 6-6 6",
};

/** @typedef {keyof typeof PICTURES} Picture */

/** @param {Picture} name */
export const picture = (name) => lineIcon(PICTURES[name]);

/** A button for the strip. @param {Element} icon @param {string} label @param {() => unknown} run @param {Record<string, any>} [attributes] */
export const smallButton = (icon, label, run, attributes) =>
  el(
    "button",
    { type: "button", class: "small", onclick: () => run(), ...attributes },
    icon,
    label && el("span", {}, label),
  );

/** @param {Picture} name @param {() => unknown} run @param {Partial<MenuItem>} [more] @returns {MenuItem} */
export const menuItem = (name, run, more) => ({
  label: () => t(`coach.menu.${name}`),
  about: () => t(`coach.menu.${name}.about`),
  icon: () => picture(name),
  run,
  ...more,
});
