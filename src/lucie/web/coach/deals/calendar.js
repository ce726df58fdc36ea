/** The daily deals of one game, a month at a time. */

import { el, fill } from "../../browser/dom.js";
import { dateOf, today } from "../../clock.js";
import { hooks } from "../../game/hooks.js";
import { language, t } from "../../messages.js";
import * as session from "../../session.js";
import { actions, button, exitButton, openDialog, PRIMARY } from "../../widgets/dialog.js";
import { attempt, outcome } from "../../widgets/forms.js";
import { picture, smallButton } from "../buttons.js";
import { readDaily, resultLine } from "./daily.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const A_MONDAY = "2024-01-01";

/** Noon, which no change of the clocks moves to another day. @param {string} date */
const noon = (date) => new Date(`${date}T12:00`);
/** @param {string} date @param {Intl.DateTimeFormatOptions} form */
const written = (date, form) => noon(date).toLocaleDateString(language, form);

/** @param {string} date @param {number} days */
function after(date, days) {
  const moment = noon(date);
  moment.setDate(moment.getDate() + days);
  return dateOf(moment);
}

/** @param {string} game */
export async function showCalendar(game) {
  const daily = await readDaily(game);
  const days = new Map(daily.days.map((day) => [day.date, day]));
  const first = daily.first ?? today();
  const last = [today(), daily.last ?? ""].sort()[0];
  let chosen = [first, last].sort()[1];
  const [title, weeks] = [el("h3", { "aria-live": "polite" }), el("tbody")];
  const detail = el("div");
  const firstOfMonth = () => `${chosen.slice(0, 8)}01`;
  const months = [
    smallButton(picture("earlier"), "", () => choose(after(firstOfMonth(), -1)), {
      "aria-label": t("daily.earlier"),
    }),
    smallButton(picture("later"), "", () => choose(`${after(firstOfMonth(), 31).slice(0, 8)}01`), {
      "aria-label": t("daily.later"),
    }),
  ];

  /** @param {string} date @param {boolean} [focus] */
  function choose(date, focus = false) {
    if (date >= first && date <= last) chosen = date;
    const start = firstOfMonth();
    const monday = after(start, -((noon(start).getDay() + 6) % 7));
    const rows = [0, 1, 2, 3, 4, 5].map((week) =>
      [0, 1, 2, 3, 4, 5, 6].map((day) => cell(after(monday, week * 7 + day))),
    );
    fill(title, written(start, { month: "long", year: "numeric" }));
    fill(
      weeks,
      rows.filter((row) => row.some((td) => td.firstChild)).map((row) => el("tr", {}, row)),
    );
    months[0].setAttribute("aria-disabled", `${start <= first}`);
    months[1].setAttribute("aria-disabled", `${start.slice(0, 7) >= last.slice(0, 7)}`);
    describe();
    if (focus) weeks.querySelector("[aria-pressed=true]")?.closest("button")?.focus();
  }

  /** @param {string} date */
  function cell(date) {
    if (date.slice(0, 7) !== chosen.slice(0, 7)) return el("td");
    const result = days.get(date)?.result ?? "new";
    const attributes = {
      type: "button",
      class: result,
      disabled: date < first || date > last,
      tabindex: date === chosen ? 0 : -1,
      "aria-pressed": `${date === chosen}`,
      "aria-current": date === today() && "date",
      "aria-label": t(`daily.day.${result}`, { date: written(date, { dateStyle: "long" }) }),
      onclick: () => choose(date, true),
    };
    return el("td", {}, el("button", attributes, noon(date).getDate()));
  }

  function describe() {
    const day = days.get(chosen);
    const closed = day?.result === "open" ? undefined : day;
    const refusal = outcome();
    const play = () =>
      attempt(refusal, async () => {
        await session.open({ how: "daily", game, date: chosen });
        dialog.close();
      });
    const date = written(chosen, { day: "numeric", month: "long" });
    fill(
      detail,
      closed && resultLine(game, closed, daily.streak),
      actions(
        closed && exitButton(t("result.review"), () => hooks.review(closed.table)),
        button(t(`daily.${closed ? "again" : day ? "resume" : "play"}`, { date }), play, PRIMARY),
      ),
      refusal,
    );
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    choose(after(chosen, STEPS[event.key]), true);
  }

  const names = [0, 1, 2, 3, 4, 5, 6].map((day) =>
    el("th", { scope: "col" }, written(after(A_MONDAY, day), { weekday: "short" })),
  );
  const dialog = openDialog(
    t("daily.title", { game }),
    [
      el(
        "p",
        { class: "lead" },
        t("daily.streak", { count: daily.streak, most: daily.longest_streak }),
      ),
      el("div", { class: "month" }, months[0], title, months[1]),
      el("table", { onkeydown }, el("thead", {}, el("tr", {}, names)), weeks),
      detail,
      el("p", { class: "aside" }, t(last < today() ? "daily.list-ended" : "daily.about")),
      session.games[game].shuffles > 0 && el("p", { class: "aside" }, t("deals.about-shuffles")),
    ],
    "calendar",
  );
  choose(chosen);
}
