/** Where the games are kept: on the server that sent this page. The site has `site/host.js`. */

/** @import {LastSeen} from "./types.js" */

/** @typedef {RequestInit & {onProgress?: (share: number) => void}} Options only the site tells of progress */

const API = "/api/v1";

/** The page's own address. */
export const home = "/";
export const exportLink = `${API}/export`;
/** How long a request may go unanswered. @type {number | undefined} */
export const patienceMs = 30_000;
/** What can be shown before the host has answered. @type {LastSeen | undefined} */
export const lastSeen = undefined;

/** @param {string} game @param {string} number */
export const linkTo = (game, number) => `${location.origin}/play/${game}/${number}`;

/**
 * @param {string} method
 * @param {string} path as in docs/hosting/http.md
 * @param {unknown} body sent as JSON, unless it is a file
 * @param {Options} options
 * @returns {Promise<Response>}
 */
export function send(method, path, body, options) {
  return fetch(API + path, {
    method,
    headers: body === undefined ? {} : { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
    ...options,
  });
}
