/**
 * The table, as a component. A *driver*, such as the game in play or a review, shows it a scene and
 * hears what the player does. The table knows no rules, no host and no screen.
 */

import { signal } from "../browser/signals.js";
import { carry, homeCount } from "../cards.js";
import { drawArrows } from "./arrows.js";
import { Board, DEAL_STAGGER_MS, sweepGap } from "./board.js";
import { isLegal } from "./choices.js";
import { MOVE_MS } from "./flight.js";
import { keepTabStop } from "./input/focus.js";
import { followKeyboard } from "./input/keyboard.js";
import { followPointer } from "./input/pointer.js";
import { namePlaces } from "./place-names.js";
import { Selection } from "./selection.js";

/** @import {Signal} from "../browser/signals.js" */
/** @import {Game, Position, Reason, Step} from "../types.js" */
/** @import {Pointed} from "./arrows.js" */
/** @import {Motion} from "./board.js" */

/**
 * @typedef {object} Scene
 * @property {Game} game
 * @property {Position} position
 * @property {string} [id] a press that was aimed at a scene with another one does nothing
 * @property {number} [pilesDealt] by the last shuffle, so that fans keep their places
 * @property {string[]} [moves] the legal ones; without them, the cards are only to be looked at
 * @property {Record<string, Reason>} [stuck] why a card cannot move
 * @property {(move: string, isLegal: boolean) => unknown} [onMove] the table stays as it is until
 *   the driver shows the next scene
 * @property {(moveOf: () => string | undefined) => unknown} [onGesture] in place of `onMove`, for
 *   a driver that answers later. It calls `moveOf` when the gesture's turn has come
 * @property {(card: string) => unknown} [onPick] in place of moves: a tap only names a card
 */

/** Asked for at each use. */
const USUAL = {
  /** @type {() => number} what to multiply an animation's time by; 0 for none */
  pace: () => 1,
  leftHanded: () => false,
  /** @type {(game: Game) => boolean} a card with one sensible move makes it at a tap */
  oneTap: () => true,
  takesLetters: () => true,
  /** @type {() => number} the height taken by panels, whose coming rearranges no piles */
  roomLent: () => 0,
};

/** @typedef {typeof USUAL} Preferences */

export class Table {
  scene = /** @type {Scene} */ ({});
  /** Where the cards are heading: the scene's position, or the one after an anticipated move. */
  position = /** @type {Position} */ ({});
  /** @type {Pointed} */
  pointed = {};
  isLocked = false;
  isSettled = false;

  /** @type {Signal<[before: Scene]>} */
  shown = signal();
  /** @type {Signal<[move: string | undefined]>} the player has asked for a move, or some other change */
  moving = signal();
  /** @type {Signal<[cards: string[], gapMs: number]>} cards begin to fly home */
  sweeping = signal();
  /** @type {Signal<[]>} the last card of a scene has landed */
  settled = signal();
  /** @type {Signal<[card: string | undefined]>} the card under the mouse, or under a long press */
  pointing = signal();

  #timer = 0;
  /** @type {string[]} cards that are shown in their piles, and about to fly home */
  #leaving = [];

  /** @param {HTMLElement} element @param {Partial<Preferences>} [preferences] */
  constructor(element, preferences) {
    element.classList.add("table");
    this.board = new Board(element, { ...USUAL, ...preferences });
    this.selection = new Selection(this);
    /** For keys that are struck while the focus is elsewhere. */
    this.takeKey = followKeyboard(this);
    followPointer(this);
    keepTabStop(this.board);
    this.board.drawn.listen(() => this.pointOut(this.pointed));
  }

  /** @param {Scene} scene @param {Motion} [motion] @param {Step} [step] how its position came about */
  show(scene, motion = "move", step = undefined) {
    const [{ board }, { game, position }, before] = [this, scene, this.scene];
    const pace = board.preferences.pace();
    const first = pace && step?.home.length ? step : { position, home: [] };
    clearTimeout(this.#timer);
    this.isSettled = false;
    [this.scene, this.position, this.#leaving] = [scene, position, first.home];
    board.draw(game, first.position, motion, { dealt: scene.pilesDealt ?? 0 });
    namePlaces(this);
    this.shown.tell(before);
    const settle = () => {
      this.isSettled = true;
      this.settled.tell();
    };
    const sweep = () => {
      const cards = this.#leaving;
      if (!cards.length) return settle();
      const gap = sweepGap(cards.length);
      this.#leaving = [];
      board.draw(game, position, "move", { sweep: cards });
      this.sweeping.tell(cards, gap * pace);
      this.#timer = setTimeout(settle, (cards.length * gap + MOVE_MS) * pace);
    };
    const dealing = (52 - homeCount(first.position)) * DEAL_STAGGER_MS + MOVE_MS;
    const wait = motion === "deal" ? dealing : motion === "shuffle" ? dealing + MOVE_MS : MOVE_MS;
    this.#timer = setTimeout(sweep, wait * pace);
  }

  /** The next scene is on its way: let go, and start the cards of a legal move. @param {string} [move] */
  anticipate(move) {
    this.moving.tell(move);
    if (!move || move === "redeal" || !isLegal(this.scene, move)) return;
    clearTimeout(this.#timer);
    this.position = carry(this.scene.position, move);
    this.board.draw(this.scene.game, this.position, "move", { sweep: this.#leaving });
    this.#leaving = [];
  }

  /** In place of all that was pointed out. A tap on an advised card makes no other move. @param {Pointed} [moves] */
  pointOut(moves = {}) {
    const anything = [this.pointed, moves].flatMap(Object.values).some(Boolean);
    this.pointed = moves;
    if (anything) drawArrows(this.board, moves);
  }

  /** From now on the scene's cards are only to be looked at. */
  withdrawMoves() {
    this.scene = { ...this.scene, moves: undefined };
    namePlaces(this);
    this.shown.tell(this.scene);
    this.selection.markMovable();
  }

  /** While the driver can take no move, no card is marked or lifted. @param {boolean} isLocked */
  lock(isLocked) {
    this.isLocked = isLocked;
    this.selection.markMovable();
  }

  /** After a change of preferences or of language. */
  refresh() {
    this.board.redraw();
    namePlaces(this);
  }
}
