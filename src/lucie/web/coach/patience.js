/** Asking a coach that may be getting ready, busy or out of reach. */

import { pause, Refusal } from "../api.js";

/** @import {Reason} from "../types.js" */

const RETRY_MS = 700;
const PASSING = [
  "coach.getting-ready",
  "coach.busy",
  "limit.searches",
  "page.offline",
  "site.no-download",
  "site.not-sent",
  "site.cut-short",
];

/**
 * Ask again for as long as the coach is getting ready, busy or out of reach.
 * @template Value
 * @param {() => Promise<Value>} ask
 * @param {AbortSignal} signal
 * @param {(reason: Reason) => unknown} onWait
 * @returns {Promise<Value | undefined>} nothing once the answer is no longer wanted
 */
export async function patiently(ask, signal, onWait) {
  while (!signal.aborted) {
    try {
      const answer = await ask();
      return signal.aborted ? undefined : answer;
    } catch (error) {
      if (signal.aborted) break;
      if (!(error instanceof Refusal && PASSING.includes(error.reason.code))) throw error;
      onWait(error.reason);
      await pause(RETRY_MS);
    }
  }
  return undefined;
}

/** A signal that is aborted when the dialog that holds this element closes. @param {Element} element */
export function whileOpen(element) {
  const waiting = new AbortController();
  element.closest("dialog")?.addEventListener("close", () => waiting.abort());
  return waiting.signal;
}
