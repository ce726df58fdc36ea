/** The player's settings. The server keeps them, so they follow the player to another device. */

import { get, request, untilAnswered } from "./api.js";
import { signal } from "./browser/signals.js";
import { languageFor, loadLanguage } from "./languages.js";
import { language } from "./messages.js";

/** @import {Signal} from "./browser/signals.js" */
/** @import {Reason, SettingsChange, SettingsView} from "./types.js" */

const SPEEDS = /** @type {Record<string, number>} */ ({ slow: 1.7, normal: 1, fast: 0.55, off: 0 });
const system = {
  dark: matchMedia("(prefers-color-scheme: dark)"),
  contrast: matchMedia("(prefers-contrast: more), (forced-colors: active)"),
  still: matchMedia("(prefers-reduced-motion: reduce)"),
};

export const settings = {
  /** @type {string | null} the name last saved in the Hall of Fame */
  name: null,
  /** @type {Record<string, any>} */
  page: {},
  /** @type {SettingsView["games"]} */
  games: {},
};

/** @type {Signal<[]>} */
export const settingsChanged = signal();
/** @type {Signal<[]>} changed by something else than a control in sight, or the language has */
export const settingsArrived = signal();
/** @type {Signal<[trouble: Reason | null]>} why changes are waiting to be sent; null once none is */
export const settingsDelayed = signal();

const otherTabs = new BroadcastChannel("lucie settings");
/** Counts what has been chosen or read here, so that an answer can be known to be older. */
let made = 0;
/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/** Catch up with what another tab, a device or an import has changed. @returns {Promise<void>} */
export async function loadSettings() {
  const madeBefore = made;
  await sending.catch(() => {}); // whoever made the change hears of its refusal
  const stored = await get("/settings");
  if (made !== madeBefore) return loadSettings();
  made++;
  if (await takeSettings(stored)) otherTabs.postMessage("changed");
}

/** From here on, catch up whenever they may have changed. */
export function followSettings() {
  // The table says if the server is gone.
  const catchUp = () => document.hidden || loadSettings().catch(() => {});
  otherTabs.addEventListener("message", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("focus", catchUp);
}

/** @param {object} stored @returns {Promise<boolean>} whether they are news */
export async function takeSettings(stored) {
  const before = JSON.stringify(settings);
  Object.assign(settings, stored);
  // The language may be behind although the settings are not, if its words failed to arrive.
  if (!(await followLanguage()) && JSON.stringify(settings) === before) return false;
  apply();
  settingsArrived.tell();
  return true;
}

/**
 * Only what has changed is sent, so that no other tab's choice is undone. It waits for a server
 * that is down. Changes go one at a time, so the last one wins.
 * @param {SettingsChange} change
 * @returns {Promise<unknown>} once it is stored and in effect; rejects with a Refusal
 */
export function changeSettings(change) {
  Object.assign(settings.page, change.page);
  for (const [game, choices] of Object.entries(change.games ?? {})) {
    Object.assign(settings.games[game], choices);
  }
  apply();
  made++;
  const send = async () => {
    await request("PATCH", "/settings", change);
    otherTabs.postMessage("changed");
    if (!(await followLanguage())) return;
    apply();
    settingsArrived.tell();
  };
  const inTurn = () =>
    untilAnswered(send, settingsDelayed.tell).finally(() => settingsDelayed.tell(null));
  sending = sending.then(inTurn, inTurn);
  return sending;
}

/** @returns {Promise<boolean>} whether the language changed */
async function followLanguage() {
  if (languageFor(settings.page.language) === language) return false;
  await loadLanguage(settings.page.language);
  return true;
}

/** What to multiply an animation's time by; 0 for none. */
export function pace() {
  return SPEEDS[settings.page.speed] ?? (system.still.matches ? 0 : 1);
}

function apply() {
  const { theme, felt, deck, hand, borders } = settings.page;
  const fromSystem = system.contrast.matches ? "contrast" : system.dark.matches ? "dark" : "light";
  const root = document.documentElement;
  root.dataset.theme = theme || fromSystem;
  root.dataset.felt = felt || "";
  root.dataset.deck = deck || "two";
  root.dataset.hand = hand || "right";
  root.dataset.borders = borders || "on";
  root.style.setProperty("--pace", `${pace()}`);
  const edge = getComputedStyle(root).getPropertyValue("--felt-edge");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", edge);
  settingsChanged.tell();
}

for (const query of Object.values(system)) query.addEventListener("change", apply);
