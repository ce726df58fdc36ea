/** A reviewed game, and what every part of its review says of it or does with it. */

import { icon } from "../../art/icons.js";
import { moveInWords } from "../../game/speech.js";
import { t } from "../../messages.js";
import * as session from "../../session.js";
import { marked } from "../../widgets/chips.js";
import { notify } from "../../widgets/notices.js";
import { picture } from "../buttons.js";

/** @import {Game, PlayedView, ReviewView, View} from "../../types.js" */
/** @import {Button} from "../trials/panel.js" */
/** @import {Stage} from "../trials/stage.js" */

/**
 * Positions are counted from the deal, and a move by the position that it is made in.
 * @typedef {ReviewView & {view: View, game: Game, played: PlayedView}} Review `view` is of its end
 *
 * @typedef {object} Visit a review that has the table
 * @property {Review} review
 * @property {Stage} stage
 * @property {() => unknown} summary opens its dialog again
 */

const FAN_SIZE = 3;

/** @param {Review} review @param {number} at */
export const movePhrase = ({ played: { positions, moves } }, at) =>
  moveInWords(positions[at], moves[at], marked);

/** "Move 7: the J♣ on the Q♣." @param {Review} review @param {number} at */
export function moveAt(review, at) {
  const { moves, numbers } = review.played;
  if (at >= moves.length) return t("review.end");
  return t("review.move", { count: numbers[at], move: movePhrase(review, at) });
}

/** The piles that the deal of this position began with. @param {Review} review @param {number} at */
export function pilesDealt({ played: { positions } }, at) {
  const before = positions.findLast(({ redeals }) => redeals > positions[at].redeals);
  if (before) return Math.ceil(before.piles.flat().length / FAN_SIZE);
  return positions[0].piles.findLastIndex((pile) => pile.length) + 1;
}

/** @param {Visit} visit @returns {Button} */
export const summaryButton = ({ summary }) => ({
  label: t("review.summary"),
  icon: icon("chart"),
  run: summary,
});

/** Opens a practice copy of the game. @param {Review} review @param {number} at @param {string[]} [moves] made from there @returns {Button} */
export function playOnButton({ view, played }, at, moves = []) {
  const run = async () => {
    await session.open({ how: "retry", source: view.id, cursor: played.first_cursor + at });
    for (const move of moves) {
      // A shuffle is left to the player, who may have real cards.
      if (move === "redeal" && session.view.position.redeals) break;
      if (!(await session.act({ action: "move", move }))) return;
    }
    notify({ code: "review.practice" });
  };
  return {
    label: t("review.play-on"),
    icon: picture("lead"),
    run: () => run().catch(session.report),
  };
}
