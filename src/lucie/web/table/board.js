/**
 * The cards on the page. Drawing compares before with after and moves what differs, so undo,
 * review and a turned phone need no code of their own.
 */

import { cutFor, face, suitSign } from "../art/faces.js";
import { el, fill } from "../browser/dom.js";
import { rest } from "../browser/presses.js";
import { signal } from "../browser/signals.js";
import { cardsAt, DECK, keyOf, placeOf, SUITS } from "../cards.js";
import { language } from "../messages.js";
import { fly, seenAt, transformOf } from "./flight.js";
import { layOut } from "./geometry/layout.js";
import { distance } from "./geometry/seats.js";

/** @import {Signal} from "../browser/signals.js" */
/** @import {Game, Layout, Place, Position, Seat} from "../types.js" */
/** @import {Route} from "./flight.js" */
/** @import {Preferences} from "./table.js" */

/** @typedef {"move" | "jump" | "deal" | "shuffle" | "recut"} Motion */

export const DEAL_STAGGER_MS = 13;
const RECUT_STAGGER_MS = 26;
const CARD_MS = 120;
const SWEEP_MS = 2600; // a long sweep hurries to fit
const LIFT_OFF_MS = 100; // until a card that was played is clear of its pile
const REACTION_MS = 400; // for this long, a tap is still meant for a card that has left by itself
const MARGIN_PX = 4;

/** The time between two of so many cards flying home. @param {number} count */
export const sweepGap = (count) => Math.min(CARD_MS, SWEEP_MS / count);

export class Board {
  #cards = new Map(DECK.map((card) => [card, el("span", { class: "card", "data-card": card })]));
  /** @type {Map<string, HTMLButtonElement>} */
  #seats = new Map();
  /** @type {Map<string, string>} where each card was last sent */
  #sent = new Map();
  /** @type {Map<string, string>} how each card's face was last drawn */
  #painted = new Map();
  #size = { width: 0, height: 0, fullHeight: 0 };
  #pilesDealt = 0;
  /** @type {Set<string>} in the player's hand, and so left alone */
  held = new Set();
  /** @type {Signal<[]>} */
  drawn = signal();
  game = /** @type {Game} */ ({});
  /** As drawn, which trails the game until a sweep home begins. */
  position = /** @type {Position} */ ({});
  /** @type {Layout} */
  layout = { cardWidth: 0, columns: false, seats: [] };

  /** @param {HTMLElement} element @param {Preferences} preferences */
  constructor(element, preferences) {
    this.element = element;
    this.preferences = preferences;
    new ResizeObserver(() => {
      if (!element.isConnected) return; // it has no size to lay cards out in
      const before = this.#size;
      const { width, height } = this.#measure();
      if (width !== before.width) this.redraw("jump");
      else if (height !== before.height) this.redraw();
    }).observe(element);
  }

  /** @param {string} card */
  cardElement = (card) => /** @type {HTMLElement} */ (this.#cards.get(card));
  /** @param {Place} place */
  seatElement = (place) => /** @type {HTMLButtonElement} */ (this.#seats.get(keyOf(place)));
  /** @param {Place} place */
  seatOf = (place) =>
    /** @type {Seat} */ (this.layout.seats.find((seat) => keyOf(seat) === keyOf(place)));
  /** @param {Element | null} element */
  seatHolding = (element) =>
    this.layout.seats.find((seat) => this.seatElement(seat).contains(element));

  /**
   * @param {Game} game
   * @param {Position} position
   * @param {Motion} motion
   * @param {{sweep?: string[], dealt?: number}} [more] the order in which cards fly home by
   *   themselves, and how many piles this deal began with, if that has changed
   */
  draw(game, position, motion, { sweep = [], dealt = this.#pilesDealt } = {}) {
    if (game !== this.game) this.#buildSeats(game);
    [this.game, this.position, this.#pilesDealt] = [game, position, dealt];
    const used = position.piles.findLastIndex((pile) => pile.length) + 1;
    // A small redeal closes ranks, unless it leaves spaces; within a deal, fans keep their places.
    const closesRanks = (dealt || position.redeals < game.shuffles) && game.spaces === "none";
    const slots = closesRanks ? Math.max(used, dealt, 1) : game.piles;
    if (motion === "deal" || motion === "shuffle" || !this.#size.width) this.#measure();
    const leftHanded = this.preferences.leftHanded();
    this.layout = layOut(game, position, { ...this.#size, slots, leftHanded });
    this.#moveCards(motion, sweep);
    this.#placeSeats();
    this.#paintFaces();
    this.drawn.tell();
  }

  /** @param {Motion} [motion] */
  redraw(motion = "move") {
    if (this.layout.seats.length) this.draw(this.game, this.position, motion);
  }

  /** Put a card under the pointer, while it is `held`. @param {string} card @param {number} x @param {number} y @param {number} depth */
  hold(card, x, y, depth) {
    this.#sent.delete(card);
    this.held.add(card);
    fly(this.cardElement(card), transformOf({ x, y, turn: 0 }), 300 + depth, {}, 0);
  }

  /** Give a class to these cards and to no others. @param {string} name @param {Iterable<string>} marked */
  mark(name, marked) {
    const chosen = new Set(marked);
    for (const [card, element] of this.#cards) element.classList.toggle(name, chosen.has(card));
  }

  /** The same for foundations, cells and piles. @param {string} name @param {Place[]} places */
  markPlaces(name, places) {
    const chosen = new Set(places.map(keyOf));
    for (const [key, element] of this.#seats) element.classList.toggle(name, chosen.has(key));
  }

  /** The place at a point of the table, whatever cards are drawn there. @param {number} x @param {number} y @returns {Seat | undefined} */
  seatAt(x, y) {
    /** @param {Seat} seat */
    const gap = (seat) => distance(seat.lane ?? seat.box, x, y);
    const near = this.layout.seats.filter((seat) => gap(seat) < MARGIN_PX);
    // A long fan may lie over the spot of one that is gone.
    const isGone = (/** @type {Seat} */ seat) => Number(this.seatElement(seat).inert);
    return near.sort((one, other) => isGone(one) - isGone(other) || gap(one) - gap(other))[0];
  }

  /** @param {Game} next */
  #buildSeats(next) {
    /** @type {[Place["kind"], number][]} */
    const kinds = [
      ["cell", next.cells],
      ["home", 4],
      ["pile", next.piles],
    ];
    this.#seats.clear();
    for (const [kind, count] of kinds) {
      for (let index = 0; index < count; index++) {
        const key = keyOf({ kind, index });
        const emblem = kind === "home" && suitSign(SUITS[index]);
        const outline = el("span", { class: "outline" }, emblem);
        const attributes = {
          class: `seat ${kind}`,
          "data-place": key,
          type: "button",
          tabindex: -1,
        };
        this.#seats.set(key, el("button", attributes, outline));
      }
    }
    this.element.classList.toggle("wings", next.shape === "wings");
    this.element.classList.toggle("spaces", next.spaces !== "none");
    this.element.classList.toggle("alternating", next.builds_on === "other-colour");
    fill(this.element, [...this.#seats.values()]);
  }

  #placeSeats() {
    const laid = new Map(this.layout.seats.map((seat) => [keyOf(seat), seat]));
    for (const [key, element] of this.#seats) {
      const seat = laid.get(key);
      element.hidden = !seat;
      if (!seat) continue;
      // A fan that stays empty is nothing to stop at.
      element.inert = seat.kind === "pile" && !seat.spots.length && this.game.spaces === "none";
      element.classList.toggle("empty", !seat.spots.length);
      const { x, y, width, height } = seat.box;
      element.style.margin = `${y}px 0 0 ${x}px`;
      element.style.width = `${width}px`;
      element.style.height = `${height}px`;
      const outline = /** @type {HTMLElement} */ (element.firstElementChild);
      outline.style.transform = transformOf(seat.rest);
    }
  }

  /** Every flight is begun here with its delay, so that no script runs while cards move. @param {Motion} motion @param {string[]} sweep */
  #moveCards(motion, sweep) {
    const pace = this.preferences.pace();
    const dealing = motion === "deal" || motion === "shuffle";
    const changes = this.layout.seats
      .flatMap((seat) =>
        cardsAt(this.position, seat).map((card, depth) => {
          const element = this.cardElement(card);
          const aloft = element.parentElement !== this.seatElement(seat) || !this.#sent.has(card);
          return { seat, card, element, depth, aloft, to: transformOf(seat.spots[depth]) };
        }),
      )
      .filter(({ card }) => !this.held.has(card))
      .filter(
        ({ card, to, depth, aloft }) => dealing || aloft || this.#sent.get(card) !== to + depth,
      )
      // Every read comes before the first write, so that styles are worked out once.
      .map((change) => ({ ...change, from: seenAt(change.element) }));
    const stock = transformOf({ x: this.#size.width / 2, y: this.#size.height / 2, turn: 0 });
    const gap = sweepGap(sweep.length);
    // A fan closes up only when its last card to leave has left.
    const leaves = new Map(
      sweep.map((card, turn) => [this.cardElement(card).parentElement, turn * gap]),
    );
    let laid = 0;
    /** @param {typeof changes[number]} change @returns {Route} */
    const routeOf = ({ seat, card, depth, aloft, from }) => {
      const [inPile, turn] = [seat.kind === "pile", sweep.indexOf(card)];
      if (motion === "jump" || (motion === "deal" && !inPile)) return {};
      if (motion === "deal") return { from: stock, delay: laid++ * DEAL_STAGGER_MS };
      if (dealing && inPile) return { from, via: stock, delay: laid++ * DEAL_STAGGER_MS };
      if (motion === "recut") return { from, delay: laid++ * RECUT_STAGGER_MS };
      if (turn >= 0) return { from, height: sweep.length - turn, delay: turn * gap };
      if (aloft) return { from, height: DECK.length + depth };
      return { from, delay: leaves.get(this.seatElement(seat)) };
    };
    /** @type {Map<HTMLElement, number>} for how long each place is changing, and takes no tap */
    const changing = new Map();
    /** @param {HTMLElement} place @param {number} ms */
    const keepsChanging = (place, ms) =>
      changing.set(place, Math.max(changing.get(place) ?? 0, ms));
    for (const change of changes) {
      const { seat, card, element, depth, aloft, to } = change;
      const [source, target] = [element.parentElement, this.seatElement(seat)];
      // Cards belong to their pile's button, so that touch exploration names the pile.
      if (source !== target) target.append(element);
      this.#sent.set(card, to + depth);
      const route = routeOf(change);
      const landing = fly(element, to, depth, route, pace);
      if (!landing || (motion === "move" && !aloft)) continue;
      keepsChanging(target, landing);
      const unasked = sweep.includes(card);
      const clear = unasked ? (route.delay ?? 0) * pace + REACTION_MS : LIFT_OFF_MS * pace;
      if (source) keepsChanging(source, clear);
    }
    for (const [place, ms] of changing) rest(place, ms);
    for (const [card, element] of this.#cards) {
      const place = placeOf(this.position, card);
      const buried =
        place.kind === "home" &&
        DECK.indexOf(card) % 13 < this.position.foundations[place.index] - 2;
      element.classList.toggle("under", buried);
    }
  }

  #paintFaces() {
    this.element.style.setProperty("--w", `${this.layout.cardWidth.toFixed(2)}px`);
    this.element.classList.toggle("columns", this.layout.columns);
    const cut = cutFor(this.layout.cardWidth, this.layout.columns);
    for (const seat of this.layout.seats) {
      cardsAt(this.position, seat).forEach((card, depth) => {
        const { mirrored = false } = seat.spots[depth];
        const wanted = [Object.values(cut), mirrored, language].join();
        if (this.#painted.get(card) === wanted) return;
        this.#painted.set(card, wanted);
        fill(this.cardElement(card), face(card, { ...cut, mirrored })).classList.toggle(
          "mirrored",
          mirrored,
        );
      });
    }
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    this.#size = { width, height, fullHeight: height + this.preferences.roomLent() };
    return this.#size;
  }
}
