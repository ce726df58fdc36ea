/** The table as it fills in, above the pad. */

import { el } from "../../browser/dom.js";
import { cardName, t } from "../../messages.js";
import { miniFace } from "../../widgets/chips.js";
import { CELLS, cardsIn, hasRoom, placesOf } from "./entered.js";
import { refill, rove } from "./roving.js";

/** @import {Layout, Plan} from "./entered.js" */

const MOST_WIDE = 8; // with more columns, a phone has no room for a suit beside its rank

/** @param {number} place */
export const placeName = (place) =>
  place === CELLS ? t("pad.cells") : t("pad.pile", { number: place + 1 });

/** @param {(card: string) => unknown} pick @param {(place: number) => unknown} goTo */
export function makePiles(pick, goTo) {
  const element = rove(el("div", { role: "toolbar", "aria-label": t("pad.table") }));

  /** @param {Plan} plan @param {Layout} layout @param {string} picked */
  function show(plan, layout, picked) {
    /** @param {string} card */
    const small = (card) =>
      el(
        "button",
        {
          type: "button",
          class: `mini suit-${card[1]}`,
          "data-key": card,
          "aria-label": cardName(card),
          "aria-pressed": `${card === picked}`,
          onclick: () => pick(card),
        },
        miniFace(card),
      );
    /** @param {number} place */
    const pile = (place) => {
      const [cards, name] = [cardsIn(layout, place), placeName(place)];
      const end = {
        type: "button",
        class: "end",
        "data-key": place,
        "aria-label": t("pad.add", { place: name }),
        "aria-current": place === layout.at && !picked && "true",
        "data-sign": cards.length ? "+" : place === CELLS ? "" : place + 1,
        onclick: () => goTo(place),
      };
      return el(
        "div",
        { class: place === CELLS ? "pile cells" : "pile", role: "group", "aria-label": name },
        place === CELLS && el("span", { "aria-hidden": "true" }, name),
        cards.map(small),
        hasRoom(plan, layout, place) && el("button", end),
      );
    };
    const places = placesOf(plan, layout);
    const piles = places.filter((place) => place !== CELLS).map(pile);
    element.className = `piles ${plan.game.shape}`;
    element.classList.toggle("narrow", piles.length > MOST_WIDE);
    element.classList.toggle("limited", plan.limit <= plan.sizes[0]);
    element.style.setProperty("--piles", `${piles.length}`);
    element.style.setProperty("--slots", `${Math.min(plan.sizes[0] + 1, plan.limit)}`);
    refill(element, [el("div", { class: "all" }, piles), places.includes(CELLS) && pile(CELLS)]);
    element.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  return { element, show };
}
