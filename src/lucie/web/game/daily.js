/** The daily deals of the game in play, and whether today's is waiting. */

import { get } from "../api.js";
import { signal } from "../browser/signals.js";
import { today } from "../clock.js";
import * as session from "../session.js";
import { hasHouseRules } from "./ids.js";

/** @import {Signal} from "../browser/signals.js" */
/** @import {DailyView} from "../types.js" */

/** @type {DailyView | undefined} */
export let daily;
/** @type {Signal<[]>} */
export const dailyChanged = signal();

/** @param {string} game */
export const readDaily = (game) => get(`/daily/${game}?today=${today()}`);

export const playToday = () =>
  session.tryToOpen({ how: "daily", game: session.view.game, date: today() });

/** Whether today's deal is neither finished nor on the table. */
export function isWaiting() {
  const date = today();
  if (!daily?.first || !daily.last || date < daily.first || date > daily.last) return false;
  const isOver = daily.days.some((day) => day.date === date && day.result !== "open");
  return !isOver && session.view.date !== date;
}

let asked = 0;

async function catchUp() {
  const [turn, { game }] = [++asked, session.view];
  if (hasHouseRules(game)) return;
  // The table says if the server is gone.
  const found = await readDaily(game).catch(() => daily);
  if (turn !== asked) return;
  daily = found;
  dailyChanged.tell();
}

export function followDaily() {
  session.viewChanged.listen((view, before) => {
    const isLeft = view.game !== before?.game || (before.date && view.id !== before.id);
    if (isLeft) daily = undefined;
    if (isLeft || (view.date && view.ended !== before?.ended)) catchUp();
    dailyChanged.tell();
  });
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  catchUp();
}
