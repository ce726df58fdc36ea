/** What the build has written into the page about this release. */

import { isIOS } from "../../browser/device.js";

/** @import {SiteFile} from "./download.js" */

/**
 * @typedef {object} Written
 * @property {string} name of its folder, from which all paths are given
 * @property {Record<string, [size: number, checksum: string]>} files
 * @property {string[]} scripts the page's, in their order
 * @property {Record<string, string[]>} needs the files of each part of the site
 * @property {Record<string, string>} python what a worker fetches, by its use
 */

/**
 * @typedef {object} Release
 * @property {string} name of its folder
 * @property {string} home the site's address
 * @property {Record<string, SiteFile>} files what a worker fetches, by its use
 * @property {string} cache the name of the cache that holds it, and of the lock that keeps it
 * @property {boolean} isServed
 * @property {boolean} isIOS
 */

/** @type {Written} */
const written = JSON.parse(document.getElementById("release")?.textContent ?? "");
const home = new URL(".", location.href).href;

/** @param {string} path @returns {SiteFile} */
function fileAt(path) {
  const [size, checksum] = written.files[path];
  return { address: new URL(`${written.name}/${path}`, home).href, size, checksum };
}

/** Whether this page's files come from the service worker, which has checked them. */
export const isServed = document.documentElement.hasAttribute("data-served");

/** @param {string} part */
export const needsOf = (part) => written.needs[part].map(fileAt);

/** @type {Release} */
export const release = {
  name: written.name,
  home,
  files: Object.fromEntries(Object.entries(written.python).map(([use, at]) => [use, fileAt(at)])),
  cache: `${home} ${written.name}`,
  isServed,
  isIOS,
};

/** Two copies of the site on one host share no games, since their releases may differ. */
export const storageName = `lucie ${new URL(home).pathname}`;
