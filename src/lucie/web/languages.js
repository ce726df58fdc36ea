/** Choosing a language, and fetching its catalog. */

import { ask } from "./api.js";
import { addWords, has, language, speak } from "./messages.js";

/** @type {Record<string, string>} each language's own name for itself */
export let languages = {};
let needsGuides = false;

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
  const [words, guides] = await Promise.all([load(chosen), needsGuides && guidesOf(chosen)]);
  speak(chosen, { ...words, ...guides });
}

/** @param {string} code */
const guidesOf = (code) => load(`${code}-guides`);

/** The words of the help, the review and the stage. From now on they follow the language. */
export async function loadGuides() {
  needsGuides = true;
  while (!has("learn.lessons")) {
    const asked = language;
    const guides = await guidesOf(asked);
    if (asked === language) return addWords(guides);
  }
}
