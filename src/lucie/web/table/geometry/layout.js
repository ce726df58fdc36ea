/** Where every card lies, as plain geometry. No index is ever covered: cards shrink first. */

import { layColumns } from "./columns.js";
import { layFans } from "./fans.js";
import { layWings } from "./wings.js";

/** @import {Game, Layout, Position} from "../../types.js" */

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height
 * @property {number} fullHeight without the strip, so that a hint never rearranges the fans
 * @property {number} slots how many piles have a place in this deal
 * @property {boolean} leftHanded
 */

/** @param {Game} game @param {Position} position @param {Room} room @returns {Layout} */
export function layOut(game, position, room) {
  if (game.shape === "columns") return layColumns(position, room);
  return game.shape === "wings" ? layWings(position, room) : layFans(game, position, room);
}
