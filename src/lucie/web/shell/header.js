/** The game's name, the score beside the player's best, and today's deal while it waits. */

import { icon } from "../art/icons.js";
import { byId, el, fill, setText } from "../browser/dom.js";
import { homeCount } from "../cards.js";
import { elapsed } from "../clock.js";
import { dailyChanged, isWaiting, playToday } from "../game/daily.js";
import { borrowedFor, borrower, shownView, table } from "../game/driver.js";
import { hooks } from "../game/hooks.js";
import { markOf } from "../game/kinds.js";
import { duration, houseRulesOf, t } from "../messages.js";
import { settings } from "../settings.js";
import { focusTable } from "../widgets/dialog.js";

const name = el("span", { class: "name" });
const rules = el("span");
const house = el("p", { class: "house-rules", "data-testid": "house-rules" }, icon("house"), rules);
const kind = el("span", { class: "kind" });
const time = el("span", { "data-testid": "time" });
const today = el("button", { type: "button", class: "today", hidden: true, onclick: playToday });
const figures = Object.fromEntries(
  ["score", "best"].map((key) => [key, el("dd", { "data-testid": key })]),
);

export function buildHeader() {
  const title = el(
    "button",
    { type: "button", "aria-haspopup": "dialog", onclick: () => hooks.openPicker() },
    name,
    icon("down"),
  );
  const menu = {
    type: "button",
    class: "menu",
    "aria-label": t("menu.title"),
    onclick: () => hooks.showMenu(),
  };
  fill(
    byId("header"),
    el("div", { class: "title" }, el("h1", {}, title), el("p", {}, kind, time)),
    house,
    fill(today, el("span", {}, icon("calendar"), t("header.today"))),
    el(
      "dl",
      {},
      Object.entries(figures).map(([key, figure]) =>
        el("div", {}, el("dt", {}, t(`header.${key}`)), figure),
      ),
    ),
    el("button", menu, icon("menu")),
  );
}

export function updateHeader() {
  const view = shownView();
  const { game } = table.scene;
  setText(name, t(`game.${game.named}`));
  house.hidden = game.id === game.named;
  setText(rules, house.hidden ? "" : t("house.in-force", { rules: houseRulesOf(game.id) }));
  document.title = t("page.title", { game: game.id });
  const mark = borrower ? "" : markOf(view);
  setText(kind, borrower?.label() ?? (mark || (view.list === "daily" ? t("menu.daily") : "")));
  kind.classList.toggle("mark", Boolean(mark));
  setText(figures.score, `${borrowedFor ? homeCount(table.position) : view.score}`);
  setText(figures.best, `${view.first_try_best ?? "–"}`);
  figures.best.parentElement?.toggleAttribute("hidden", Boolean(borrower));
  updateToday();
  updateTime();
}

function updateToday() {
  const isShown = isWaiting() && !borrower;
  if (!isShown && document.activeElement === today) focusTable();
  today.hidden = !isShown;
}

function updateTime() {
  const ms = elapsed();
  setText(time, settings.page.clock === "off" || borrowedFor || !ms ? "" : duration(ms));
}

dailyChanged.listen(updateToday);
setInterval(updateTime, 500);
