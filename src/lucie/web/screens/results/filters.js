/** Choosing which game's, and which list's, results to look at. */

import { untilAnswered } from "../../api.js";
import { el, fill } from "../../browser/dom.js";
import { hasHouseRules, namedIn, playedWithHouseRules } from "../../game/chosen-rules.js";
import { gameName, say, t } from "../../messages.js";
import * as session from "../../session.js";
import { attempt, choice, outcome } from "../../widgets/forms.js";

/** @import {Child} from "../../browser/dom.js" */
/** @import {Reason} from "../../types.js" */

const LISTS = ["ranked", "practice", "assisted", "daily", "winnable"];

/** Add a set of house rules to the games, after its own. @param {Element} games @param {string} id */
function offer(games, id, selected = false) {
  const options = [...games.querySelectorAll("option")];
  if (options.some(({ value }) => value === id)) return;
  const last = options.findLast(({ value }) => namedIn(value) === namedIn(id));
  last?.after(el("option", { value: id, selected }, gameName(id)));
}

/**
 * The choices, and under them whatever `load` makes of each.
 * @param {{game: string, list?: string}} chosen without a list, all games can be chosen at once; with
 *   the list "all", all lists can
 * @param {(chosen: {game: string, list?: string}) => Promise<Child[]>} load
 */
export function filtered(chosen, load) {
  const content = el("div", { class: "filtered" });
  /** Each choice has a place of its own, so that no answer can stand under another's name. @param {{game?: string, list?: string}} change */
  const show = (change) => {
    const asked = { ...Object.assign(chosen, change) };
    const [trouble, place] = [outcome(), el("div")];
    // The choices must not jump from under the finger meanwhile.
    place.style.minHeight = `${content.offsetHeight}px`;
    fill(content, trouble, place);
    const ask = () => load(asked);
    const onWait = (/** @type {Reason} */ reason) =>
      fill(trouble, say(reason)).classList.add("error");
    attempt(trouble, async () => {
      const children = await untilAnswered(
        ask,
        onWait,
        ({ passing }) => passing && place.isConnected,
      );
      fill(place, children).style.minHeight = "";
      trouble.remove();
    });
  };
  /** @type {[string, string][]} */
  const games = session.namedGames().map(({ id }) => [id, gameName(id)]);
  if (!chosen.list) games.unshift(["", t("filter.all")]);
  /** @type {[string, string][]} */
  const lists = LISTS.map((list) => [list, t(`list.${list}`)]);
  if (chosen.list === "all") lists.unshift(["all", t("filter.all-lists")]);
  const game = choice(t("filter.game"), games, chosen.game, (id) => show({ game: id }));
  if (hasHouseRules(chosen.game)) offer(game, chosen.game, true);
  show({});
  playedWithHouseRules().then((ids) => {
    for (const id of ids) offer(game, id);
  });
  return [
    el(
      "div",
      { class: "filters" },
      game,
      chosen.list && choice(t("filter.list"), lists, chosen.list, (list) => show({ list })),
    ),
    content,
  ];
}
