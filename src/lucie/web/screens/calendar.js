/** The daily deals of one game, a month at a time. */

import { get } from "../api.js";
import { icon } from "../art/icons.js";
import { el, fill, term } from "../browser/dom.js";
import { dateOf, today } from "../clock.js";
import { readDaily } from "../game/daily.js";
import { hooks } from "../game/hooks.js";
import { language, t } from "../messages.js";
import * as session from "../session.js";
import { actions, button, exitButton, openDialog, PRIMARY } from "../widgets/dialog.js";
import { attempt, outcome } from "../widgets/forms.js";
import { showShare } from "./results/share.js";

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
  /** @param {string} way @param {() => string} to */
  const turn = (way, to) =>
    fill(
      button("", () => choose(to()), { class: "close", "aria-label": t(`daily.${way}`) }),
      icon("down"),
    );
  const months = [
    turn("earlier", () => after(firstOfMonth(), -1)),
    turn("later", () => `${after(firstOfMonth(), 31).slice(0, 8)}01`),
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
    return el(
      "td",
      {},
      el("button", attributes, noon(date).getDate(), result === "won" && icon("star")),
    );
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
    if (!closed) {
      const label = `daily.${day ? "resume" : "play"}${chosen === today() ? "-today" : ""}`;
      const about = t(last < today() ? "daily.list-ended" : "daily.about");
      const begin = button(t(label, { date }), play, PRIMARY);
      return fill(detail, el("p", { class: "day aside" }, about), actions(begin), refusal);
    }
    const { result, score, moves, assisted, table } = closed;
    const facts = [t(`history.${result}`, { score }), t("result.moves", { count: moves })];
    const share = () => attempt(refusal, async () => showShare(await get(`/tables/${table}`)));
    fill(
      detail,
      el(
        "p",
        { class: "day", "data-testid": "daily-line" },
        `${facts.join(" · ")} `,
        assisted && el("span", { class: "mark" }, t("mark.helped")),
      ),
      actions(
        exitButton(t("result.review"), () => hooks.review(table)),
        button(t("result.replay"), play),
        button(t("result.share"), share, PRIMARY),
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
        "dl",
        { class: "figures", "data-testid": "streaks" },
        term(t("daily.streak"), daily.streak),
        term(t("daily.longest"), daily.longest_streak),
        term(t("stats.won"), daily.days.filter(({ result }) => result === "won").length),
      ),
      el("div", { class: "month" }, months[0], title, months[1]),
      el("table", { onkeydown }, el("thead", {}, el("tr", {}, names)), weeks),
      detail,
    ],
    "calendar",
  );
  choose(chosen);
}
