/** Screens that most visits never open, and that are loaded when asked for. */

import { get, unanswered } from "../api.js";
import { el } from "../browser/dom.js";
import * as session from "../session.js";

/**
 * @template Screen
 * @param {() => Promise<Screen>} load
 * @param {(screen: Screen) => unknown} show
 * @returns {Promise<unknown>} a failure becomes a notice
 */
export function onDemand(load, show) {
  // The server is asked first, since a browser may never try a module again that has once failed.
  return get("/health")
    .then(() => load().catch(() => Promise.reject(unanswered())))
    .then(show)
    .catch(session.report);
}

/** `onDemand` for screens that have styles of their own. @param {URL} sheet @returns {typeof onDemand} */
export const styled = (sheet) => (load, show) =>
  onDemand(
    () => Promise.all([load(), stylesheet(sheet)]),
    ([screen]) => show(screen),
  );

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** Load a screen's own styles, once. @param {URL} address */
export function stylesheet({ href }) {
  const loading =
    sheets.get(href) ??
    new Promise((onload, reject) => {
      const onerror = () => {
        sheets.delete(href);
        reject(unanswered());
      };
      document.head.append(el("link", { rel: "stylesheet", href, onload, onerror }));
    });
  sheets.set(href, loading);
  return loading;
}
