/** Choosing a language, and fetching its catalog. */

import { ask } from "./api.js";
import { speak } from "./messages.js";

/** @type {Record<string, string>} each language's own name for itself */
export let languages = {};

/** @param {string} name */
function load(name) {
  const address = new URL(`../messages/${name}.json`, import.meta.url);
  /** @param {RequestCache} cache */
  const from = (cache) =>
    ask(
      () => fetch(address, { cache }),
      (response) => response.json(),
    );
  return from("default").catch(() => from("reload")); // the browser may have kept a bad answer
}

/** @param {string} [wanted] without it, the browser's language decides */
export function languageFor(wanted) {
  const choices = [wanted ?? "", ...navigator.languages.map((tag) => tag.split("-")[0])];
  return choices.find((choice) => Object.hasOwn(languages, choice)) ?? "en";
}

/** @param {string} [wanted] */
export async function loadLanguage(wanted) {
  languages = await load("index");
  const chosen = languageFor(wanted);
  speak(chosen, await load(chosen));
}
