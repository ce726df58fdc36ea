/** Line icons, 24 by 24. */

import { drawing } from "../browser/dom.js";

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  redeal: "M4 11a8 8 0 0 1 14.5-3.5M19 3v5h-5M20 13a8 8 0 0 1-14.5 3.5M5 21v-5h5",
  merci: "M12 21v-8M12 13c-4 0-6-3-6-8l3.5 2L12 3l2.5 4L18 5c0 5-2 8-6 8ZM12 20c1-2 3-3.5 6-3.5",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.5a6 5.5 0 0 1 12 0C18 12 15 13 15 15Z",
  coach:
    "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3ZM8 9h8M8 12.5h5",
  plus: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2ZM12 8.5v7M8.5 12h7",
  home: "M5 4h14M12 21V9M7 13.5l5-5 5 5",
  house: "m3 11.5 9-8 9 8M5.5 9.5V20h13V9.5M10 20v-6h4v6",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "m6 6 12 12M18 6 6 18",
  down: "m7 10 5 5 5-5",
  cup: "M7 4h10v5a5 5 0 0 1-10 0ZM7 6H4c0 3 1 5 3.5 5M17 6h3c0 3-1 5-3.5 5M12 14v6M8 20h8",
  chart: "M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM12 7v5l3 2",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM9.5 9.5c0-3 5-3 5 0 0 2-2.5 2-2.5 4M12 16.5v.2",
  sliders:
    "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  box: "M3 4h18v4H3ZM5 8v12h14V8M10 12h4",
  calendar: "M4 6h16v14H4ZM4 10.5h16M8.5 3.5V8M15.5 3.5V8",
  tick: "m5 12.5 5 5 9-11",
  star: "m12 2.5 2.9 6.1 6.6.9-4.8 4.6 1.2 6.6-5.9-3.2-5.9 3.2 1.2-6.6-4.8-4.6 6.6-.9Z",
  keys: "M3 6h18v12H3ZM7 10h.1M11 10h.1M15 10h2M8 14h8",
  fan: "M11 5.5 19.5 7l-2.2 13L8.8 18.5ZM10.8 7 4 8.5l2.5 11 2.3-.7",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {string} path a line drawing in the icons' box */
export const lineIcon = (path) => drawing("0 0 24 24", `<path d="${path}"/>`, "icon");

/** @param {IconName} name */
export const icon = (name) => lineIcon(ICONS[name]);
