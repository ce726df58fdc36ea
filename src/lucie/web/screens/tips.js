/** A game's tips, each with its diagram and the way to its lesson if it has them. */

import { face } from "../art/faces.js";
import { lineIcon } from "../art/icons.js";
import { el } from "../browser/dom.js";
import { hooks } from "../game/hooks.js";
import { keysFrom, t } from "../messages.js";
import { miniFace, withChips } from "../widgets/chips.js";
import { exitButton } from "../widgets/dialog.js";

/** @import {Game} from "../types.js" */

/** By the tip's name. A diagram is fans and signs; `*` marks the card that matters. @type {Record<string, [diagram: string, lesson?: string]>} */
const TIPS = {
  pins: ["no / 9H QS* JS / yes / KS QS* JS", "pins"],
  free: ["4D KS* QS / 8H* 7H / 7C 6C* 5C", "free-builds"],
  lone: ["no / 6H* / to / 2S 7H", "free-builds"],
  lower: ["no / 9H / to / 5H* TH", "lower-card"],
  knots: ["5H 7S 6H* / 5S 7H 6S*", "knots"],
  kings: ["5H* 9C KH", "knots"],
  redeal: ["KS JS QS / TS*", "redeal"],
  merci: ["5H* 9C KH / to / 9C KH 5H*", "merci"],
  "no-merci": ["JD* KD"],
  twos: ["2C* 9D JH / 6S 2H* 4C"],
  lagging: ["4C* / 9D / TH / JS"],
  "one-suit": ["8D 5D 7D*", "lower-card"],
  "last-redeal": ["yes / 9C 5S* / to / 6S", "redeal"],
  "hold-back": ["KS JS QS / TS*", "trefoil"],
};

/** @type {Record<string, string>} */
const SIGNS = {
  yes: "m5 12.5 5 5L19.5 7",
  no: "m6 6 12 12M18 6 6 18",
  to: "M4 12h15M13.5 6.5 19 12l-5.5 5.5",
};

/** The tip's words say all that it shows. @param {string} written */
function diagram(written) {
  const parts = written.split(" / ").map((part) => {
    if (part in SIGNS) return el("span", { class: `sign ${part}` }, lineIcon(SIGNS[part]));
    const cards = part.split(" ").map((card) => {
      const drawn = face(card.slice(0, 2), { small: true, columns: false });
      return el("span", { class: card.endsWith("*") && "matters" }, drawn);
    });
    return el("span", { class: "leaves" }, cards);
  });
  return el("div", { class: "diagram", "aria-hidden": "true" }, parts);
}

/** The games that the lessons teach share their first tips. @param {Game} game */
export function tipsOf({ id, has_odds: isTaught }) {
  const keys = [...(isTaught ? keysFrom("help.fans.tip.") : []), ...keysFrom(`help.${id}.tip.`)];
  const titles = keys.filter((key) => key.endsWith(".title"));
  return titles.map((key) => {
    const [written, lesson] = TIPS[key.split(".")[3]] ?? [];
    const attributes = { class: "link", "aria-describedby": key };
    return el(
      "section",
      { class: "tip" },
      el("h4", { id: key }, t(key)),
      written && diagram(written),
      el("p", {}, withChips(t(key.replace(/title$/, "text")), miniFace)),
      lesson && exitButton(t("learn.try"), () => hooks.lesson(lesson), attributes),
    );
  });
}
