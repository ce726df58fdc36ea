/** A worker's end of `workers.js`: it starts once, then answers one call at a time. */

import { Failure } from "../loading/download.js";

/** @param {(first: any) => Promise<(call: any) => unknown>} start gives what answers a call */
export function serve(start) {
  /** @type {(call: any) => unknown} */
  let answer;
  /** @type {Promise<unknown> | undefined} */
  let turn;
  addEventListener("message", ({ data }) => {
    const work = turn
      ? turn.then(async () => postMessage({ call: data.call, answer: await answer(data) }))
      : start(data).then((answering) => {
          answer = answering;
          postMessage({ ready: true });
        });
    turn = work.catch(stop);
  });
  const lock = `worker ${Math.random()}`;
  navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock })));
}

/** The page ends this worker, and starts another. @param {unknown} error */
function stop(error) {
  if (!(error instanceof Failure)) console.error(error);
  postMessage({ stopped: error instanceof Failure ? error.message : "site.stopped" });
  return new Promise(() => {});
}
