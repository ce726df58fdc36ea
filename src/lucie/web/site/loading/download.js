/**
 * Fetching one of the site's files whole. A host may cut an answer short and still call it good, and
 * the browser may then keep that answer. So no file is used before it has been checked.
 *
 * The loader and the service worker have this text within them, so it imports nothing.
 */

/** @typedef {{address: string, size: number, checksum: string}} SiteFile */
/** @typedef {{content: Blob, checksum: string}} Arrival the checksum is empty where none can be had */

const STALL_MS = 30_000;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 20_000;

/** A failure whose message is the code of a reason. */
export class Failure extends Error {}

/**
 * From the browser's own cache, or else afresh, which mends that cache too.
 * @param {SiteFile} file
 * @param {{isRetry?: boolean, onBytes?: (bytes: number) => void}} [options]
 * @returns {Promise<Arrival>} rejects with a Failure
 */
export function download(file, { isRetry, onBytes } = {}) {
  /** @param {RequestCache} cache */
  const from = async (cache) => checked(file, await fetchAll(file.address, cache, onBytes));
  return isRetry ? from("reload") : from("force-cache").catch(() => from("reload"));
}

/**
 * @template Value
 * @param {(isRetry: boolean) => Promise<Value>} work
 * @param {(code: string) => unknown} onTrouble
 * @returns {Promise<Value>}
 */
export async function untilDone(work, onTrouble) {
  for (let failures = 0; ; await backOff(++failures)) {
    try {
      return await work(failures > 0);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      onTrouble(error.message);
    }
  }
}

/** Longer after each failure, but only until the network comes back. @param {number} failures */
export function backOff(failures) {
  return new Promise((resolve) => {
    setTimeout(resolve, Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), LONGEST_WAIT_MS));
    addEventListener("online", resolve, { once: true });
  });
}

/** @param {string} address @param {RequestCache} cache @param {(bytes: number) => void} [onBytes] */
export async function fetchAll(address, cache, onBytes) {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(), STALL_MS);
  let [timer, bytes] = [watch(), 0];
  try {
    const response = await fetch(address, { cache, signal: stall.signal });
    if (!response.ok) throw new Failure("site.not-sent");
    const reader = response.body?.getReader();
    const parts = [];
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      clearTimeout(timer);
      timer = watch();
      parts.push(part.value);
      bytes += part.value.length;
      onBytes?.(bytes);
    }
    return new Blob(parts, { type: response.headers.get("Content-Type") ?? "" });
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("site.no-download");
  } finally {
    clearTimeout(timer);
  }
}

/** @param {SiteFile} file @param {Blob} content @returns {Promise<Arrival>} */
async function checked(file, content) {
  // Plain HTTP has no `subtle`, and there the size alone decides.
  const digest = await crypto.subtle?.digest("SHA-256", await content.arrayBuffer());
  const checksum = digest ? `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}` : "";
  const isSame = content.size === file.size && [file.checksum, ""].includes(checksum);
  // A host may add a line to a script or a style sheet, or change its line ends.
  const isAddedTo = content.size > file.size && /javascript|css/.test(content.type);
  if (isSame || isAddedTo) return { content, checksum };
  throw new Failure("site.cut-short");
}
