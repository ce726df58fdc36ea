/** How long this browser will keep the games: asking it to, and telling the player where it may not. */

import { isOnHomeScreen } from "../browser/device.js";
import { el } from "../browser/dom.js";
import { exported } from "../browser/saving.js";
import { hooks } from "../game/hooks.js";
import { t } from "../messages.js";
import { openData } from "../screens/index.js";
import * as session from "../session.js";
import { actions, button } from "../widgets/dialog.js";
import { hidePanel, showPanel } from "../widgets/strip.js";
import { release } from "./loading/release.js";
import { note, recall } from "./local-storage.js";
import { canBeKept, isKept } from "./offline.js";

const ASK_AGAIN_MS = 7 * 24 * 3600_000; // Firefox puts the question to the player
const FIRST_REMINDER = 10; // unexported results; each later one waits for twice as many

// Every browser on an iPhone is Safari within.
const isSafari = /AppleWebKit(?!.*Chrom(e|ium)\/)/.test(navigator.userAgent);

let isPersistent = false;

async function askToPersist() {
  if (isPersistent || Date.now() - recall("asked-to-persist") < ASK_AGAIN_MS) return;
  note("asked-to-persist", Date.now());
  isPersistent = await navigator.storage?.persist?.().catch(() => false);
}

/** @param {string} text @param {string} offer the code of its button's label */
const withOffer = (text, offer) =>
  el(
    "div",
    { class: "warning", "data-testid": "warning" },
    el("p", {}, text),
    actions(button(t(offer), openData)),
  );

/** For Safari's players. */
function warning() {
  note("warned", true);
  return isOnHomeScreen
    ? withOffer(t("site.own-storage"), "site.import")
    : withOffer(t("site.seven-days"), "site.export");
}

/** @param {number} count */
function reminder(count) {
  const risk = isSafari && !isOnHomeScreen ? "site.seven-days" : "site.may-delete";
  const sentences = [t("site.unexported", { count }), t(risk)];
  if (!isOnHomeScreen && canBeKept()) sentences.push(t("site.install"));
  return withOffer(sentences.join(" "), "site.export");
}

/** On the result cards of the 10th, 20th and 40th game since the last export, and so on. */
function installReminders() {
  /** @returns {{count: number, last: string}} */
  const unexported = () => recall("unexported") ?? { count: 0, last: "" };
  session.viewChanged.listen(({ id, ended }, before) => {
    const { count, last } = unexported();
    const hasJustEnded = ended && id === before?.id && !before.ended;
    if (hasJustEnded && id !== last) note("unexported", { count: count + 1, last: id });
  });
  /** @type {HTMLElement | undefined} */
  let shown;
  exported.listen(() => {
    note("unexported", null);
    shown?.remove(); // its result card is still open, under Your data
  });
  hooks.result.push(({ id }) => {
    const { count, last } = unexported();
    const isDue = count >= FIRST_REMINDER && Number.isInteger(Math.log2(count / FIRST_REMINDER));
    if (!isDue || id !== last || isPersistent) return null;
    shown = reminder(count);
    return shown;
  });
}

/** For Your data. */
function aboutThisDevice() {
  const licences = el(
    "a",
    { href: `${release.name}/licences.txt`, target: "_blank" },
    t("site.licences"),
  );
  const offline = isKept() ? "site.kept" : canBeKept() ? "site.not-yet-kept" : "site.never-kept";
  const mayDelete = isSafari && !isOnHomeScreen ? "site.seven-days" : "site.not-persistent";
  return [
    el("h3", {}, t("site.device")),
    el("p", {}, t("site.only-here"), " ", t(isPersistent ? "site.persistent" : mayDelete)),
    el("p", {}, t(offline), " ", !isOnHomeScreen && canBeKept() && t("site.install")),
    el("p", { class: "aside" }, licences),
  ];
}

/** @param {boolean} isReturning */
export function installPersistence(isReturning) {
  navigator.storage?.persisted?.().then(
    (answer) => {
      isPersistent = answer;
    },
    () => {},
  );
  hooks.data.push(aboutThisDevice);
  session.viewChanged.listen((_view, _before, action) => action?.move && askToPersist());
  installReminders();
  if (!isSafari || recall("warned")) return;
  // A newcomer has nothing to lose, and is told on the first result card, or else at the next visit.
  let warnedOn = "";
  hooks.result.push(({ id }) => {
    if (recall("warned") && id !== warnedOn) return null;
    warnedOn = id;
    return warning();
  });
  session.viewChanged.listen((view, before) => {
    if (before || !(isReturning || isOnHomeScreen) || view.ended) return;
    // After the introduction has been put up, in whose place it stands.
    queueMicrotask(() => showPanel("warning", [warning()], () => hidePanel("warning")));
  });
}
