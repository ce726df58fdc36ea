/**
 * Starts the page. A browser never asks again for a module that has failed, so each file is checked
 * before the browser is told of it, and fetched again until it is whole.
 *
 * The build makes this a plain script, with its imports and `SENTENCES` within it. The page both
 * holds it and links to it, so it runs although either is cut short or refused.
 */

import { backOff, download, Failure, fetchAll, untilDone } from "./download.js";
import { addToHead, loaded, preload } from "./linking.js";

/** @import {Written} from "./release.js" */

/** @type {Record<string, Record<string, string>>} by language, then by code */
const sentences = /** @type {any} */ (globalThis).SENTENCES;
const language =
  navigator.languages.map((tag) => tag.split("-")[0]).find((each) => sentences[each]) ?? "en";
const root = () => document.documentElement;
const trouble = Object.assign(document.createElement("p"), { id: "trouble", lang: language });

/** It needs no style sheet and no catalog, which may be what is missing. @param {string} code */
function tell(code) {
  trouble.setAttribute("role", "alert");
  trouble.style.cssText = `position: fixed; inset: auto 1rem 1rem; margin: 0 auto; max-width: 30rem;
    padding: 0.8rem 1rem; border-radius: 0.5rem; background: #fffdf5; color: #1c1c1c;
    font: 1rem / 1.4 system-ui, sans-serif; text-align: center`;
  if (trouble.textContent !== sentences[language][code])
    trouble.textContent = sentences[language][code];
  if (!trouble.isConnected) (document.body ?? root()).append(trouble);
}

/** It stands last, so a page that has it is whole. @param {Document} page @returns {Written | undefined} */
function writtenIn(page) {
  try {
    return JSON.parse(page.getElementById("release")?.textContent ?? "");
  } catch {
    return undefined;
  }
}

async function freshPage() {
  const text = await (await fetchAll(location.href, "reload")).text();
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!writtenIn(page)) throw new Failure("site.cut-short");
  return page;
}

/** @param {Written} release @param {boolean} isKept the service worker has checked its files */
async function load({ name, files, needs, scripts }, isKept) {
  /** @param {string} path @param {(checksum: string) => unknown} [use] */
  const check = (path, use = () => {}) => {
    const [size, checksum] = files[path];
    const file = { address: `${name}/${path}`, size, checksum };
    const work = async (/** @type {boolean} */ isRetry) => {
      const found = isKept && !isRetry ? "" : (await download(file, { isRetry })).checksum;
      await use(found);
      return found;
    };
    return untilDone(work, (code) => {
      tell(code);
      followRelease(name);
    });
  };
  /** @param {string[]} paths @param {Promise<unknown>} [imported] */
  const modules = async (paths, imported) => {
    // All are checked first, since a browser that is told of one may go on to its imports.
    const [checksums] = await Promise.all([Promise.all(paths.map((it) => check(it))), imported]);
    await Promise.all(paths.map((path, index) => preload(`${name}/${path}`, checksums[index])));
  };
  /** @param {HTMLLinkElement} link */
  const sheet = async (link) => {
    if (await hasLoaded(link)) return;
    await check(`${link.getAttribute("href")}`.slice(name.length + 1), async (integrity) => {
      const failed = link;
      link = Object.assign(/** @type {HTMLLinkElement} */ (failed.cloneNode()), { integrity });
      failed.replaceWith(link);
      await loaded(link).catch(() => Promise.reject(new Failure("site.no-download")));
    });
  };
  /** @param {string} path */
  const run = (path) => addToHead("script", { type: "module", src: `${name}/${path}` });

  const [first, ...others] = scripts;
  const started = modules(needs.start);
  await Promise.all([
    started.then(() => run(first)),
    ...needs.keeper.map((path) => check(path)), // now, so that it has no round trip to wait for
    modules(needs.page, started),
    ...["index", `${language}-table`].map((catalog) => check(`messages/${catalog}.json`)),
    ...sheets().map(sheet),
  ]);
  trouble.remove();
  await Promise.all(others.map(run));
}

/** @type {Promise<unknown> | undefined} */
let looking;

/** A page from a cache may name a release that the host has replaced. @param {string} name */
function followRelease(name) {
  looking ??= freshPage()
    .then((page) => writtenIn(page)?.name !== name && location.reload())
    .catch(() => {})
    .then(() => backOff(5))
    .then(() => (looking = undefined));
}

/** @returns {HTMLLinkElement[]} */
const sheets = () =>
  [...document.querySelectorAll("link")].filter((link) =>
    link.matches('[href^="release-"][integrity]'),
  );

/** @type {WeakMap<EventTarget, string>} how each sheet's loading has ended */
const ends = new WeakMap(sheets().map((link) => [link, "perhaps before this script"]));

/** @param {HTMLLinkElement} link */
async function hasLoaded(link) {
  if (!ends.has(link)) await Promise.race([loaded(link).catch(() => {}), backOff(5)]);
  return ends.get(link) === "load";
}

/**
 * The browser asked again for a module that had been checked, and that failed. Only a new page can
 * mend this, and there is no game on this one yet.
 */
async function beginAgain() {
  const failures = (history.state?.failures ?? 0) + 1;
  history.replaceState({ failures }, "");
  tell("site.no-download");
  await backOff(failures);
  location.reload();
}

function isServedByWorker() {
  try {
    const ours = new URL("service-worker.js", location.href).href;
    return navigator.serviceWorker.controller?.scriptURL === ours;
  } catch {
    return false; // there are none over plain HTTP, or where storage is refused
  }
}

async function start() {
  for (const end of ["load", "error"]) {
    document.addEventListener(end, ({ target }) => target && ends.set(target, end), true);
  }
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("readystatechange", resolve));
  }
  if (root().matches(".unsupported")) return;
  if (!writtenIn(document)) root().replaceWith((await untilDone(freshPage, tell)).documentElement);
  const isKept = isServedByWorker() && !history.state?.failures;
  root().toggleAttribute("data-served", isKept);
  await load(/** @type {Written} */ (writtenIn(document)), isKept).catch(beginAgain);
}

if (!("isLoading" in globalThis)) {
  Object.assign(globalThis, { isLoading: true });
  start();
}
