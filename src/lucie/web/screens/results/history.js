/** Past games, a page at a time, to review, replay or share; and those still in play. */

import { get, request } from "../../api.js";
import { el, fill } from "../../browser/dom.js";
import { hooks } from "../../game/hooks.js";
import { day, gameName, t } from "../../messages.js";
import * as session from "../../session.js";
import { actions, button, confirm, exitButton, openDialog } from "../../widgets/dialog.js";
import { attempt, outcome } from "../../widgets/forms.js";
import { filtered } from "./filters.js";
import { nameField, nameForm, savedAs } from "./name-form.js";
import { showShare } from "./share.js";

/** @import {Child} from "../../browser/dom.js" */
/** @import {PastGame, RunningGame} from "../../types.js" */

/** @param {PastGame} played @param {(name: string | null) => unknown} onSaved */
function askForName({ id, list }, onSaved) {
  const form = nameForm(list, nameField(), async (name) => {
    const { revision } = await get(`/tables/${id}`);
    const view = await request("POST", `/tables/${id}/actions`, { action: "save", name, revision });
    fill(place, el("p", { role: "status" }, savedAs(view)));
    onSaved(view.saved_name);
    session.refresh();
    return view;
  });
  const place = el("div", {}, form);
  openDialog(t("menu.hall"), [place]);
}

export function showHistory() {
  const trouble = outcome();
  /** A result that is still open has a secret number, which sharing asks about. @param {PastGame | RunningGame} played */
  const share = ({ id }) => attempt(trouble, async () => showShare(await get(`/tables/${id}`)));
  /** @param {PastGame | RunningGame} played @param {string} state @param {Child[]} facts @param {Child[]} buttons */
  function row({ id, game, list, pasted, can_remove }, state, facts, buttons) {
    const remove = () =>
      attempt(trouble, async () => {
        await session.remove(id);
        fill(entry, el("p", { role: "status" }, t("history.removed")));
      });
    const ask = () =>
      confirm(t("history.remove"), t("history.remove-question"), t("history.remove"), remove, true);
    const about = [...facts, pasted ? t("history.pasted") : t(`list.${list}`)];
    const entry = el(
      "li",
      {},
      el(
        "p",
        {},
        el("strong", {}, gameName(game)),
        ` · ${state}`,
        el("span", { class: "aside" }, about.filter(Boolean).join(" · ")),
      ),
      actions(buttons, can_remove && button(t("history.remove"), ask)),
    );
    return entry;
  }
  /** @param {RunningGame} played */
  const running = (played) =>
    row(
      played,
      t("history.running"),
      [day(played.touched_at)],
      [
        exitButton(t("history.resume"), () =>
          session.tryToOpen({ how: "resume", source: played.id }),
        ),
      ],
    );
  /** @param {PastGame} played @returns {HTMLElement} */
  function past(played) {
    const state = played.pasted ? "ends" : played.won ? "won" : "lost";
    /** @param {string | null} name */
    const onSaved = (name) => entry.replaceWith(past({ ...played, name, can_save: false }));
    const entry = row(
      played,
      t(`history.${state}`, { score: played.score }),
      [day(played.closed_at), t("result.moves", { count: played.moves }), played.name],
      [
        exitButton(t("result.review"), () => hooks.review(played.id)),
        exitButton(t("history.replay"), () =>
          session.tryToOpen({ how: "restart", source: played.id }),
        ),
        button(t("history.share"), () => share(played)),
        played.can_save && button(t("history.save"), () => askForName(played, onSaved)),
      ],
    );
    return entry;
  }

  const content = filtered({ game: "" }, async ({ game }) => {
    const path = /** @type {const} */ (`/history?game=${encodeURIComponent(game)}`);
    let page = await get(path);
    const rows = [...page.running.map(running), ...page.games.map(past)];
    if (!rows.length) return [el("p", { class: "lead" }, t("history.empty"))];
    const list = el("ul", { class: "plain past" }, rows);
    const earlier = async () => {
      const asked = page;
      const next = await get(`${path}&before=${asked.before}`);
      if (page !== asked) return; // a double tap
      page = next;
      const added = page.games.map(past);
      list.append(...added);
      added[0]?.querySelector("button")?.focus();
      more.hidden = !page.before;
    };
    const more = button(t("history.more"), () => attempt(trouble, earlier), {
      hidden: !page.before,
    });
    return [list, actions(more)];
  });
  const dialog = openDialog(t("menu.history"), content, "wide");
  dialog.append(trouble);
}
