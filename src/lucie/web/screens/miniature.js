/** A game's table in miniature, 96 by 64, drawn from its declaration. */

import { drawing } from "../browser/dom.js";

/** @import {Game} from "../types.js" */

/** @param {string} paint @param {number} x @param {number} y @param {number} [turn] */
const card = (paint, x, y, turn = 0) =>
  `<rect class="${paint}" x="-3.5" y="-5" width="7" height="10" rx="1" transform="translate(${x} ${y}) rotate(${turn})"/>`;
/** @param {number} count @param {(index: number) => string} each */
const times = (count, each) => Array.from({ length: count }, (_, index) => each(index)).join("");
/** @param {Game} game @param {number} suit */
const homePaint = (game, suit) => (suit < game.aces_home ? "ace" : "slot");

/** @param {Game} game @param {number} pile */
function dealtTo({ piles, aces_home, cells_dealt, lone_last }, pile) {
  const lone = Number(lone_last);
  if (lone && pile === piles - 1) return 1;
  return Math.ceil((52 - aces_home - cells_dealt - lone - pile) / (piles - lone));
}

/** The cells, then the foundations. @param {Game} game */
function shelf(game) {
  const lanes = game.cells ? game.cells + 4.3 : 4;
  /** @param {number} lane */
  const x = (lane) => 48 + (lane - (lanes - 1) / 2) * Math.min(9, 94 / lanes);
  return (
    times(game.cells, (cell) => card(cell < game.cells_dealt ? "up" : "slot", x(cell), 10)) +
    times(4, (suit) => card(homePaint(game, suit), x(lanes - 4 + suit), 10))
  );
}

/** @type {Record<Game["shape"], (game: Game) => string>} */
const SHAPES = {
  fans(game) {
    const across = Math.ceil(game.piles / 3);
    const fans = times(game.piles, (pile) => {
      const inRow = Math.min(across, game.piles - pile + (pile % across));
      const x = 48 + ((pile % across) - (inRow - 1) / 2) * (88 / across);
      const [y, count] = [25 + Math.floor(pile / across) * 14, dealtTo(game, pile)];
      return times(count, (at) => {
        const offset = at - (count - 1) / 2;
        return card("up", x + offset * 2.3, y, (offset * 27) / count);
      });
    });
    return shelf(game) + fans;
  },
  columns(game) {
    const columns = times(game.piles, (pile) => {
      const x = 48 + (pile - (game.piles - 1) / 2) * Math.min(9, 92 / game.piles);
      return times(dealtTo(game, pile), (at) => card("up", x, 24 + at * 4.6));
    });
    return shelf(game) + columns;
  },
  wings(game) {
    const y = (/** @type {number} */ row) => 11.5 + row * 13.7;
    const rows = times(game.piles, (pile) => {
      const side = pile < 4 ? -1 : 1;
      return times(dealtTo(game, pile), (at) =>
        card("up", 48 + side * (11 + at * 4.6), y(pile % 4)),
      );
    });
    return times(4, (suit) => card(homePaint(game, suit), 48, y(suit))) + rows;
  },
};

/** @param {Game} game */
export const miniature = (game) =>
  drawing("0 0 96 64", SHAPES[game.shape](game), `miniature of-${game.family} ${game.named}`);
