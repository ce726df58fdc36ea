/**
 * A few cards to play while a first visitor's game is on its way. The build has stored every answer.
 * They lie on a table of their own and are never 52, so no script takes them for the deal.
 */

import { byId, el, fill } from "../browser/dom.js";
import { cardsAt, DECK, SUITS } from "../cards.js";
import { t } from "../messages.js";
import { pace, settings, takeSettings } from "../settings.js";
import { Table } from "../table/table.js";
import { marked, withChips } from "../widgets/chips.js";
import { download } from "./loading/download.js";
import { needsOf } from "./loading/release.js";

/** @import {Game, SceneView} from "../types.js" */

/** @typedef {SceneView & {after: Record<string, Stored>}} Stored with the scene after each move */

const READING_MS = 2500;

/** It is fetched at once. @returns {() => () => Promise<unknown>} shows it, and gives what ends it */
export function prepareWelcome() {
  const [file] = needsOf("welcome");
  const arriving = download(file)
    .then(async ({ content }) => JSON.parse(await content.text()))
    .catch(() => undefined); // the progress bar will do
  return () => {
    /** @type {(() => Promise<unknown>) | undefined} */
    let end;
    let isWanted = true;
    arriving.then((stored) => {
      if (stored && isWanted) end = welcome(stored);
    });
    return async () => {
      isWanted = false;
      await end?.();
    };
  };
}

/** @param {{game: Game, tasks: Stored[]}} stored @returns {() => Promise<unknown>} */
function welcome({ game, tasks }) {
  takeSettings({ name: settings.name ?? "" }); // the system's theme, until the player's own is known
  const element = el("div", { role: "group" });
  const words = el("p", { role: "status", "data-testid": "welcome" });
  const starting = byId("starting");
  starting.classList.add("welcome");
  starting.querySelector("progress")?.before(element, words);
  const table = new Table(element, { pace });
  /** @type {Promise<unknown>} until the cards that the player has set going have landed */
  let landing = Promise.resolve();
  let timer = 0;

  /** @param {string} code @param {Record<string, string>} [cards] */
  const tell = (code, cards) => fill(words, withChips(t(code, cards, marked)));

  /** @param {number} at */
  function lay(at) {
    const { position, moves } = tasks[at];
    show(at, tasks[at], "jump");
    const unseen = SUITS.flatMap((_, index) =>
      cardsAt(position, { kind: "home", index }).slice(0, -1),
    );
    for (const card of DECK) {
      const { dataset } = table.board.cardElement(card);
      if (unseen.includes(card)) delete dataset.card;
      else dataset.card = card;
    }
    if (at) return void tell("site.welcome.more");
    table.pointOut({ advised: moves[0] });
    tell("site.welcome.tap", { card: moves[0].slice(0, 2) });
  }

  /** @param {number} at @param {Stored} scene @param {"jump" | "move"} motion */
  function show(at, { position, step, moves, stuck, after }, motion) {
    /** @param {string} move @param {boolean} isLegal */
    const onMove = (move, isLegal) => {
      if (!isLegal) return;
      table.anticipate(move);
      table.pointOut();
      landing = new Promise((resolve) => table.settled.listen(() => resolve(undefined)));
      show(at, after[move], "move");
      if (after[move].moves.length) return;
      tell("site.welcome.done");
      if (tasks[at + 1]) landing.then(() => (timer = setTimeout(lay, READING_MS, at + 1)));
    };
    const pilesDealt = tasks[at].position.piles.filter((pile) => pile.length).length;
    table.show({ game, id: `${at}`, position, pilesDealt, moves, stuck, onMove }, motion, step);
  }

  lay(0);
  return async () => {
    table.withdrawMoves();
    // A hidden tab's timers may sleep, and nobody is looking.
    if (!document.hidden) await landing;
    clearTimeout(timer);
    element.remove();
  };
}
