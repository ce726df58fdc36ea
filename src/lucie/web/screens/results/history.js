/** Past games, a page at a time, and those still in play. A row opens to what can be done with it. */

import { get, request } from "../../api.js";
import { icon } from "../../art/icons.js";
import { el, fill, phrases } from "../../browser/dom.js";
import { hooks } from "../../game/hooks.js";
import { markOf } from "../../game/kinds.js";
import { day, gameName, t } from "../../messages.js";
import * as session from "../../session.js";
import { actions, button, confirm, openDialog } from "../../widgets/dialog.js";
import { attempt, outcome } from "../../widgets/forms.js";
import { filtered, nothing } from "./filters.js";
import { nameField, nameForm, savedAs } from "./name-form.js";
import { medal, quiet } from "./pictures.js";
import { showShare } from "./share.js";

/** @import {IconName} from "../../art/icons.js" */
/** @import {Child} from "../../browser/dom.js" */
/** @import {PastGame, RunningGame} from "../../types.js" */
/** @import {Chosen} from "./filters.js" */

/** @param {IconName} picture @param {string} label @param {() => unknown} run */
const offer = (picture, label, run) => quiet(icon(picture), button(label, run));

/** For what takes the table: the result card may lie under this dialog. @param {() => unknown} run */
const leaving = (run) => () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  run();
};

/** @param {PastGame} played @param {(name: string | null) => unknown} onSaved */
function askForName({ id }, onSaved) {
  const form = nameForm(nameField(), async (name) => {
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

/**
 * @param {PastGame | RunningGame} played
 * @param {Element} picture
 * @param {string} state
 * @param {string} moment
 * @param {string} more shown once it is open
 * @param {(trouble: HTMLElement) => Child[]} offers
 */
function row(played, picture, state, moment, more, offers) {
  const trouble = outcome();
  const remove = () =>
    attempt(trouble, async () => {
      await session.remove(played.id);
      fill(entry, el("p", { role: "status" }, t("history.removed")));
    });
  const ask = () =>
    confirm(t("history.remove"), t("history.remove-question"), t("history.remove"), remove, true);
  const mark = markOf(played);
  const [name, date] = [gameName(played.game), day(moment)];
  const lines =
    played.list === "daily" ? [name, `${t("menu.daily")} · ${date}`] : [`${name} · ${date}`];
  const words = el(
    "span",
    {},
    el("strong", {}, state),
    " ",
    mark && el("span", { class: "mark" }, mark),
    lines.map((line) => el("span", { class: "aside" }, phrases(line))),
  );
  const removal = played.can_remove && offer("close", t("history.remove"), ask);
  const entry = el(
    "li",
    {},
    el(
      "details",
      {},
      el("summary", {}, picture, words, icon("down")),
      Boolean(more) && el("p", { class: "aside" }, more),
      el("div", { class: "quiet" }, offers(trouble), removal),
      trouble,
    ),
  );
  return entry;
}

/** @param {RunningGame} played */
function running(played) {
  const resume = leaving(() => session.tryToOpen({ how: "resume", source: played.id }));
  const picture = el("span", { class: "medal" }, icon("fan"));
  return row(played, picture, t("history.running"), played.touched_at, "", () => [
    offer("undo", t("history.resume"), resume),
  ]);
}

/** @param {PastGame} played @returns {HTMLElement} */
function past(played) {
  const { id, score, won, pasted } = played;
  /** @param {string | null} name */
  const onSaved = (name) => entry.replaceWith(past({ ...played, name, can_save: false }));
  const review = leaving(() => hooks.review(id));
  const replay = leaving(() => session.tryToOpen({ how: "restart", source: id }));
  // A result that is still open has a secret number, which sharing asks about.
  const share = async () => showShare(await get(`/tables/${id}`));
  const entry = row(
    played,
    medal(score, won && !pasted),
    t(`history.${pasted ? "ends" : won ? "won" : "lost"}`, { score }),
    played.closed_at,
    [t("result.moves", { count: played.moves }), played.name].filter(Boolean).join(" · "),
    (trouble) => [
      offer("chart", t("result.review"), review),
      offer("redeal", t("result.replay"), replay),
      offer("share", t("result.share"), () => attempt(trouble, share)),
      played.can_save && offer("cup", t("result.save"), () => askForName(played, onSaved)),
    ],
  );
  return entry;
}

/** @param {Chosen} chosen */
export const history = (chosen) =>
  filtered(chosen, [], async ({ game }) => {
    const path = /** @type {const} */ (`/history?game=${encodeURIComponent(game)}`);
    let page = await get(path);
    const rows = [...page.running.map(running), ...page.games.map(past)];
    if (!rows.length) return [nothing(icon("clock"), t("history.empty"))];
    rows[0].querySelector("details")?.toggleAttribute("open"); // which shows that the others open
    const [list, trouble] = [el("ul", { class: "plain past" }, rows), outcome()];
    const earlier = async () => {
      const asked = page;
      const next = await get(`${path}&before=${asked.before}`);
      if (page !== asked) return; // a double tap
      page = next;
      const added = page.games.map(past);
      list.append(...added);
      added[0]?.querySelector("summary")?.focus();
      more.hidden = !page.before;
    };
    const more = button(t("history.more"), () => attempt(trouble, earlier), {
      hidden: !page.before,
    });
    return [list, trouble, actions(more)];
  });
