/** Starting Python in a worker, with Lucie's code. */

import { Failure } from "../loading/download.js";
import { collectSoon } from "../loading/garbage.js";
import { addCode, FOLDER, install, unpacked } from "./archive.js";
import { obtain, queue } from "./fetching.js";
import { avoidWasmGC } from "./ios.js";
import { restoring, snapshotOf, startingAfresh } from "./snapshot.js";

/** @import {SiteFile} from "../loading/download.js" */
/** @import {Release} from "../loading/release.js" */

/** @typedef {{pyodide: any, exports: any, module: WebAssembly.Module}} Python */

// Pyodide insists on a zipped library, so it gets an empty one.
const EMPTY_ZIP_NAME = "library.zip";
const EMPTY_ZIP = "PK\x05\x06".padEnd(22, "\0");

/**
 * Importing takes longer than all else. So the first start keeps Python's memory as it is after
 * the imports, and later ones begin from there.
 * @param {Release} release
 * @param {{module?: WebAssembly.Module, onProgress?: (share: number) => void}} [options] the
 *   interpreter may have been compiled by the other worker
 * @returns {Promise<Python>}
 */
export async function startPython(release, { module, onProgress } = {}) {
  if (release.isIOS) avoidWasmGC();
  const cache = await globalThis.caches?.open(release.cache).catch(() => undefined);
  // Python's memory holds the trampoline's address, so a snapshot suits only its own kind.
  const snapshotAddress = `${release.home}${release.name}/snapshot${release.isIOS ? "-ios" : ""}`;
  const snapshot = await cache?.match(snapshotAddress).catch(() => undefined);
  const { interpreter, library, code } = release.files;
  const { add: large, fetched: toKeep } = queue(
    interpreter.size + library.size + code.size,
    onProgress,
  );
  const python = await boot(release, large, snapshot, module).catch(async (error) => {
    if (snapshot && !(error instanceof Failure)) await cache?.delete(snapshotAddress);
    throw error;
  });
  if (!snapshot) {
    python.pyodide.runPython("import lucie.site.keeper; lucie.site.keeper.warm_up()");
    toKeep.set(snapshotAddress, new Response(snapshotOf(python)));
  }
  Promise.resolve(cache && toKeep.size && keep(cache, toKeep, release)).then(() => {
    toKeep.clear(); // Pyodide holds on to what can reach it
    collectSoon();
  });
  return python;
}

/**
 * They have proved sound, and need not be fetched again by the service worker, which waits for this
 * lock. If they cannot be kept, the next start is only slower.
 * @param {Cache} cache @param {Map<string, Response>} responses @param {Release} release
 */
function keep(cache, responses, { home }) {
  const putAll = () => Promise.all([...responses].map((entry) => cache.put(...entry)));
  return navigator.locks?.request(`filling ${home}`, putAll).catch(() => {});
}

/**
 * @param {Release} release
 * @param {typeof obtain} large
 * @param {Response} [snapshot]
 * @param {WebAssembly.Module} [given]
 */
async function boot({ files, isServed }, large, snapshot, given) {
  const options = snapshot ? restoring(snapshot) : startingAfresh;
  // Chromium keeps a module's machine code for the next visit only if the module was fetched.
  const module = given
    ? Promise.resolve(given)
    : large(files.interpreter, { throughWorker: isServed }).then(compiled);
  // A snapshot has imported all that is in the library.
  const library = snapshot ? Promise.resolve(new Map()) : large(files.library).then(unpacked);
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
  const fsInit = async (/** @type {any} */ disk) => install(disk, await library.catch(never));
  // Pyodide sets itself up while its large files arrive.
  const loading = scripts.then(([{ loadPyodide }, glue, packages]) =>
    loadPyodide({
      ...options(glue.default),
      indexURL: new URL(".", files.interpreter.address).href,
      lockFileContents: packages,
      stdLibURL: EMPTY_ZIP_NAME,
      env: { PYTHONPATH: FOLDER },
      fsInit,
    }),
  );
  const instance = standIn(module, files.interpreter.address);
  const [pyodide, { exports }] = await Promise.all([loading, instance, module, library, code]);
  addCode(pyodide, await code);
  return { pyodide, exports, module: await module };
}

/** A failure is reported once, by `boot`. @returns {Promise<never>} */
const never = () => new Promise(() => {});

/**
 * Pyodide would fetch its two large files itself, and never tell of a failure. It gets ours instead.
 * @param {Promise<WebAssembly.Module>} module
 * @param {string} moduleAddress
 * @returns {Promise<WebAssembly.Instance>}
 */
function standIn(module, moduleAddress) {
  const { fetch } = globalThis;
  globalThis.fetch = async (address, options) => {
    // Ours name a cache mode, and Pyodide's does not.
    if (`${address}` === moduleAddress && !options?.cache) return new Response();
    return `${address}`.endsWith(EMPTY_ZIP_NAME)
      ? new Response(EMPTY_ZIP)
      : fetch(address, options);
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
