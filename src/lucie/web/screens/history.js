/** Past games, a page at a time, to review, replay or share; and those still in play. */

import { get } from "../api.js";
import { el } from "../dom.js";
import { hooks } from "../hooks.js";
import { day, t } from "../messages.js";
import * as session from "../session.js";
import { actions, button, openDialog } from "./dialog.js";
import { filtered } from "./filters.js";
import { showRecord } from "./share.js";

/** @typedef {{id: string, game: string, list: string}} Played */
/** @typedef {Played & {won: boolean, score: number, moves: number, closed_at: string}} Past */

export function showHistory() {
  /** @param {string} name @param {() => unknown} run */
  const leave = (name, run) =>
    button(t(name), () => {
      dialog.close();
      run();
    });
  /** @param {Played} played @param {string} outcome @param {string[]} facts @param {Node[]} buttons */
  const row = ({ game, list }, outcome, facts, buttons) =>
    el(
      "li",
      {},
      el(
        "p",
        {},
        el("strong", {}, t(`game.${game}`)),
        ` · ${outcome}`,
        el("span", { class: "aside" }, [...facts, t(`list.${list}`)].join(" · ")),
      ),
      actions(buttons),
    );
  /** @param {Played & {touched_at: string}} played */
  const running = (played) =>
    row(
      played,
      t("history.running"),
      [day(played.touched_at)],
      [leave("history.resume", () => session.sitDown({ how: "resume", source: played.id }))],
    );
  /** @param {Past} played */
  const past = (played) =>
    row(
      played,
      t(played.won ? "history.won" : "history.lost", { score: played.score }),
      [day(played.closed_at), t("result.moves", { count: played.moves })],
      [
        leave("result.review", () => hooks.review(played.id)),
        leave("history.replay", () => session.sitDown({ how: "restart", source: played.id })),
        button(t("history.share"), () => showRecord(played).catch(session.report)),
      ],
    );

  const content = filtered({ game: "" }, async ({ game }) => {
    let page = await get(`/history?game=${game}`);
    const rows = [...page.running.map(running), ...page.games.map(past)];
    if (!rows.length) return [el("p", { class: "lead" }, t("history.empty"))];
    const list = el("ul", { class: "plain past" }, rows);
    const earlier = async () => {
      const asked = page;
      const next = await get(`/history?game=${game}&before=${asked.before}`);
      if (page !== asked) return; // a double tap
      page = next;
      const added = page.games.map(past);
      list.append(...added);
      added[0]?.querySelector("button")?.focus();
      more.hidden = !page.before;
    };
    const more = button(t("history.more"), () => earlier().catch(session.report), {
      hidden: !page.before,
    });
    return [list, actions(more)];
  });
  const dialog = openDialog(t("menu.history"), content, "wide");
}
