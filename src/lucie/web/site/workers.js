/** The page's end of the keeper and the coach. Each starts when first needed, and again if it dies. */

import { signal } from "../browser/signals.js";
import { backOff, download, Failure, untilDone } from "./loading/download.js";
import { isServed, needsOf, release, storageName } from "./loading/release.js";
import { recall } from "./local-storage.js";

/** @import {Signal} from "../browser/signals.js" */

const MOST_STOPS = 3;

/** @type {Signal<[share: number]>} of what the keeper needs, that has arrived */
export const progress = signal();
/** @type {Signal<[code: string]>} something that the player should be told */
export const news = signal();

/** @type {WebAssembly.Module | undefined} as the keeper has compiled it */
let interpreter;

/**
 * @param {string} name
 * @param {() => object} [more] what it is told as it starts
 * @param {string} [lastWord] the news if it stops again and again, without one answer
 */
function worker(name, more, lastWord) {
  /** @type {Promise<void> | undefined} */
  let starting;
  /** @type {Worker | undefined} once it takes calls */
  let ready;
  /** @type {string | undefined} why its start is held up */
  let trouble;
  /** @type {Map<number, {message: object, resolve: (answer: any) => void, reject: (error: Failure) => void}>} */
  const waiting = new Map();
  let [calls, stopsInARow, failedStarts] = [0, 0, 0];

  /** @param {string} code */
  function refuseAll(code) {
    for (const { reject } of waiting.values()) reject(new Failure(code));
    waiting.clear();
  }

  /** @param {string} code */
  function holdUp(code) {
    trouble = code;
    refuseAll(code);
  }

  /** @param {string} code */
  function stop(code) {
    if (!ready) failedStarts++;
    [starting, ready, trouble] = [undefined, undefined, undefined];
    refuseAll(code);
    if (code !== "site.stopped" && code !== "site.unsupported") return;
    news.tell(++stopsInARow > MOST_STOPS && lastWord ? lastWord : code);
  }

  async function launch() {
    if (failedStarts) await backOff(failedStarts);
    const unchecked = isServed && !failedStarts ? [] : needsOf(name);
    await Promise.all(
      unchecked.map((file) => untilDone((isRetry) => download(file, { isRetry }), holdUp)),
    );
    const started = new Worker(new URL(`python/${name}-worker.js`, import.meta.url), {
      type: "module",
    });
    let [hasRun, hasEnded, isSwollen] = [false, false, false];
    /** @param {string} code */
    const end = (code) => {
      if (hasEnded) return;
      hasEnded = true;
      started.terminate();
      stop(code);
    };
    started.addEventListener("error", (event) => {
      event.preventDefault();
      end(hasRun ? "site.stopped" : "site.no-download");
    });
    started.addEventListener("message", ({ data }) => {
      hasRun = true;
      if (hasEnded) return;
      // A worker's death has no event, but it lets go of its lock.
      if (data.lock) navigator.locks.request(data.lock, () => end("site.stopped"));
      else if (data.stopped) end(data.stopped);
      else if (data.module) interpreter = data.module;
      else if (data.isSwollen) isSwollen = true;
      else if (data.trouble) holdUp(data.trouble);
      else if ("progress" in data) progress.tell(data.progress);
      else if (data.ready) {
        [ready, trouble, failedStarts] = [started, undefined, 0];
        for (const { message } of waiting.values()) started.postMessage(message);
      } else {
        stopsInARow = 0;
        waiting.get(data.call)?.resolve(data.answer);
        waiting.delete(data.call);
        // WebAssembly gives no memory back. The next call starts another, which is quick.
        if (isSwollen && !waiting.size) end("retired");
      }
    });
    started.postMessage({ release, ...more?.() });
  }

  return {
    start: () => (starting ??= launch()),
    /** @param {object} content @returns {Promise<any>} rejects with a Failure */
    call(content) {
      if (trouble) return Promise.reject(new Failure(trouble));
      const message = { call: ++calls, ...content };
      this.start();
      ready?.postMessage(message);
      return new Promise((resolve, reject) => waiting.set(calls, { message, resolve, reject }));
    },
  };
}

export const keeper = worker(
  "keeper",
  () => ({
    storageName,
    expectsGames: Boolean(recall("last-seen")),
  }),
  "site.unsupported",
);
export const coach = worker("coach", () => ({ module: interpreter }));
