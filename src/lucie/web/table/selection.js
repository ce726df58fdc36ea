/** The card that is selected, the choosing of the Merci's card, and the marks that show both. */

import { signal } from "../browser/signals.js";
import { cardsAt, keyOf, placeOf, readMove, runFrom } from "../cards.js";
import { cardName, listed, t } from "../messages.js";
import { announce, notify } from "../widgets/notices.js";
import { isNews, movesOf, placesFor } from "./choices.js";

/** @import {Signal} from "../browser/signals.js" */
/** @import {Position} from "../types.js" */
/** @import {Table} from "./table.js" */

export class Selection {
  /** @type {string | undefined} */
  card;
  choosingMerci = false;
  /** @type {Signal<[]>} */
  modeChanged = signal();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    table.board.drawn.listen(() => this.markMovable());
    table.moving.listen((move = "") => {
      this.select(undefined);
      if (!move.startsWith("merci:") || table.scene.moves?.includes(move)) this.#setMerci(false);
    });
    table.shown.listen(() => {
      this.select(undefined);
      if (!table.scene.moves?.some((move) => move.startsWith("merci:"))) this.#setMerci(false);
    });
  }

  /** @param {string | undefined} card @returns {undefined} since it makes no move */
  select(card) {
    if (card === this.card) return;
    this.card = card;
    this.lightPlaces(card);
    if (!card) return;
    const places = movesOf(this.table.scene, card).map((move) => {
      const { to } = readMove(move);
      return to.length === 2 ? t("to.card", { onto: to }, cardName) : t(`to.${to}`);
    });
    announce(t("said.selected", { card, places: listed(places) }, cardName));
  }

  /** Those of the selected card, or of another while it is dragged. @param {string | undefined} card */
  lightPlaces(card) {
    const { board, scene } = this.table;
    const places = placesFor(scene, card);
    const hosts = places.flatMap((place) => cardsAt(scene.position, place).slice(-1));
    board.mark("selected", card && card === this.card ? runFrom(scene.position, card) : []);
    board.mark("target", hosts);
    board.markPlaces("target", places);
  }

  /** Leave a selection or the Merci. @returns {boolean} whether there was one */
  cancel() {
    const any = this.choosingMerci || Boolean(this.card);
    if (this.choosingMerci) this.toggleMerci();
    this.select(undefined);
    return any;
  }

  toggleMerci() {
    this.select(undefined);
    this.#setMerci(!this.choosingMerci);
    notify({ code: this.choosingMerci ? "merci.choose" : "merci.cancelled" });
  }

  /** @param {boolean} choosing */
  #setMerci(choosing) {
    if (choosing === this.choosingMerci) return;
    this.choosingMerci = choosing;
    this.markMovable();
    this.modeChanged.tell();
  }

  /** A mark promises that a tap will count, which it does not on a pile that is about to change. */
  markMovable() {
    const { board, scene, isLocked } = this.table;
    /** @param {Position} position @param {string} card */
    const lie = (position, card) => `${keyOf(placeOf(position, card))} ${runFrom(position, card)}`;
    /** @param {string} move */
    const isMarked = (move) =>
      this.choosingMerci
        ? move.startsWith("merci:")
        : move.includes("-") && isNews(scene.game, move);
    const cards = (scene.moves ?? [])
      .filter((move) => !isLocked && isMarked(move))
      .map((move) => readMove(move).card ?? "")
      .filter((card) => lie(scene.position, card) === lie(board.position, card));
    board.mark("movable", this.choosingMerci ? [] : cards);
    board.mark("buried", this.choosingMerci ? cards : []);
  }
}
