/** Start-up: load what the page needs, wire its parts together, and open a game. */

import { get, untilAnswered } from "./api.js";
import { byId, el } from "./browser/dom.js";
import { installPresses } from "./browser/presses.js";
import { followDaily } from "./game/daily.js";
import { driveTable, table } from "./game/driver.js";
import { answerEarlyPress, hooks } from "./game/hooks.js";
import { installSpeech } from "./game/speech.js";
import * as host from "./host.js";
import { loadLanguage, loadWords } from "./languages.js";
import { followIntroduction } from "./learn/introduction.js";
import { language, t } from "./messages.js";
import * as session from "./session.js";
import { followSettings, loadSettings, settingsChanged, takeSettings } from "./settings.js";
import { buildHeader, updateHeader } from "./shell/header.js";
import { offerLastGame } from "./shell/last-game.js";
import { installShortcuts } from "./shell/shortcuts.js";
import { buildToolbar, restAfterShuffle, updateToolbar } from "./shell/toolbar.js";
import { clearNotice, notify, setTrouble } from "./widgets/notices.js";
import { stylesheet } from "./widgets/on-demand.js";
import { hidePanel, releaseRoom, showPanel } from "./widgets/strip.js";

/** @import {LastSeen, Opening} from "./types.js" */

let builtIn = "";

function buildShell() {
  if (builtIn === language) return;
  builtIn = language;
  buildHeader();
  buildToolbar();
  for (const name of ["intro", "last-game"]) hidePanel(name); // they would stay in the last language
}

function updateShell() {
  updateHeader();
  updateToolbar();
}

function wire() {
  installPresses();
  // Before the table, so that the deal is laid out for the room that the introduction leaves.
  session.viewChanged.listen((view, before) => {
    updateToolbar();
    const isNew = view.id !== before?.id;
    const shuffled = !isNew && view.position.redeals < before.position.redeals;
    followIntroduction(view, before);
    if (isNew || shuffled) releaseRoom();
    if (shuffled) restAfterShuffle();
    offerLastGame(view, before);
  });
  driveTable();
  installSpeech();
  table.shown.listen(updateShell);
  session.viewChanged.listen(updateShell);
  table.selection.modeChanged.listen(updateToolbar);
  session.acting.listen(clearNotice);
  session.refused.listen((reason) => notify(reason));
  session.connection.listen(setTrouble);
}

/** Listeners that need a game on the table. */
function wireInput() {
  installShortcuts();
  settingsChanged.listen(() => {
    buildShell();
    table.refresh();
    updateShell();
  });
  followSettings();
}

/**
 * `play/GAME/NUMBER` names a deal, `play/GAME/DATE` a daily deal and `play/GAME` a game,
 * after `#` or as the path.
 * @returns {Opening | undefined}
 */
function namedByAddress() {
  const path = location.hash.startsWith("#play/") ? location.hash : location.pathname;
  const [play, game, number] = path.slice(1).split("/").map(decoded);
  const isHome = location.pathname === new URL(host.home, location.href).pathname;
  if (play !== "play" || !game || (isHome && path !== location.hash)) return undefined;
  if (/^\d{4}-\d\d-\d\d$/.test(number)) return { how: "daily", game, date: number };
  return number ? { how: "chosen", game, number } : { how: "resume", game };
}

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

async function openFromAddress() {
  const named = namedByAddress();
  if (!named) return session.open({ how: "resume" }, undefined, true);
  try {
    await session.open(named, undefined, true);
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const isArrival = arrival?.type === "navigate";
    if (named.how !== "resume" && session.view.kept && isArrival) notify({ code: "table.kept" });
    if (named.date) session.forgetAddress(); // or a reload after its end would deal it again
  } catch (error) {
    session.forgetAddress();
    await session.open({ how: "resume" });
    await loadWords("screens"); // which say what is wrong with a link
    session.report(error);
  }
}

/** Nothing can be shown without these answers, so any refusal is waited out. @param {() => Promise<unknown>} work */
async function atAllCosts(work) {
  await untilAnswered(work, setTrouble, () => true);
  setTrouble(null);
}

/** The browser's language first, so that a host in trouble can be reported in words. */
const firstWords = () =>
  untilAnswered(
    () => loadLanguage(),
    () => {},
    () => true,
  );

/** The game can be played while they come. */
async function addExtras() {
  if (hooks.installExtras) return hooks.installExtras();
  const { content } = /** @type {HTMLTemplateElement} */ (byId("extra-sheets"));
  const sheets = [...content.querySelectorAll("link")].map(
    (link) => new URL(`${link.getAttribute("href")}`, location.href),
  );
  const dress = () => Promise.all([loadWords("screens"), ...sheets.map(stylesheet)]);
  const [extras] = await Promise.all([import("./extras.js").catch(() => {}), atAllCosts(dress)]);
  // A browser may never ask again for a module that has once failed.
  if (!extras) return void showPanel("reload", [el("p", { role: "alert" }, t("page.incomplete"))]);
  extras.installExtras();
  answerEarlyPress();
}

async function start() {
  await firstWords();
  const endWaiting = hooks.meanwhile();
  await atAllCosts(async () => {
    await loadSettings();
    session.knowGames(await get("/games"));
  });
  await endWaiting();
  buildShell();
  wire();
  await atAllCosts(openFromAddress);
  wireInput();
  followDaily();
  await addExtras();
}

/** The table as it was left, at once, while the host is still starting. @param {LastSeen} seen */
async function startFrom(seen) {
  await firstWords();
  await atAllCosts(() => takeSettings(seen.settings));
  session.knowGames(seen.games);
  buildShell();
  wire();
  session.showAgain(seen.view);
  wireInput();
  const extras = addExtras();
  await atAllCosts(() => session.confirmShown(namedByAddress() ?? { how: "resume" }));
  await atAllCosts(loadSettings);
  followDaily();
  await extras;
}

await (host.lastSeen ? startFrom(host.lastSeen) : start());
addEventListener("hashchange", () => {
  if (location.hash.startsWith("#play/") && namedByAddress())
    openFromAddress().catch(session.report);
});
for (const run of hooks.started) run();
