/** A win: the whole deck opens into one great wheel, and closes again. */

import { DECK } from "../cards.js";
import { transformOf } from "./flight.js";

/** @import {Board} from "./board.js" */

const WHEEL_MS = 3400;
const STOPS = 14;

/** @param {Board} board @returns {Promise<unknown>} when it is over */
export async function celebrate(board) {
  if (!board.preferences.pace()) return;
  const { clientWidth: width, clientHeight: height } = board.element;
  const reach = board.layout.cardWidth * 0.75;
  const running = DECK.map((card, index) => {
    const element = board.cardElement(card);
    const wheel = Array.from({ length: STOPS }, (_, stop) => {
      const turn = (index * 360) / DECK.length + stop * 9 - 180;
      const angle = (turn * Math.PI) / 180;
      const x = width / 2 + Math.sin(angle) * Math.min(width / 2 - reach, height * 0.7);
      const y = height / 2 - Math.cos(angle) * (height / 2 - reach);
      return { transform: transformOf({ x, y, turn }), offset: 0.14 + (0.72 * stop) / (STOPS - 1) };
    });
    const home = { transform: element.style.transform, easing: "ease-in-out" };
    return element.animate([home, ...wheel, home], {
      id: "wheel",
      duration: WHEEL_MS,
      delay: index * 14,
    });
  });
  const stop = board.drawn.listen(() => {
    for (const animation of running) animation.cancel();
    stop();
  });
  await Promise.allSettled(running.map(({ finished }) => finished));
}
