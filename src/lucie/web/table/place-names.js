/** Each pile is a button, named with its cards for screen readers. */

import { cardsAt, SUITS } from "../cards.js";
import { cardName, t } from "../messages.js";
import { movesOf } from "./choices.js";

/** @import {Place} from "../types.js" */
/** @import {Scene, Table} from "./table.js" */

const PILES = { fans: "fan", columns: "column", wings: "row" };

/** @param {Scene} scene @param {Place} place */
function nameOf(scene, place) {
  const cards = cardsAt(scene.position, place).toReversed();
  const number = place.index + 1;
  if (place.kind === "home") {
    const top = cards.length ? cardName(cards[0]) : t("place.empty");
    return t("place.home", { suit: SUITS[place.index], cards: top });
  }
  const kind = place.kind === "cell" ? "cell" : PILES[scene.game.shape];
  const isForKing = place.kind === "pile" && scene.game.spaces === "kings";
  const empty = t(isForKing ? "place.for-king" : "place.empty");
  const names = cards.map((card) =>
    movesOf(scene, card).length ? t("place.movable", { card: cardName(card) }) : cardName(card),
  );
  const under = names.slice(1).join(", ");
  const held = under ? t("place.over", { top: names[0], under }) : (names[0] ?? empty);
  return t(`place.${kind}`, { number, cards: held });
}

/** @param {Table} table */
export function namePlaces({ board, scene }) {
  board.element.setAttribute("aria-label", t("table.name"));
  for (const seat of board.layout.seats) {
    const [element, name] = [board.seatElement(seat), nameOf(scene, seat)];
    if (element.getAttribute("aria-label") !== name) element.setAttribute("aria-label", name);
  }
}
