/** The game's name, the score, and the rescues that are left. */

import { icon } from "../art/icons.js";
import { byId, el, fill, setText } from "../browser/dom.js";
import { homeCount } from "../cards.js";
import { elapsed } from "../clock.js";
import { borrowedFor, borrower, shownView, table } from "../game/driver.js";
import { duration, houseRulesOf, t } from "../messages.js";
import { showPicker } from "../screens/picker.js";
import { settings } from "../settings.js";
import { showMenu } from "./menu.js";

const name = el("span", { class: "name" });
const rules = el("span");
const house = el(
  "span",
  { class: "house-rules", "data-testid": "house-rules" },
  icon("house"),
  rules,
);
const kind = el("span", { class: "kind" });
const time = el("span", { "data-testid": "time" });
const figures = Object.fromEntries(
  ["score", "best", "redeals", "merci"].map((key) => [key, el("dd", { "data-testid": key })]),
);

export function buildHeader() {
  const title = el(
    "button",
    { type: "button", "aria-haspopup": "dialog", onclick: showPicker },
    name,
    icon("down"),
  );
  const menu = { type: "button", class: "menu", "aria-label": t("menu.title"), onclick: showMenu };
  fill(
    byId("header"),
    el("div", { class: "title" }, el("h1", {}, title), el("p", {}, kind, time, house)),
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
  const { redeals, merci } = table.position;
  setText(name, t(`game.${game.named}`));
  house.hidden = game.id === game.named;
  setText(rules, house.hidden ? "" : t("house.in-force", { rules: houseRulesOf(game.id) }));
  document.title = t("page.title", { game: game.id });
  setText(
    kind,
    borrower?.label() ??
      (view.pasted ? t("history.pasted") : view.list === "ranked" ? "" : t(`list.${view.list}`)),
  );
  setText(figures.score, `${borrowedFor ? homeCount(table.position) : view.score}`);
  setText(figures.best, `${view.best ?? "–"}`);
  setText(figures.redeals, `${redeals}`);
  setText(figures.merci, `${Number(merci)}`);
  figures.best.parentElement?.toggleAttribute("hidden", Boolean(borrower));
  figures.redeals.parentElement?.toggleAttribute("hidden", !game.shuffles);
  figures.merci.parentElement?.toggleAttribute("hidden", !game.merci);
  updateTime();
}

function updateTime() {
  const ms = elapsed();
  setText(time, settings.page.clock === "off" || borrowedFor || !ms ? "" : duration(ms));
}

setInterval(updateTime, 500);
