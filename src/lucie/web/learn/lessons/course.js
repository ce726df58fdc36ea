/** The lessons as data, and which of them the player has done. */

import { ask, get, request, untilAnswered } from "../../api.js";
import { report } from "../../session.js";

/**
 * @typedef {[card: string, needs: string, blocker: string][]} Knot
 *
 * @typedef {object} Trap moves that are mistakes
 * @property {string} moves
 * @property {string} [until] once this has been played, they no longer are
 * @property {string} kind names the answer
 * @property {string} [buried] under the card that is pinned
 * @property {string} [onto] where the pinned card had to go
 * @property {Knot} [knot] on the table after the move
 *
 * @typedef {object} Task
 * @property {string} board
 * @property {string} [game] La Belle Lucie, if not given
 * @property {number} [redeals]
 * @property {boolean} [merci]
 * @property {boolean} [points] the move is pointed out unasked
 * @property {string} line one way to solve it
 * @property {string} [goal] the move that solves it, unless that is to clear the table
 * @property {Trap[]} [traps] the first that applies counts. Any other move is good
 * @property {string[]} [shuffles] what a redeal lays out, for each number of cards
 *
 * @typedef {Record<string, Task[]>} Course in the order of learning
 */

/** @type {Course | undefined} */
let course;
/** @type {Set<string>} so that a lesson shows as done before that is stored */
const unsent = new Set();

/** @returns {Promise<Course>} rejects with a Refusal */
export async function loadCourse() {
  const send = () => fetch(new URL("lessons.json", import.meta.url), { cache: "no-cache" });
  course ??= /** @type {Course} */ (await ask(send, (response) => response.json()));
  return course;
}

export const lessonsDone = async () => [...unsent, ...(await get("/lessons")).done];

/** It waits for a server that is down. @param {string} id */
export function markDone(id) {
  unsent.add(id);
  const send = () => request("POST", "/lessons", { done: id });
  untilAnswered(send, () => {})
    .catch(report)
    .finally(() => unsent.delete(id));
}
