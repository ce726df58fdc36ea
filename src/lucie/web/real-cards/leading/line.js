/** The steps of one deal, made and to come, and how they keep up with the table. */

import { carriedBy } from "../../cards.js";
import { homeAtOnce } from "../../coach/sentences.js";

/** @import {AdviceView, Cause, Reason, View} from "../../types.js" */

/**
 * @typedef {object} Step
 * @property {string | null} move none in the opening, and at an end with nothing left to play
 * @property {string[]} home what goes home by itself
 * @property {string[]} [carried] the rest of the run, if it moves one
 * @property {Reason} [why] none in the opening, and for a move of the player's own
 *
 * @typedef {object} Line
 * @property {string} table
 * @property {number} revision
 * @property {Step[]} steps
 * @property {number} at the step to make now; the coach must be asked if there is none
 * @property {{at: number, outlook: Reason, verdict: string}} [asked] the coach's last word, and where
 */

/** The outlooks that count the cards still to go home, and their form when there are some. @type {Record<string, string>} */
const COUNTING = {
  "coach.odds.chance": "coach.odds.chance",
  "coach.odds.chance-stuck": "coach.odds.chance",
  "coach.odds.faint": "coach.odds.faint",
  "coach.odds.faint-stuck": "coach.odds.faint",
};

/** The cards that go home before the first move. @param {Step | undefined} step */
export const isOpening = (step) => Boolean(step && !step.move && !step.why);

/** @param {View} view @returns {Line} */
export function lineFrom(view) {
  const home = homeAtOnce(view);
  const steps = home.length ? [{ move: null, home }] : [];
  return { table: view.id, revision: view.revision, steps, at: 0 };
}

/** How many steps lie behind the table as it stands: it never waits for the opening. @param {Line} line */
const made = ({ steps, at }) => (isOpening(steps[at]) ? at + 1 : at);

/** @param {Line} line */
export const needsAdvice = (line) => !line.steps[made(line)]?.why;

/** @param {Line} line @param {AdviceView} advice @returns {Line} */
export function advised(line, { hints, outlook, verdict }) {
  const steps = [...line.steps.slice(0, made(line)), ...hints];
  return { ...line, steps, asked: { at: made(line), outlook, verdict } };
}

/** Whether the coach's last word is about the table as it stands. @param {Line} line */
export const isFresh = (line) => line.asked?.at === made(line);

/**
 * That word, if it is, about the real cards: on them the opening's cards have yet to go home.
 * @param {Line} line
 * @returns {Reason | undefined}
 */
export function outlookOf(line) {
  const [step, outlook] = [line.steps[line.at], isFresh(line) ? line.asked?.outlook : undefined];
  const code = outlook && COUNTING[outlook.code];
  if (!code || !isOpening(step)) return outlook;
  return {
    code,
    details: { ...outlook.details, count: outlook.details?.count + step.home.length },
  };
}

/** @param {Line} line @param {View} view @param {View} before @param {Cause} [action] @returns {Line} */
export function followed(line, view, before, action) {
  const [at, { steps }, { revision, last_move: move }] = [made(line), line, view];
  const isShuffled = view.position.redeals !== before.position.redeals;
  if (!action || isShuffled || action.action === "correct-redeal") return lineFrom(view);
  const moved = view.cursor - before.cursor;
  if (!moved) return { ...line, revision };
  if (moved === 1 && move) {
    const step = { move, home: view.step.home, carried: carriedBy(before.position, move) };
    if (steps[at]?.move === move && `${steps[at].home}` === `${step.home}`)
      return { ...line, revision, at: at + 1 };
    return { table: view.id, revision, steps: [...steps.slice(0, at), step], at: at + 1 };
  }
  if (moved !== -1 || !steps[at - 1]?.move) return lineFrom(view);
  if (steps[at - 1].why) return { ...line, revision, at: at - 1 };
  return { table: view.id, revision, steps: steps.slice(0, at - 1), at: at - 1 };
}

/** Of a step that is a move, its number among them. @param {Line} line @param {number} at */
export const numberOf = ({ steps }, at) => steps.slice(0, at + 1).filter(({ move }) => move).length;
