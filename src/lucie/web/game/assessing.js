/** Having the coach assess closed games. Nothing waits for it, and nobody is told if it cannot. */

import { Refusal, request, untilAnswered } from "../api.js";

/** @import {AssessmentView, View} from "../types.js" */

/** @type {Map<string, AssessmentView>} by table; a view that was read before lacks it */
const known = new Map();

/** @param {View} view */
export const assessmentOf = (view) => view.assessment ?? known.get(view.id);

/**
 * @template Value
 * @param {() => Promise<Value>} ask
 * @param {() => boolean} wanted for so long, a coach that is getting ready is asked again
 * @returns {Promise<Value | undefined>}
 */
async function quietly(ask, wanted) {
  /** @param {Refusal} refusal */
  const mayPass = ({ passing, reason }) => passing && reason.code !== "coach.failed" && wanted();
  try {
    return await untilAnswered(ask, () => {}, mayPass);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** @param {View} view of a closed game with odds @param {() => boolean} wanted */
export async function assess({ id }, wanted) {
  const found = await quietly(() => request("POST", `/tables/${id}/assessment`), wanted);
  if (found) known.set(id, found);
}

/** Assess the latest result that the statistics lack. @param {string} game @param {() => boolean} wanted */
export const catchUp = (game, wanted) =>
  quietly(() => request("POST", `/statistics/${game}/catch-up`), wanted);
