/** The files that the page loads on demand: fetched and checked before it asks for them. */

import { download, untilDone } from "./download.js";
import { preload } from "./linking.js";
import { isServed, needsOf } from "./release.js";

/** @import {SiteFile} from "./download.js" */

/** @type {Map<SiteFile, string>} those that have arrived, with their checksums */
const arrived = new Map();
const files = isServed ? [] : needsOf("later");
/** @type {Promise<unknown> | undefined} */
let fetching;

/** One try for those that are missing. @returns {Promise<unknown>} rejects with a Failure */
export function fetchTheRest() {
  fetching ??= fetchMissing().catch((error) => {
    fetching = undefined;
    throw error;
  });
  return fetching;
}

export const keepFetchingTheRest = () => untilDone(fetchTheRest, () => {});

async function fetchMissing() {
  const missing = files.filter((file) => !arrived.has(file));
  await Promise.all(
    missing.map(async (file) => arrived.set(file, (await download(file)).checksum)),
  );
  // The browser then holds them, so a network that fails later cannot spoil them.
  const modules = [...arrived].filter(([{ address }]) => address.endsWith(".js"));
  await Promise.allSettled(modules.map(([{ address }, checksum]) => preload(address, checksum)));
}
