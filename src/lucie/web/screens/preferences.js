/** The settings screen. */

import { el, fill } from "../browser/dom.js";
import { borrowedFor, shownView } from "../game/driver.js";
import { namedIn } from "../game/ids.js";
import { languages } from "../languages.js";
import { say, t } from "../messages.js";
import * as session from "../session.js";
import { changeSettings, settings, settingsDelayed } from "../settings.js";
import { actions, exitButton } from "../widgets/dialog.js";
import { attempt, choice, outcome, toggle } from "../widgets/forms.js";
import { openLiveDialog } from "../widgets/live-dialog.js";
import { openData } from "./index.js";

/** @import {SettingsChange} from "../types.js" */

/** An empty value follows the system, or is the default. */
const CHOICES = {
  theme: ["", "light", "dark", "contrast"],
  deck: ["", "four"],
  hand: ["", "left"],
  speed: ["", "slow", "normal", "fast", "off"],
};

const FELTS = ["", "blue", "wine", "plum", "slate"];

const trouble = outcome();
settingsDelayed.listen((reason) => {
  trouble.classList.toggle("error", Boolean(reason));
  fill(trouble, reason && (reason.code === "page.offline" ? t("settings.delayed") : say(reason)));
});

/** @param {SettingsChange} change @param {() => unknown} [then] once it is stored */
const save = (change, then) => attempt(trouble, () => changeSettings(change).then(then));
/** @param {string} name @param {string} value */
const set = (name, value) => save({ page: { [name]: value } });

/** Cards that were waiting go as soon as the setting says so. @param {string} game */
function sendReadyCardsHome(game) {
  session.act((view) => {
    const wanted = settings.games[game].auto_home && namedIn(view.game) === game && !borrowedFor;
    const ready = !view.ended && view.moves.some((move) => move.endsWith("-home"));
    return wanted && ready ? { action: "send-home" } : undefined;
  });
}

export function showSettings() {
  const dialog = openLiveDialog(() => t("menu.settings"), controls);
  dialog.append(trouble); // under the part that scrolls, so that it is always in sight
}

function felts() {
  const swatches = FELTS.map((felt) =>
    el("input", {
      type: "radio",
      name: "felt",
      "data-felt": felt,
      "aria-label": t(`settings.felt.${felt || "default"}`),
      checked: felt === (settings.page.felt ?? ""),
      onchange: () => set("felt", felt),
    }),
  );
  const label = t("settings.felt");
  const group = el("div", { class: "felts", role: "radiogroup", "aria-label": label }, swatches);
  return el("div", { class: "choice" }, el("span", { "aria-hidden": "true" }, label), group);
}

function controls() {
  const game = session.games[shownView().game];
  const own = settings.games[game.named];
  const { page } = settings;
  /** @param {"one_tap" | "auto_home"} name @param {string} key */
  const ofGame = (name, key) =>
    toggle(t(key), own[name], (on) =>
      save(
        { games: { [game.named]: { [name]: on } } },
        () => name === "auto_home" && sendReadyCardsHome(game.named),
      ),
    );
  const language = choice(
    t("settings.language"),
    [["", t("settings.language.default")], ...Object.entries(languages)],
    page.language ?? "",
    (value) => set("language", value),
  );
  return [
    el("h3", {}, t(`game.${game.named}`)),
    ofGame("one_tap", "settings.one-tap"),
    !game.forced_home &&
      ofGame("auto_home", game.shuffles ? "settings.auto-home" : "settings.safe-home"),
    el("h3", {}, t("settings.all")),
    language,
    felts(),
    Object.entries(CHOICES).map(([name, values]) =>
      choice(
        t(`settings.${name}`),
        values.map((value) => [value, t(`settings.${name}.${value || "default"}`)]),
        page[name] ?? "",
        (value) => set(name, value),
      ),
    ),
    toggle(t("settings.sound"), page.sound === "on", (on) => set("sound", on ? "on" : "off")),
    ["borders", "clock", "letters", "ask"].map((name) =>
      toggle(t(`settings.${name}`), page[name] !== "off", (on) => set(name, on ? "on" : "off")),
    ),
    actions(exitButton(t("menu.data"), openData)),
  ];
}
