/** Being led through a game of real cards: one step at a time, each a real move at the table. */

import { Refusal, request } from "../../api.js";
import { giveWay } from "../../coach/advice.js";
import { patiently } from "../../coach/patience.js";
import { MOST_IN_PROSE } from "../../coach/sentences.js";
import { commands } from "../../game/commands.js";
import { borrowedFor, table } from "../../game/driver.js";
import { hooks } from "../../game/hooks.js";
import { cardName, language, say } from "../../messages.js";
import * as session from "../../session.js";
import { settings, settingsChanged } from "../../settings.js";
import { announce, notify } from "../../widgets/notices.js";
import { hidePanel, releaseRoom } from "../../widgets/strip.js";
import { note, recall } from "../notes.js";
import { keepAwake } from "./awake.js";
import { advised, followed, isOpening, lineFrom, needsAdvice, outlookOf } from "./line.js";
import { makeStepper } from "./stepper.js";
import { isShuffle, showList, stepInWords } from "./steps.js";

/** @import {Cause, Reason, View} from "../../types.js" */
/** @import {Line} from "./line.js" */
/** @import {Forward} from "./stepper.js" */

const MOVE_MS = 4000; // hands are slower than eyes
const CARD_HOME_MS = 1200;

/** @type {Line | undefined} while the player is led */
let line;
/** @type {Reason | undefined} why the line does not go on yet */
let waiting;
let asking = new AbortController();
let playing = false;
let timer = 0;
let autoHome = false;
let builtIn = language;
let stepper = build();

function build() {
  builtIn = language;
  return makeStepper({
    forward: () => {
      playing = false;
      forward();
    },
    back,
    play: () => {
      playing = !playing;
      render();
    },
    list: () => line && showList(line),
    longer: () => ask(true),
    correct: () => hooks.correctRedeal(),
    close: stop,
  });
}

const sendsHome = () => settings.games[session.game().named].auto_home;

export function lead() {
  const { view } = session;
  if (line?.table === view.id) return;
  const noted = recall("led");
  const stands = noted?.table === view.id && noted.revision === view.revision;
  autoHome = sendsHome();
  giveWay({ repeat: speak, dismiss: stop });
  go(stands && noted.autoHome === autoHome ? noted : lineFrom(view));
  // Once the dialog that led here has given the focus back.
  setTimeout(() => stepper.focus());
}

function stop() {
  note("led", null);
  leave();
}

/** The note stays, so that coming back to the table takes it up again. */
function leave() {
  asking.abort();
  [line, waiting, playing] = [undefined, undefined, false];
  render();
  giveWay(undefined);
}

/** @param {Line} next */
function go(next) {
  // A long list of cards must not keep the table small for the rest of the deal.
  if ((line?.steps[line.at]?.home.length ?? 0) > MOST_IN_PROSE) releaseRoom();
  line = next;
  note("led", { ...line, autoHome });
  if (session.view.ended || !needsAdvice(line)) {
    asking.abort();
    waiting = undefined;
  } else if (!waiting) ask();
  render();
  speak();
}

async function ask(patient = false) {
  asking.abort();
  asking = new AbortController();
  const [{ signal }, { id, revision }] = [asking, session.view];
  /** @param {Reason | undefined} reason */
  const wait = (reason) => {
    if (reason && waiting && reason.code !== waiting.code) announce(say(reason));
    waiting = reason;
    render();
  };
  wait({ code: patient ? "coach.looking-longer" : "coach.thinking" });
  const body = { revision, patient, whole_line: true };
  const send = () => request("POST", `/tables/${id}/advice`, body, { signal });
  try {
    const advice = await patiently(send, signal, wait);
    if (advice && !session.view.assisted) await session.refresh();
    if (advice && line && !signal.aborted) go(advised(line, advice));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    wait(undefined);
    if (error.table) session.refresh();
    else notify(error.reason);
  }
}

/** @param {Line} led @returns {Forward} */
function forwardOf({ steps, at }) {
  const step = steps[at];
  if (waiting || isOpening(step)) return "next";
  if (!step) return "again";
  return isShuffle(step) ? "redeal" : step.move ? "next" : "finish";
}

function forward() {
  if (!line) return;
  const { steps, at, revision } = line;
  if (isOpening(steps[at])) return go({ ...line, at: at + 1 });
  if (waiting) return;
  const next = forwardOf(line);
  if (next === "again") return ask();
  if (next === "redeal") return commands.redeal();
  const { move } = steps[at];
  // A press that waits behind another was not meant for the step after it.
  session.act((view) => {
    if (view.revision !== revision) return undefined;
    return move ? { action: "move", move } : { action: "finish" };
  });
}

function back() {
  if (!line) return;
  const { steps, at, revision } = line;
  playing = false;
  if (isOpening(steps[at - 1])) return go({ ...line, at: at - 1 });
  render();
  if (!session.view.can_undo) return notify({ code: "illegal.no-undo" });
  session.act((view) => (view.revision === revision ? { action: "undo" } : undefined));
}

function speak() {
  const step = line?.steps[line.at];
  if (!line || !step || session.view.ended) return;
  const outlook = outlookOf(line);
  announce([...(outlook ? [say(outlook)] : []), ...stepInWords(step, cardName)].join(" "));
}

function playOn() {
  if (!document.hidden && !document.querySelector("dialog[open]")) return forward();
  playing = false;
  render();
}

function render() {
  const { view } = session;
  clearTimeout(timer);
  keepAwake(Boolean(line) && !view.ended);
  if (!line || view.ended || borrowedFor) {
    playing = false;
    if (!borrowedFor) table.pointOut();
    return hidePanel("stepper");
  }
  const [step, next] = [line.steps[line.at], forwardOf(line)];
  playing &&= next === "next";
  if (playing && step) timer = setTimeout(playOn, MOVE_MS + CARD_HOME_MS * step.home.length);
  table.pointOut({ advised: waiting ? undefined : step?.move });
  stepper.show(line, {
    forward: next,
    playing,
    waiting,
    canGoBack: view.can_undo || isOpening(line.steps[line.at - 1]),
    canCorrect: Boolean(view.last_layout) && view.last_move === "redeal",
  });
}

/** @param {View} view @param {View | undefined} before @param {Cause | undefined} action */
function follow(view, before, action) {
  if (!line || !before) return;
  if (view.id !== line.table) return leave();
  if (view.status === "won") return stop();
  if (view.revision === line.revision) return render();
  waiting = undefined;
  playing &&= action?.move === line.steps[line.at]?.move;
  go(followed(line, view, before, action));
}

session.viewChanged.listen(follow);
session.acting.listen(() => line && table.pointOut());
session.refused.listen(() => {
  playing = false;
  if (line) render();
});
table.shown.listen((before) => line && before.id !== table.scene.id && render());
// The line depends on the setting for going home, and the panel on the language.
settingsChanged.listen(() => {
  if (language !== builtIn) {
    hidePanel("stepper");
    stepper = build();
  }
  if (!line) return;
  if (autoHome === sendsHome()) return render();
  [autoHome, waiting] = [sendsHome(), undefined];
  go(lineFrom(session.view));
});
