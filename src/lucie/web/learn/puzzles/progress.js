/** Telling the host how a puzzle goes. */

import { request, untilAnswered } from "../../api.js";
import { report } from "../../session.js";

/** @import {State} from "../../coach/trials/exercise.js" */
/** @import {PuzzleNews, PuzzlesView, PuzzleView} from "../../types.js" */

/** @typedef {PuzzleView["mark"]} Mark */

/** @type {Promise<PuzzlesView | undefined>} */
let sending = Promise.resolve(undefined);

/** Once all that was told has been stored. */
export const allTold = () => sending;

/** In order, and it waits for a host that is down. @param {PuzzleNews} news */
export function tellHost(news) {
  const send = () => request("POST", "/puzzles/progress", news, { keepalive: true });
  const inTurn = () => untilAnswered(send, () => {}).catch((error) => void report(error));
  sending = sending.then(inTurn, inTurn);
  return sending;
}

/** To be shown the move is to miss it. @param {Mark} before @param {State} state @returns {Mark} */
export function markAfter(before, { phase, slips, helped }) {
  if (before === "missed" || slips || phase === "hint") return "missed";
  return helped ? "nudged" : before;
}
