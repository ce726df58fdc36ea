/** A worker's files: as they were kept, or else from the host. */

import { download, untilDone } from "../loading/download.js";

/** @import {SiteFile} from "../loading/download.js" */

/**
 * @typedef {object} Fetching
 * @property {boolean} [throughWorker] one that is kept is fetched from the service worker
 * @property {Promise<unknown>} [turn] the host is not asked before this
 * @property {(bytes: number) => void} [onBytes]
 * @property {(response: Response) => unknown} [onFetched] gets one of its own
 */

/** For as long as that takes. The page is told of any trouble. @param {SiteFile} file @param {Fetching} [how] */
export async function obtain(file, { throughWorker, turn, onBytes, onFetched } = {}) {
  const kept = await globalThis.caches?.match(file.address).catch(() => undefined);
  if (kept) return throughWorker ? fetchedAgain(file, kept) : kept;
  await turn;
  const { content } = await untilDone(
    (isRetry) => download(file, { isRetry, onBytes }),
    (trouble) => postMessage({ trouble }),
  );
  const headers = file.address.endsWith(".wasm")
    ? { "Content-Type": "application/wasm" }
    : undefined;
  onFetched?.(new Response(content, { headers }));
  return new Response(content, { headers });
}

/** Should the service worker be gone, the host's answer is not to be trusted. @param {SiteFile} file @param {Response} kept */
async function fetchedAgain(file, kept) {
  const response = await fetch(file.address, { cache: "force-cache" }).catch(() => undefined);
  const isSame = response?.ok && `${[...response.headers]}` === `${[...kept.headers]}`;
  return isSame ? response : kept;
}

/**
 * Large files take the whole line in turn, so that each is at work while the next arrives.
 * @param {number} total of their sizes
 * @param {(share: number) => void} [onProgress]
 */
export function queue(total, onProgress) {
  /** @type {Map<string, Response>} by address, those that came from the host */
  const fetched = new Map();
  /** @type {Map<SiteFile, number>} */
  const arrived = new Map();
  /** @type {Promise<unknown> | undefined} */
  let last;

  /** @param {SiteFile} file @param {Fetching} [how] */
  function add(file, how) {
    const turn = last;
    let pass = () => {};
    last = new Promise((resolve) => (pass = () => resolve(undefined)));
    /** @param {number} bytes */
    const onBytes = (bytes) => {
      if (bytes >= file.size) pass();
      const all = [...arrived.set(file, bytes).values()].reduce((sum, each) => sum + each);
      onProgress?.(all / total);
    };
    /** @param {Response} response */
    const onFetched = (response) => fetched.set(file.address, response);
    return obtain(file, { ...how, turn, onBytes, onFetched }).finally(pass);
  }

  return { add, fetched };
}
