/** What the site adds to the page. It runs before the page's own `main.js`. */

import { byId, el } from "../browser/dom.js";
import { installExtras } from "../extras.js";
import { hooks } from "../game/hooks.js";
import { say } from "../messages.js";
import * as session from "../session.js";
import { settings, settingsChanged } from "../settings.js";
import { notify } from "../widgets/notices.js";
import { hidePanel, showPanel } from "../widgets/strip.js";
import { lastSeen, noteLastSeen } from "./host.js";
import { keepFetchingTheRest } from "./loading/later.js";
import { isServed } from "./loading/release.js";
import { recall } from "./local-storage.js";
import { installOffline, keepForOffline } from "./offline.js";
import { installPersistence } from "./persistence.js";
import { prepareWelcome } from "./welcome.js";
import { keeper, news } from "./workers.js";

const DRAWING_MS = 200; // left for drawing the first table

/** @type {Set<string>} news that stays until it is closed, and has not been shown yet */
const untold = new Set();
let isPassing = false;

function noteTable() {
  const { view, games } = session;
  if (view && !isPassing) noteLastSeen({ view, settings, games: Object.values(games) });
}

function tellUntold() {
  if (!session.view) return;
  for (const code of untold) {
    showPanel("storage", [el("p", { role: "alert" }, say({ code }))], () => hidePanel("storage"));
  }
  untold.clear();
}

/** @param {string} code */
function tell(code) {
  if (code === "site.unsupported") return void dispatchEvent(new Event("lucie-unsupported"));
  if (code === "site.stopped") return void (session.view && notify({ code }));
  if (isPassing && code === "site.passing") return;
  if (code === "site.passing") isPassing = true;
  else keepForOffline(); // what was cleared may have been the site's files too
  untold.add(code);
  tellUntold();
}

if (!lastSeen) keeper.start(); // what was left may be of another release or address
// A link has brought its visitor for something else.
if (!(isServed || recall("last-seen") || location.hash)) hooks.meanwhile = prepareWelcome();
hooks.installExtras = installExtras;
installOffline();
installPersistence(Boolean(recall("last-seen")));
news.listen(tell);
settingsChanged.listen(noteTable);
session.viewChanged.listen((_, before) => {
  noteTable();
  if (before) return;
  byId("starting").remove();
  queueMicrotask(tellUntold);
});
// Not sooner, since the first game needs all of the network and of the processor.
hooks.started.push(() => {
  setTimeout(keepFetchingTheRest, DRAWING_MS);
  setTimeout(keepForOffline, DRAWING_MS);
});
