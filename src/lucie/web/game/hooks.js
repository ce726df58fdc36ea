/** Where the coach, real cards and the site plug into the game, which plays without them. */

/** @import {View} from "../types.js" */
/** @import {MenuItem} from "../widgets/items.js" */

export const hooks = {
  /** @type {() => unknown} */
  hint: () => {},
  /** @type {() => unknown} opens the coach's tools */
  coach: () => {},
  /** @type {MenuItem[]} further ones */
  coachTools: [],
  /** @type {(tableId: string) => unknown} */
  review: () => {},
  /** @type {(id?: string) => unknown} without an id, the next one */
  lesson: () => {},
  /** @type {() => unknown} asks for the layout of a redeal made with real cards */
  typedRedeal: () => {},
  /** @type {() => unknown} asks for it again */
  correctRedeal: () => {},
  /** @type {() => boolean} Escape was pressed at the table; true if that left some mode */
  escape: () => false,
  /** @type {MenuItem[]} */
  menu: [],
  /** @type {((view: View, close: () => void) => Node)[]} further ways to begin */
  newGame: [],
  /** @type {((view: View) => Node | null)[]} further lines for a game that has ended, final or not */
  ended: [],
  /** @type {((view: View) => Node | null)[]} further lines on the final result card */
  result: [],
  /** @type {(() => Node[])[]} further sections of Your data */
  data: [],
  /** @type {(() => unknown)[]} called when the player's data has been deleted */
  erased: [],
  /** @type {() => () => unknown} fills the wait for a host that is starting, and gives what ends that */
  meanwhile: () => () => {},
  /** @type {(() => unknown)[]} called once the host has opened the first game */
  started: [],
};
