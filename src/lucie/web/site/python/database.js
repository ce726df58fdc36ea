/**
 * The games in IndexedDB: keys and texts, whose meaning only `site/store.py` knows. Each write leaves
 * a new stamp, and is made only if the stamp is still the one that the writer read.
 */

const FORMAT = 1;
const ENTRIES = "entries";
const STAMP = "stamp";

/** @typedef {{keys: string[]} | {low: string, high: string, most: number | null}} Reading */
/** @typedef {{stamp: string | null, erase: boolean, entries: [string, string | null][]}} Writing */
/** @typedef {{read: Reading} | {write: Writing}} Need */

/** @template Value @param {IDBRequest<Value>} request @returns {Promise<Value>} */
const answered = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {string} name @returns {(need: Need) => Promise<object>} its answer has a `fault` if it failed */
export function database(name) {
  /** @type {IDBDatabase | undefined} */
  let open;
  const close = () => {
    open?.close();
    open = undefined;
  };

  async function connect() {
    const request = indexedDB.open(name, FORMAT);
    request.onupgradeneeded = () => request.result.createObjectStore(ENTRIES);
    // Storage is being cleared, or a later release is changing the format.
    return Object.assign(await answered(request), { onversionchange: close, onclose: close });
  }

  /** @param {Need} need */
  async function meet(need) {
    open ??= await connect();
    return "read" in need ? read(open, need.read) : write(open, need.write);
  }

  return (need) =>
    meet(need)
      // Browsers drop connections, as Safari does in a tab that has long been hidden.
      .catch(() => {
        close();
        return meet(need);
      })
      .catch((error) => ({ fault: faultOf(error, Boolean(open)) }));
}

/** @param {Error | null} error @param {boolean} isOpen */
function faultOf(error, isOpen) {
  if (error?.name === "QuotaExceededError") return "site.full";
  if (error?.name === "VersionError") return "site.newer";
  return isOpen ? "site.failing" : "site.refused";
}

/** @param {IDBDatabase} open @param {Reading} reading */
async function read(open, reading) {
  const entries = open.transaction(ENTRIES).objectStore(ENTRIES);
  const found =
    "keys" in reading
      ? Promise.all(reading.keys.map((key) => answered(entries.get(key))))
      : answered(
          entries.getAllKeys(
            IDBKeyRange.bound(reading.low, reading.high, true, true),
            reading.most ?? undefined,
          ),
        );
  const [stamp = null, values] = await Promise.all([answered(entries.get(STAMP)), found]);
  return { stamp, found: values };
}

/** @param {IDBDatabase} open @param {Writing} writing @returns {Promise<object>} */
function write(open, writing) {
  const changes = writing.erase || writing.entries.length > 0;
  const mode = changes ? "readwrite" : "readonly";
  const transaction = open.transaction(ENTRIES, mode, { durability: "strict" });
  const entries = transaction.objectStore(ENTRIES);
  const asked = entries.get(STAMP);
  const next = changes ? crypto.getRandomValues(new Uint32Array(3)).join("-") : writing.stamp;
  asked.onsuccess = () => {
    if (!changes || (asked.result ?? null) !== writing.stamp) return;
    if (writing.erase) entries.clear();
    for (const [key, text] of writing.entries) {
      if (text === null) entries.delete(key);
      else entries.put(text, key);
    }
    entries.put(next, STAMP);
    transaction.commit();
  };
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve({ stamp: asked.result ?? null, next });
    transaction.onabort = () => reject(transaction.error);
  });
}

/** For a browser that stores nothing: the same, until the tab closes. @returns {(need: Need) => Promise<object>} */
export function passingDatabase() {
  /** @type {Map<string, string>} */
  const entries = new Map();
  return async (need) => {
    if ("write" in need) {
      if (need.write.erase) entries.clear();
      for (const [key, text] of need.write.entries) {
        if (text === null) entries.delete(key);
        else entries.set(key, text);
      }
      return { stamp: null, next: null };
    }
    const { read } = need;
    if ("keys" in read) return { stamp: null, found: read.keys.map((key) => entries.get(key)) };
    const keys = [...entries.keys()].filter((key) => read.low < key && key < read.high).sort();
    return { stamp: null, found: keys.slice(0, read.most ?? undefined) };
  };
}
