/** Starting Python in a worker, with Lucie's code. */

import { download, Failure, untilDone } from "../loading/download.js";
import { avoidWasmGC } from "./ios.js";

/** @import {SiteFile} from "../loading/download.js" */
/** @import {Release} from "../loading/release.js" */

/** @typedef {{pyodide: any, exports: any}} Python with the exports of its WebAssembly */

const BLOCK = 512; // of a tar file
const LIBRARY = "library.zip";

/**
 * Importing takes longer than all else. So the first start keeps Python's memory as it is after
 * the imports, and later ones begin from there.
 * @param {Release} release
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<Python>}
 */
export async function startPython(release, onProgress) {
  if (release.isIOS) avoidWasmGC();
  const cache = await globalThis.caches?.open(release.cache).catch(() => undefined);
  // Python's memory holds the trampoline's address, so a snapshot suits only its own kind.
  const snapshotAddress = `${release.home}${release.name}/snapshot${release.isIOS ? "-ios" : ""}`;
  const snapshot = await cache?.match(snapshotAddress).catch(() => undefined);
  /** @type {Map<string, Response>} */
  const toKeep = new Map();
  const { interpreter, code } = release.files;
  /** @type {Map<SiteFile, number>} */
  const arrived = new Map();
  /** @param {SiteFile} file */
  const large = (file) => {
    /** @param {number} bytes */
    const onBytes = (bytes) => {
      const all = [...arrived.set(file, bytes).values()].reduce((sum, each) => sum + each);
      onProgress?.(all / (interpreter.size + code.size));
    };
    return obtain(file, onBytes, (response) => toKeep.set(file.address, response));
  };
  const options = snapshot ? { _loadSnapshot: snapshot.arrayBuffer() } : { _makeSnapshot: true };
  const python = await boot(release, large, options).catch(async (error) => {
    if (snapshot && !(error instanceof Failure)) await cache?.delete(snapshotAddress);
    throw error;
  });
  if (!snapshot) {
    python.pyodide.runPython("import lucie.site.keeper");
    toKeep.set(snapshotAddress, new Response(python.pyodide.makeMemorySnapshot()));
  }
  if (cache && toKeep.size) keep(cache, toKeep, release);
  return python;
}

/**
 * They have proved sound, and need not be fetched again by the service worker, which waits for this
 * lock. If they cannot be kept, the next start is only slower.
 * @param {Cache} cache @param {Map<string, Response>} responses @param {Release} release
 */
function keep(cache, responses, { home }) {
  const putAll = () => Promise.all([...responses].map((entry) => cache.put(...entry)));
  navigator.locks?.request(`filling ${home}`, putAll).catch(() => {});
}

/** @param {Release} release @param {(file: SiteFile) => Promise<Response>} large @param {object} options */
async function boot({ files }, large, options) {
  const module = large(files.interpreter).then(compiled);
  const code = large(files.code).then(unpacked);
  /** @param {SiteFile} file */
  const imported = async (file) => {
    await obtain(file);
    return import(file.address).catch((error) => {
      // A worker never asks again for a module that has failed, so another must.
      throw error instanceof TypeError ? new Failure("site.no-download") : error;
    });
  };
  const scripts = Promise.all([
    imported(files.loader),
    imported(files.glue),
    obtain(files.packages).then((response) => response.text()),
  ]);
  /** @param {any} disk @param {{sitePackages: string}} places */
  const fsInit = async (disk, { sitePackages }) => {
    for (const [name, content] of await code.catch(never)) {
      if (name === LIBRARY) continue;
      disk.mkdirTree(`${sitePackages}/${name.slice(0, name.lastIndexOf("/"))}`);
      disk.writeFile(`${sitePackages}/${name}`, content, { canOwn: true });
    }
  };
  // Pyodide sets itself up while its large files arrive.
  const loading = scripts.then(([{ loadPyodide }, glue, packages]) =>
    loadPyodide({
      ...options,
      indexURL: new URL(".", files.interpreter.address).href,
      createPyodideModule: glue.default,
      lockFileContents: packages,
      stdLibURL: LIBRARY,
      fsInit,
    }),
  );
  const instance = standIn(module, code, files.interpreter.address);
  const [pyodide, { exports }] = await Promise.all([loading, instance, module, code]);
  return { pyodide, exports };
}

/** A failure is reported once, by `boot`. @returns {Promise<never>} */
const never = () => new Promise(() => {});

/**
 * Pyodide would fetch its two large files itself, and never tell of a failure. It gets ours instead.
 * @param {Promise<WebAssembly.Module>} module
 * @param {Promise<Map<string, Uint8Array<ArrayBuffer>>>} code
 * @param {string} moduleAddress
 * @returns {Promise<WebAssembly.Instance>}
 */
function standIn(module, code, moduleAddress) {
  const { fetch } = globalThis;
  globalThis.fetch = async (address, options) => {
    // Ours name a cache mode, and Pyodide's does not.
    if (`${address}` === moduleAddress && !options?.cache) return new Response();
    if (!`${address}`.endsWith(LIBRARY)) return fetch(address, options);
    return new Response((await code.catch(never)).get(LIBRARY));
  };
  return new Promise((resolve) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const ready = await module.catch(never);
      const instance = WebAssembly.instantiate(ready, imports);
      resolve(instance);
      return { module: ready, instance: await instance };
    };
  });
}

/**
 * As it was kept, or else from the host, for as long as that takes. The page is told of any trouble.
 * @param {SiteFile} file
 * @param {(bytes: number) => void} [onBytes]
 * @param {(response: Response) => unknown} [onFetched] gets one of its own
 */
export async function obtain(file, onBytes, onFetched) {
  const kept = await globalThis.caches?.match(file.address).catch(() => undefined);
  if (kept) return kept;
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

/** @param {Response} response */
async function compiled(response) {
  // Only a streamed module's machine code is kept by browsers, and that needs the right type. An
  // earlier release may have kept this answer with the host's own.
  const isTyped = response.headers.get("Content-Type") === "application/wasm";
  const compiling = isTyped
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
  return compiling.catch((error) => {
    throw error instanceof WebAssembly.CompileError ? new Failure("site.unsupported") : error;
  });
}

/** The files of a gzipped tar, by name. @param {Response} response */
async function unpacked(response) {
  const plain = response.body?.pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(plain).arrayBuffer());
  /** @param {number} at @param {number} length */
  const field = (at, length) =>
    new TextDecoder().decode(tar.subarray(at, at + length)).split("\0")[0];
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  for (let at = 0; tar[at]; ) {
    const size = Number.parseInt(field(at + 124, 12), 8);
    files.set(field(at, 100), tar.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  return files;
}
