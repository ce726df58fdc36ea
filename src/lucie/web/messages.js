/** Sentences from the message catalog, in the player's language. */

import { RANKS, SUITS } from "./cards.js";

/** @import {Reason} from "./types.js" */

const SYMBOLS = /** @type {Record<string, string>} */ ({ C: "♣", D: "♦", H: "♥", S: "♠" });
const SLOT = /\{(\w+)(?::(\w+))?\}/g;

/** @type {Record<string, string | Record<string, string>>} */
let catalog = {};
export let language = "en";

/** @param {string} code of the language @param {typeof catalog} messages */
export function speak(code, messages) {
  [language, catalog] = [code, messages];
  document.documentElement.lang = code;
}

/** @param {typeof catalog} messages more of the same language */
export const addWords = (messages) => void Object.assign(catalog, messages);

/** @param {string} code */
export const has = (code) => code in catalog;

/** The keys that start so, in the catalog's order. @param {string} prefix */
export const keysFrom = (prefix) => Object.keys(catalog).filter((key) => key.startsWith(prefix));

/**
 * @param {string} code
 * @param {Record<string, any>} [details]
 * @param {(card: string) => string} [name] how cards are written
 * @returns {string}
 */
export function t(code, details = {}, name = cardLabel) {
  let message = catalog[code];
  if (message === undefined) {
    console.error(`No message for ${code}`);
    return code;
  }
  if (typeof message !== "string") {
    message = message[new Intl.PluralRules(language).select(details.count)] ?? message.other;
  }
  return message.replace(SLOT, (_, slot, form) => shown(details[slot], form, name));
}

/**
 * A reason from the server, with the line or move at which it arose.
 * @param {Reason} reason
 * @param {(card: string) => string} [name]
 * @returns {string}
 */
export function say({ code, details = {}, cause }, name = cardLabel) {
  const sentence = t(code, cause ? { ...details, cause: say(cause, name) } : details, name);
  if (details.line === undefined) return sentence;
  return t(details.move === undefined ? "at.line" : "at.move", { ...details, sentence });
}

/** `TH` as players see it: 10♥. @param {string} card */
export const cardLabel = (card) => t(`rank.${card[0]}`) + SYMBOLS[card[1]];

/** @param {string} id with any house rules */
export function gameName(id) {
  const [name, rules] = [t(`game.${id.split("+")[0]}`), houseRulesOf(id)];
  return rules ? `${name} (${rules})` : name;
}

/** The house rules in an id, as a player says them: "3 redeals, no Merci". @param {string} id */
export function houseRulesOf(id) {
  const phrases = id
    .split("+")
    .slice(1)
    .map((written) => {
      const [rule, value] = written.split("=");
      const key = [`house.said.${rule}.${value}`, `house.said.${rule}`].find(has);
      return key ? t(key, { count: Number(value) }) : written;
    });
  return phrases.join(", ");
}

/** `QH` as it is spoken: Queen of hearts. @param {string} card */
export function cardName(card) {
  const rank = t(has(`rank-name.${card[0]}`) ? `rank-name.${card[0]}` : `rank.${card[0]}`);
  return t("card.name", { rank, suit: t(`suit.${card[1]}`) });
}

/**
 * A card's name as it is typed: `qh` or `10s`, in French `dc`.
 * @param {string} rank that waits for its suit, if any
 * @param {string} key in lower case
 * @returns {string} the card once it is whole, or a rank, or nothing if the key is no part of a name
 */
export function spelled(rank, key) {
  const suit = SUITS.find((each) => t(`suit-key.${each}`) === key);
  if (rank && suit) return rank + suit;
  if (key === "t" || (key === "0" && rank === "T")) return "T";
  return RANKS.find((each) => t(`rank.${each}`)[0].toLowerCase() === key) ?? "";
}

/** @param {number} share @param {number} [digits] */
export const percent = (share, digits = 0) =>
  share.toLocaleString(language, { style: "percent", maximumFractionDigits: digits });

/** With as many decimals as keep it from reading as all, or as none. @param {number} rate */
export function winRate(rate) {
  const margin = 100 * Math.min(rate, 1 - rate);
  return percent(rate, margin && margin < 1 ? Math.ceil(-Math.log10(margin)) : 0);
}

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language).format(items);

/** @param {number} ms */
export function duration(ms) {
  const seconds = Math.floor(ms / 1000);
  const two = (/** @type {number} */ part) => `${Math.floor(part) % 60}`.padStart(2, "0");
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${two(seconds)}`;
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

/** @param {string | number} moment @param {"medium" | "long"} [dateStyle] */
export function day(moment, dateStyle = "medium") {
  // The order of day and month goes by region, which only the browser knows.
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  return new Date(moment).toLocaleDateString(locale.replace(/@.*/, ""), { dateStyle });
}

/**
 * @param {any} value
 * @param {string | undefined} form
 * @param {(card: string) => string} name
 * @returns {string}
 */
function shown(value, form, name) {
  if (Array.isArray(value)) return listed(value.map((card) => shown(card, "the", name)));
  if (form === "percent") return percent(value);
  // Noon, which no time zone moves to another day.
  if (form === "date") return day(`${value}T12:00`, "long");
  if (form === "card") return name(value);
  if (form === "suit") return t(`suit.${value}`);
  if (form === "game") return gameName(value);
  if (form !== "the" && form !== "The") return `${value}`;
  // The article may depend on the rank: le Roi, la Dame, l’As.
  const article = has(`card.the.${value[0]}`) ? `card.the.${value[0]}` : "card.the";
  const phrase = t(article, { card: name(value) });
  return form === "The" ? phrase[0].toUpperCase() + phrase.slice(1) : phrase;
}
