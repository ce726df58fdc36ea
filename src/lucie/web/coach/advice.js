/** Hint, its nudge, the odds line and Show me: one panel, and one question about the position at a time. */

import { Refusal, request } from "../api.js";
import { icon } from "../art/icons.js";
import { el, setText } from "../browser/dom.js";
import { commands } from "../game/commands.js";
import { borrowedFor, inPlay, table } from "../game/driver.js";
import { cardName, say, t } from "../messages.js";
import * as session from "../session.js";
import { pace, settingsChanged } from "../settings.js";
import { announce, notify } from "../widgets/notices.js";
import { onDemand } from "../widgets/on-demand.js";
import { hidePanel, showPanel } from "../widgets/strip.js";
import { deadEnd, deadEndChanged } from "./aids.js";
import { picture } from "./buttons.js";
import { withConsent } from "./consent.js";
import { forgetPressed, offerButtons, showOffers } from "./offers.js";
import { patiently } from "./patience.js";
import { cardsIn, hintInWords, homeAtOnce, homeInWords, isReal, moveAsOrder } from "./sentences.js";

/** @import {AdviceView, Cause, HintView, Reason, TrapView, View} from "../types.js" */
/** @import {Offer} from "./offers.js" */

const THINKING_MS = 250; // an answer that comes sooner needs no announcing
const READING_MS = 1500;

/** @type {AdviceView | undefined} about the position on the table */
let advice;
/** @type {Reason | undefined} why there is none yet */
let waiting;
/** @type {HintView[]} the hint on show, and in Show me those that follow it */
let line = [];
/** @type {"" | "nudge" | "hint" | "playing" | "paused"} */
let mode = "";
/** For one table only, since it makes a game assisted. */
let oddsTable = "";
let noWayBack = false;
let deadEndSeen = false;
let asking = new AbortController();
let timer = 0;
/** @type {{repeat: () => unknown, dismiss: () => unknown} | undefined} who advises in its place */
let leader;

const oddsLine = el("p", { class: "odds", role: "status", "data-testid": "odds" });
const words = el("div");

export const oddsAreOn = () => oddsTable === session.view.id;
const showing = () => mode === "playing" || mode === "paused";

/** Show me leaves a shuffle to the player, and has no line for a lost search. @param {HintView | undefined} hint */
const playable = (hint) =>
  hint?.move && (session.game().rules.redeals ? hint.move !== "redeal" : !advice?.lost);

export const hasGivenWay = () => Boolean(leader);
export const giveHint = () => (leader ? leader.repeat() : begin("hint", t("tool.hint")));
export const giveNudge = () => begin("nudge", t("coach.menu.nudge"));
export const showMe = () => begin("playing", t("coach.menu.play"));

export function toggleOdds() {
  const toggle = () => {
    setOdds(!oddsAreOn());
    if (oddsAreOn() && !advice) ask();
    render();
  };
  inPlay(() => (oddsAreOn() ? toggle() : withConsent(t("coach.menu.odds"), toggle)));
}

/** @param {boolean} on */
function setOdds(on) {
  oddsTable = on ? session.view.id : "";
  setText(oddsLine, "");
}

/** Keep silent while the player is led. @param {typeof leader} next */
export function giveWay(next) {
  leader = next;
  asking.abort();
  stopLine();
  setOdds(false);
  forgetPressed();
  render();
}

/** Put away the hint, or else the rest. @returns {boolean} whether there was anything */
export function dismiss() {
  if (leader) {
    leader.dismiss();
    return true;
  }
  if (!words.isConnected) return false;
  const wasShowing = showing();
  forgetPressed();
  if (mode) stopLine();
  else if (deadEnd && !deadEndSeen) deadEndSeen = true;
  else setOdds(false);
  if (!oddsAreOn()) asking.abort();
  else if (wasShowing) ask();
  render();
  return true;
}

/** @param {typeof mode} wanted @param {string} label */
function begin(wanted, label) {
  const start = () => {
    stopLine();
    hidePanel("key");
    mode = wanted;
    if (advice && !showing()) tell(advice.hints.slice(0, 1));
    else ask();
  };
  // Behind any taps that still wait, or it would speak of a position that is gone.
  inPlay(() => withConsent(label, start));
}

function stopLine() {
  clearTimeout(timer);
  mode = "";
  line = [];
}

/** @template Answer @param {(view: View) => Promise<Answer>} send @param {AbortSignal} signal */
function put(send, signal) {
  const { view } = session;
  return patiently(
    () => send(view),
    signal,
    (reason) => {
      if (reason.code !== waiting?.code) announce(say(reason));
      wait(reason);
    },
  );
}

/** @param {AbortSignal} signal */
const askWayBack = (signal) =>
  put(
    ({ id, revision }) => request("POST", `/tables/${id}/way-back`, { revision }, { signal }),
    signal,
  );

/** @param {Reason | undefined} reason */
function wait(reason) {
  waiting = reason;
  render();
}

/** Ask one thing, dropping whatever was asked before. @param {(signal: AbortSignal) => Promise<unknown>} work */
async function inTurn(work) {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const thinking = () => signal.aborted || waiting || wait({ code: "coach.thinking" });
  const slow = setTimeout(thinking, THINKING_MS);
  try {
    await work(signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    stopLine();
    if (!advice) setText(oddsLine, say(error.reason)); // the old odds are of another position
    if (error.table) session.refresh();
    else notify(error.reason);
  } finally {
    clearTimeout(slow);
    if (asking.signal === signal) wait(undefined);
  }
}

function ask(patient = false) {
  advice = undefined;
  return inTurn(async (signal) => {
    const body = { patient, whole_line: showing() };
    const answer = await put(
      ({ id, revision }) =>
        request("POST", `/tables/${id}/advice`, { revision, ...body }, { signal }),
      signal,
    );
    if (answer?.lost && session.game().has_odds) {
      noWayBack = (await askWayBack(signal))?.cursor === null;
    }
    if (answer && !session.view.assisted) await session.refresh();
    if (!answer || signal.aborted) return;
    advice = answer;
    waiting = undefined;
    if (mode) tell(answer.hints);
  });
}

function lookLonger() {
  line = [];
  ask(true);
  wait({ code: "coach.looking-longer" });
}

function goBack() {
  inTurn(async (signal) => {
    const way = await askWayBack(signal);
    if (!way) return;
    noWayBack = way.cursor === null;
    if (!noWayBack && !(await session.act({ action: "rewind", cursor: way.cursor }))) return;
    const found = noWayBack ? "none" : "found";
    notify({ code: `coach.back.${found}${way.certain ? "" : "-unsure"}` });
  });
}

/** Real cards do not fly home, so each one that goes is named. @param {HintView} hint @param {(card: string) => string} [name] */
function inWords(hint, name) {
  const { move, why, home } = hint;
  if (!isReal(session.view)) return hintInWords(hint, name);
  const first = homeAtOnce(session.view);
  const isOnlyReason = move && why.code === "coach.why.sends-home";
  // That reason ends with a move to avoid, which "then" would seem to follow.
  const then = hint.trap ? "after" : "then";
  return [
    first.length && homeInWords("first", first, name),
    isOnlyReason ? `${moveAsOrder(hint, name)}.` : hintInWords(hint, name),
    home.length && why.code !== "coach.why.clears" && homeInWords(then, home, name),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {HintView[]} hints */
function tell(hints) {
  clearTimeout(timer);
  line = hints;
  const nudges = mode === "nudge" && line[0]?.move;
  if (!nudges && !playable(line[0])) mode = line.length ? "hint" : "";
  if (mode === "playing") timer = setTimeout(playOn, READING_MS * Math.max(pace(), 0.6));
  else if (nudges) announce(say(line[0].nudge, cardName));
  else if (mode) announce(inWords(line[0], cardName));
  render();
}

function playOn() {
  if (document.hidden || document.querySelector("dialog[open]")) togglePause();
  else playNext();
}

function playNext() {
  session.act(() =>
    showing() && line[0]?.move ? { action: "move", move: line[0].move } : undefined,
  );
}

function togglePause() {
  mode = mode === "playing" ? "paused" : "playing";
  tell(line);
}

/** @param {TrapView} trap */
const showTrap = (trap) =>
  onDemand(
    () => import("./asking/trap.js"),
    (it) => it.showTrap(trap, giveHint),
  );

/** @returns {Offer[]} */
function offers() {
  const { view } = session;
  if (showing() && line.length) {
    const pause = mode === "playing" ? "pause" : "play";
    const step = () => {
      mode = "paused";
      clearTimeout(timer);
      playNext();
    };
    return [
      ["step", picture("step"), step],
      [pause, picture(pause), togglePause],
    ];
  }
  if (mode === "nudge") return line.length ? [["answer", icon("hint"), giveHint]] : [];
  const trap = mode === "hint" && line[0]?.trap;
  if (trap) return [["trap", picture("knot"), () => showTrap(trap)]];
  const asked = !waiting && (mode || oddsAreOn()) ? advice : undefined;
  /** @type {Offer[]} */
  const longer = asked?.verdict === "unknown" ? [["longer", icon("clock"), lookLonger]] : [];
  // Where the most cards found are the aim, a search that ran out of time still has a move.
  if (longer.length && !asked?.hints[0].move) return longer;
  if (asked?.lost && view.can_undo && !noWayBack) return [["back", picture("back"), goBack]];
  if (line[0]?.move === "redeal" && view.needs_layout)
    return [["layout", picture("type"), commands.redeal], ...longer];
  if (playable(asked?.hints[0])) return [["show", picture("play"), showMe], ...longer];
  if (longer.length) return longer;
  const over = (line.length && !line[0].move) || (deadEnd && !deadEndSeen);
  return over ? [["finish", icon("flag"), () => session.act({ action: "finish" })]] : [];
}

function render() {
  if (leader) {
    table.board.mark("named", []);
    return hidePanel("coach");
  }
  const away = borrowedFor || session.view.ended;
  const [hint, nudge] = mode === "nudge" ? [undefined, line[0]?.nudge] : [line[0]];
  const mistaken = mode === "hint" ? hint?.trap?.move : undefined;
  if (!borrowedFor) table.pointOut({ advised: hint?.move, mistaken });
  if (!borrowedFor) table.board.mark("named", cardsIn(nudge));
  const aside = nudge ?? (mode ? waiting : !deadEndSeen && deadEnd);
  const kind = nudge ? "nudge" : mode ? "waiting" : "dead-end";
  const sentence = hint
    ? el("p", { "data-testid": "hint", "data-move": hint.move }, inWords(hint))
    : aside && el("p", { "data-testid": kind }, say(aside));
  const odds = oddsAreOn() && !showing();
  if (away || !(sentence || odds)) return hidePanel("coach");
  // The old odds stand for a moment after a move, so that the line does not flicker.
  const outlook = advice?.outlook ?? (mode ? undefined : waiting);
  if (outlook || waiting) setText(oddsLine, outlook ? say(outlook) : "");
  oddsLine.hidden = !odds;
  if (!words.contains(oddsLine)) words.append(oddsLine);
  oddsLine.previousElementSibling?.remove();
  if (sentence) oddsLine.before(sentence);
  words.classList.toggle("working", Boolean(waiting));
  // The old buttons stand with the old odds.
  if (advice || waiting || !oddsAreOn() || mode || !oddsLine.textContent) showOffers(offers());
  if (!words.isConnected) showPanel("coach", [words, offerButtons], dismiss);
}

/** @param {View} view @param {View | undefined} before @param {Cause | undefined} action */
function follow(view, before, action) {
  if (view.id === before?.id && view.revision === before.revision) return;
  asking.abort();
  advice = undefined;
  waiting = undefined;
  if (view.id !== before?.id || action?.action !== "move") noWayBack = false;
  if (action?.action !== "rewind") forgetPressed();
  const rest = showing() && action?.move === line[0]?.move ? line.slice(1) : [];
  if (rest.length && (!rest[0].move || view.moves.includes(rest[0].move))) tell(rest);
  else stopLine();
  if (oddsAreOn() && !showing() && !view.ended) ask();
  render();
}

export function installAdvice() {
  session.viewChanged.listen(follow);
  session.acting.listen(({ move }) => {
    if (showing() && move === line[0]?.move) return table.pointOut();
    stopLine();
    if (words.isConnected) render();
  });
  table.shown.listen(() => {
    if (borrowedFor) stopLine();
    render();
  });
  deadEndChanged.listen(() => {
    deadEndSeen = false;
    if (deadEnd && !session.view.ended) announce(say(deadEnd));
    render();
  });
  // Advice depends on the setting for going home, and its words on the language.
  settingsChanged.listen(() => {
    stopLine();
    if (advice) setText(oddsLine, say(advice.outlook));
    advice = undefined;
    forgetPressed();
    hidePanel("coach");
    render();
  });
}
