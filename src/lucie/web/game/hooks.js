/** Where the screens, the coach, real cards and the site plug into the game, which plays without them. */

/** @import {View} from "../types.js" */
/** @import {MenuItem} from "../widgets/items.js" */

/** @type {(() => unknown) | undefined} */
let earlyPress;

/** Until its hook is filled, a press waits, and the last one wins. @param {string} name @returns {(id?: string) => unknown} */
const waiting = (name) => (id) => {
  earlyPress = () => Reflect.get(hooks, name)(id);
};

export const answerEarlyPress = () => earlyPress?.();

export const hooks = {
  showMenu: waiting("showMenu"),
  showNewGame: waiting("showNewGame"),
  openPicker: waiting("openPicker"),
  openResult: waiting("openResult"),
  openKeys: waiting("openKeys"),
  /** @type {() => unknown} */
  hint: waiting("hint"),
  /** @type {() => unknown} opens the coach's tools */
  coach: waiting("coach"),
  /** @type {MenuItem[]} further ones */
  coachTools: [],
  /** @type {(tableId: string) => unknown} */
  review: () => {},
  /** @type {(id?: string) => unknown} without an id, the next one */
  lesson: waiting("lesson"),
  /** @type {() => unknown} asks for the layout of a redeal made with real cards */
  typedRedeal: waiting("typedRedeal"),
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
  /** @type {(() => void) | undefined} given by a host that has sent them with the page */
  installExtras: undefined,
  /** @type {(() => unknown)[]} called once the host has opened the first game */
  started: [],
};
