/** Choosing which game's, and which kind of game's, results to look at. */

import { untilAnswered } from "../../api.js";
import { el, fill } from "../../browser/dom.js";
import { playedWithHouseRules } from "../../game/chosen-rules.js";
import { hasHouseRules, namedIn } from "../../game/ids.js";
import { gameName, say, t } from "../../messages.js";
import * as session from "../../session.js";
import { attempt, choice, outcome, setChoice } from "../../widgets/forms.js";

/** @import {Child} from "../../browser/dom.js" */
/** @import {Reason} from "../../types.js" */

/** @typedef {{game: string, list?: string}} Chosen an empty game is all; an empty list is not chosen yet */

export const LISTS = ["first_tries", "ranked", "daily", "winnable", "practice", "assisted"];

/** Add a set of house rules to the games, after its own. @param {Element} games @param {string} id */
function offer(games, id) {
  const options = [...games.querySelectorAll("option")];
  if (options.some(({ value }) => value === id)) return;
  const last = options.findLast(({ value }) => namedIn(value) === namedIn(id));
  last?.after(el("option", { value: id }, gameName(id)));
}

/** What to show where there is nothing yet. @param {Element} picture @param {string} text */
export const nothing = (picture, text) =>
  el("div", { class: "nothing" }, picture, el("p", { class: "lead" }, text));

/**
 * The choices, and under them whatever `load` makes of each.
 * @param {Chosen} chosen
 * @param {string[]} lists without any, all games can be chosen at once
 * @param {(asked: Chosen) => Promise<Child[]>} load it sets the list, if that is not chosen
 */
export function filtered(chosen, lists, load) {
  const content = el("div", { class: "filtered" });
  /** Each choice has a place of its own, so that no answer can stand under another's name. @param {Partial<Chosen>} change */
  const show = (change) => {
    const asked = { ...Object.assign(chosen, change) };
    const [trouble, place] = [outcome(), el("div")];
    fill(content, trouble, place);
    const onWait = (/** @type {Reason} */ reason) =>
      fill(trouble, say(reason)).classList.add("error");
    attempt(trouble, async () => {
      const children = await untilAnswered(
        () => load(asked),
        onWait,
        ({ passing }) => passing && place.isConnected,
      );
      fill(place, children);
      trouble.remove();
      if (place.isConnected && asked.list) setChoice(kind, asked.list);
    });
  };
  /** @type {[string, string][]} */
  const games = session.namedGames().map(({ id }) => [id, gameName(id)]);
  if (!lists.length) games.unshift(["", t("filter.all")]);
  const game = choice(t("filter.game"), games, chosen.game, (id) => show({ game: id }));
  const kind = choice(
    t("filter.list"),
    lists.map((list) => [list, t(`list.${list.replace("_", "-")}`)]),
    chosen.list || LISTS[0],
    (list) => show({ list }),
  );
  if (hasHouseRules(chosen.game)) offer(game, chosen.game);
  setChoice(game, chosen.game);
  show({});
  playedWithHouseRules().then((ids) => {
    for (const id of ids) offer(game, id);
  });
  return [el("div", { class: "filters" }, game, lists.length > 0 && kind), content];
}
