/**
 * The cards on the page. Drawing compares before with after and moves what differs, so undo,
 * review and a turned phone need no code of their own.
 */

import { cutFor, face } from "../art/faces.js";
import { pip } from "../art/glyphs.js";
import { byId, drawing, el, fill } from "../browser/dom.js";
import { rest } from "../browser/presses.js";
import { signal } from "../browser/signals.js";
import { cardsAt, DECK, keyOf, placeOf, SUITS } from "../cards.js";
import { language } from "../messages.js";
import { pace, settings } from "../settings.js";
import { fly, seenAt, transformOf } from "./flight.js";
import { layOut } from "./geometry/layout.js";
import { distance } from "./geometry/seats.js";

/** @import {Signal} from "../browser/signals.js" */
/** @import {Route} from "./flight.js" */
/** @import {Game, Layout, Place, Position, Seat} from "../types.js" */

/** @typedef {"move" | "jump" | "deal" | "shuffle" | "recut"} Motion */

export const DEAL_STAGGER_MS = 13;
const RECUT_STAGGER_MS = 26;
const CARD_MS = 120;
const SWEEP_MS = 2600; // a long sweep hurries to fit
const LIFT_OFF_MS = 100; // until a card that was played is clear of its pile
const REACTION_MS = 400; // for this long, a tap is still meant for a card that has left by itself
const MARGIN_PX = 4;

export const table = byId("table");
const cards = new Map(DECK.map((card) => [card, el("span", { class: "card", "data-card": card })]));
/** @type {Map<string, HTMLButtonElement>} */
const seats = new Map();
/** @type {Map<string, string>} where each card was last sent */
const sent = new Map();
/** @type {Set<string>} in the player's hand, and so left alone */
const held = new Set();
/** @type {Map<string, string>} how each card's face was last drawn */
const painted = new Map();
let size = { width: 0, height: 0, fullHeight: 0 };
let pilesDealt = 0;

/** @type {Game} */
export let game;
/** @type {Position} as drawn, which trails the game until a sweep home begins */
export let position;
/** @type {Layout} */
export let layout;
/** @type {Signal<[]>} */
export const drawn = signal();

/** @param {string} card */
export const cardElement = (card) => /** @type {HTMLElement} */ (cards.get(card));
/** @param {Place} place */
export const seatElement = (place) => /** @type {HTMLButtonElement} */ (seats.get(keyOf(place)));
/** @param {Place} place */
export const seatOf = (place) =>
  /** @type {Seat} */ (layout.seats.find((seat) => keyOf(seat) === keyOf(place)));
/** @param {Element | null} element @returns {Seat | undefined} */
export const seatHolding = (element) =>
  layout?.seats.find((seat) => seatElement(seat).contains(element));

/**
 * @param {Game} nextGame
 * @param {Position} next
 * @param {Motion} motion
 * @param {{sweep?: string[], dealt?: number}} [more] the order in which cards fly home by
 *   themselves, and how many piles this deal began with, if that has changed
 */
export function draw(nextGame, next, motion, { sweep = [], dealt = pilesDealt } = {}) {
  if (nextGame !== game) buildSeats(nextGame);
  pilesDealt = dealt;
  const used = next.piles.findLastIndex((pile) => pile.length) + 1;
  // A small redeal closes ranks, unless it leaves spaces; within a deal, fans keep their places.
  const closesRanks = next.redeals < nextGame.shuffles && nextGame.spaces === "none";
  const slots = closesRanks ? Math.max(used, dealt, 1) : nextGame.piles;
  game = nextGame;
  position = next;
  if (motion === "deal" || motion === "shuffle" || !size.width) measure();
  layout = layOut(game, position, { ...size, slots, leftHanded: settings.page.hand === "left" });
  moveCards(motion, sweep);
  placeSeats();
  paintFaces();
  drawn.tell();
}

/** @param {Motion} [motion] */
export function redraw(motion = "move") {
  if (game) draw(game, position, motion);
}

/** Put a card under the pointer, until `letGo`. @param {string} card @param {number} x @param {number} y @param {number} depth */
export function hold(card, x, y, depth) {
  sent.delete(card);
  held.add(card);
  fly(cardElement(card), transformOf({ x, y, turn: 0 }), 300 + depth, {});
}

/** The next drawing takes the cards in hand from where they are. */
export const letGo = () => held.clear();

/** Give a class to these cards and to no others. @param {string} name @param {Iterable<string>} marked */
export function mark(name, marked) {
  const chosen = new Set(marked);
  for (const [card, element] of cards) element.classList.toggle(name, chosen.has(card));
}

/** The same for foundations, cells and piles. @param {string} name @param {Place[]} places */
export function markPlaces(name, places) {
  const chosen = new Set(places.map(keyOf));
  for (const [key, element] of seats) element.classList.toggle(name, chosen.has(key));
}

/** The place at a point of the table, whatever cards are drawn there. @param {number} x @param {number} y @returns {Seat | undefined} */
export function seatAt(x, y) {
  /** @param {Seat} seat */
  const gap = (seat) => distance(seat.lane ?? seat.box, x, y);
  const near = layout.seats.filter((seat) => gap(seat) < MARGIN_PX);
  // A long fan may lie over the spot of one that is gone.
  const isGone = (/** @type {Seat} */ seat) => Number(seatElement(seat).inert);
  return near.sort((one, other) => isGone(one) - isGone(other) || gap(one) - gap(other))[0];
}

/** @param {Game} next */
function buildSeats(next) {
  /** @type {[Place["kind"], number][]} */
  const kinds = [
    ["cell", next.cells],
    ["home", 4],
    ["pile", next.piles],
  ];
  seats.clear();
  for (const [kind, count] of kinds) {
    for (let index = 0; index < count; index++) {
      const key = keyOf({ kind, index });
      const emblem = kind === "home" && drawing("-10 -11 20 22", pip(SUITS[index], 0, 0, 20));
      const outline = el("span", { class: "outline" }, emblem);
      const attributes = { class: `seat ${kind}`, "data-place": key, type: "button", tabindex: -1 };
      seats.set(key, el("button", attributes, outline));
    }
  }
  table.classList.toggle("spaces", next.spaces !== "none");
  table.classList.toggle("alternating", next.builds_on === "other-colour");
  fill(table, [...seats.values()]);
}

function placeSeats() {
  const laid = new Map(layout.seats.map((seat) => [keyOf(seat), seat]));
  for (const [key, element] of seats) {
    const seat = laid.get(key);
    element.hidden = !seat;
    if (!seat) continue;
    // A fan that stays empty is nothing to stop at.
    element.inert = seat.kind === "pile" && !seat.spots.length && game.spaces === "none";
    element.classList.toggle("empty", !seat.spots.length);
    const { x, y, width, height } = seat.box;
    element.style.margin = `${y}px 0 0 ${x}px`;
    element.style.width = `${width}px`;
    element.style.height = `${height}px`;
    const outline = /** @type {HTMLElement} */ (element.firstElementChild);
    outline.style.transform = transformOf(seat.rest);
  }
}

/** The time between two of so many cards flying home. @param {number} count */
export const sweepGap = (count) => Math.min(CARD_MS, SWEEP_MS / count);

/** Every flight is begun here with its delay, so that no script runs while cards move. @param {Motion} motion @param {string[]} sweep */
function moveCards(motion, sweep) {
  const dealing = motion === "deal" || motion === "shuffle";
  const changes = layout.seats
    .flatMap((seat) =>
      cardsAt(position, seat).map((card, depth) => {
        const element = cardElement(card);
        const aloft = element.parentElement !== seatElement(seat) || !sent.has(card);
        return { seat, card, element, depth, aloft, to: transformOf(seat.spots[depth]) };
      }),
    )
    .filter(({ card }) => !held.has(card))
    .filter(({ card, to, depth, aloft }) => dealing || aloft || sent.get(card) !== to + depth)
    // Every read comes before the first write, so that styles are worked out once.
    .map((change) => ({ ...change, from: seenAt(change.element) }));
  const stock = transformOf({ x: size.width / 2, y: size.height / 2, turn: 0 });
  const gap = sweepGap(sweep.length);
  // A fan closes up only when its last card to leave has left.
  const leaves = new Map(sweep.map((card, turn) => [cardElement(card).parentElement, turn * gap]));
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
    return { from, delay: leaves.get(seatElement(seat)) };
  };
  /** @type {Map<HTMLElement, number>} for how long each place is changing, and takes no tap */
  const changing = new Map();
  /** @param {HTMLElement} place @param {number} ms */
  const keepsChanging = (place, ms) => changing.set(place, Math.max(changing.get(place) ?? 0, ms));
  for (const change of changes) {
    const { seat, card, element, depth, aloft, to } = change;
    const [source, target] = [element.parentElement, seatElement(seat)];
    // Cards belong to their pile's button, so that touch exploration names the pile.
    if (source !== target) target.append(element);
    sent.set(card, to + depth);
    const route = routeOf(change);
    const landing = fly(element, to, depth, route);
    if (!landing || (motion === "move" && !aloft)) continue;
    keepsChanging(target, landing);
    const unasked = sweep.includes(card);
    const clear = unasked ? (route.delay ?? 0) * pace() + REACTION_MS : LIFT_OFF_MS * pace();
    if (source) keepsChanging(source, clear);
  }
  for (const [place, ms] of changing) rest(place, ms);
  for (const [card, element] of cards) {
    const place = placeOf(position, card);
    const buried =
      place.kind === "home" && DECK.indexOf(card) % 13 < position.foundations[place.index] - 2;
    element.classList.toggle("under", buried);
  }
}

function paintFaces() {
  table.style.setProperty("--w", `${layout.cardWidth.toFixed(2)}px`);
  table.classList.toggle("columns", layout.columns);
  const cut = cutFor(layout.cardWidth, layout.columns);
  for (const seat of layout.seats) {
    cardsAt(position, seat).forEach((card, depth) => {
      const { mirrored = false } = seat.spots[depth];
      const wanted = [Object.values(cut), mirrored, language].join();
      if (painted.get(card) === wanted) return;
      painted.set(card, wanted);
      fill(cardElement(card), face(card, { ...cut, mirrored })).classList.toggle(
        "mirrored",
        mirrored,
      );
    });
  }
}

function measure() {
  const { clientWidth: width, clientHeight: height } = table;
  size = { width, height, fullHeight: height + byId("strip").offsetHeight };
}

new ResizeObserver(() => {
  const before = size;
  measure();
  if (size.width === before.width && size.height === before.height) return;
  redraw(size.width === before.width ? "move" : "jump");
}).observe(table);
