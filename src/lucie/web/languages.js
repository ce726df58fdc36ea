/** Choosing a language, and fetching its catalog. */

import { ask } from "./api.js";
import { addWords, has, language, speak } from "./messages.js";

/** @type {Record<string, string>} each language's own name for itself */
export let languages = {};
/** The parts of a catalog that come later, each with a word by which it is known to be here. */
const PARTS = { screens: "menu.help", guides: "learn.lessons" };
/** @type {Set<string>} */
const needed = new Set(["table"]);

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
  const names = [...needed].map((part) => `${chosen}-${part}`);
  speak(chosen, Object.assign({}, ...(await Promise.all(names.map(load)))));
}

/** From now on they follow the language. @param {keyof typeof PARTS} part */
export async function loadWords(part) {
  while (!has(PARTS[part])) {
    needed.add(part);
    const asked = language;
    const words = await load(`${asked}-${part}`);
    if (asked === language) return addWords(words);
  }
}

/** The words of the help, the review and the stage. */
export const loadGuides = () => loadWords("guides");
