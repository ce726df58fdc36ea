/**
 * Keeps one release for use with no network. The build puts `RELEASE` before this text, and its
 * imports within it.
 *
 * A release's files lie in folders named for their content, and the page that names them is part of
 * this script. So a page gets one release, whole, and an open page keeps its own while a later one
 * arrives. If any file fails to arrive, this worker is not installed, and the last one stays.
 */

import { download } from "./loading/download.js";
import { collectSoon } from "./loading/garbage.js";

/** @type {{release: string, texts: Record<string, string>, files: Record<string, string>, sizes: Record<string, number>, types: Record<string, string>, policy: string}} */
const { release, texts, files, sizes, types, policy } = /** @type {any} */ (globalThis).RELEASE;
/** @type {any} its types and the page's cannot be checked together */
const scope = globalThis;
const HOME = new URL(".", location.href).href;
const CACHE = `${HOME} ${release}`;

scope.addEventListener("install", (/** @type {any} */ event) => {
  // Where a browser can, it then reads these from the caches without asking this script.
  const pathname = `${new URL(HOME).pathname.replace(/[^\w/%-]/g, "\\$&")}(release|pyodide)-*`;
  event.addRoutes?.({ condition: { urlPattern: { pathname } }, source: "cache" }).catch(() => {});
  event.waitUntil(keepAll().then(() => scope.skipWaiting()));
});

scope.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(scope.clients.claim());
});

// A page asks whether all is here. What a browser has dropped is fetched again.
scope.addEventListener("message", (/** @type {any} */ event) => {
  const answer = (/** @type {boolean} */ kept) => event.ports[0].postMessage(kept);
  event.waitUntil(
    keepAll()
      .then(dropUnused)
      .then(
        () => answer(true),
        () => answer(false),
      ),
  );
});

scope.addEventListener("fetch", (/** @type {any} */ event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(HOME)) return;
  const path = address.slice(HOME.length) || "index.html";
  if (Object.hasOwn(texts, path)) event.respondWith(typed(path, texts[path]));
  else if (/^(release|pyodide)-/.test(path)) event.respondWith(keptOrFetched(event.request));
});

/** @param {Request} request */
async function keptOrFetched(request) {
  const kept = caches.match(request.url.split(/[?#]/)[0]).catch(() => undefined);
  return (await kept) ?? fetch(request);
}

/** With our own headers, whatever the host sent. @param {string} path @param {BodyInit} body */
function typed(path, body) {
  const type = types[path.slice(path.lastIndexOf("."))] ?? "application/octet-stream";
  return new Response(body, {
    headers: { "Content-Type": type, "Content-Security-Policy": policy },
  });
}

/** In turn with a first start, which keeps the large files that it has fetched. */
const keepAll = () => navigator.locks.request(`filling ${HOME}`, keepMissing);

async function keepMissing() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.keys(files).filter((path) => !kept.has(HOME + path));
  /** @param {string} path */
  const keep = async (path) => cache.put(HOME + path, await whole(path));
  // Some hosts pack pictures their own way, and one can play without them.
  const isPicture = (/** @type {string} */ path) => /\.(png|svg)$/.test(path);
  const keeping = missing.map((path) =>
    isPicture(path) ? keep(path).catch(() => {}) : keep(path),
  );
  await Promise.allSettled(keeping); // a failure ends this worker, and with it all other downloads
  await Promise.all(keeping);
  collectSoon();
}

/** From an earlier release, from the browser's own cache, or from the host. @param {string} path */
async function whole(path) {
  const file = { address: HOME + path, size: sizes[path], checksum: files[path] };
  const earlier = await caches.match(file.address);
  return typed(path, earlier ? await earlier.blob() : (await download(file)).content);
}

/** Each open page holds the lock of its release. */
async function dropUnused() {
  if (scope.registration.installing || scope.registration.waiting) return;
  const { held = [] } = await navigator.locks.query();
  const used = [CACHE, ...held.map((lock) => lock.name)];
  const ours = (await caches.keys()).filter((cache) => cache.startsWith(`${HOME} `));
  await Promise.all(
    ours.filter((cache) => !used.includes(cache)).map((cache) => caches.delete(cache)),
  );
}
