/** The panel of one who is led. Its buttons keep their places, so that a thumb can rest on Next. */

import { lineIcon } from "../../art/icons.js";
import { el, fill, setText } from "../../browser/dom.js";
import { isRepeat } from "../../browser/presses.js";
import { picture, smallButton } from "../../coach/buttons.js";
import { say, t } from "../../messages.js";
import { PRIMARY } from "../../widgets/dialog.js";
import { showPanel } from "../../widgets/strip.js";
import { isFresh, isOpening, numberOf, outlookOf } from "./line.js";
import { drawn } from "./steps.js";

/** @import {Reason} from "../../types.js" */
/** @import {Line} from "./line.js" */

/** @typedef {"next" | "redeal" | "finish" | "again"} Forward what the large button does */
/** @typedef {Record<"forward" | "back" | "play" | "list" | "longer" | "correct" | "close", () => unknown>} Presses */
/** @typedef {{forward: Forward, playing: boolean, canGoBack: boolean, canCorrect: boolean, waiting?: Reason}} State */

const LIST = "M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1";

/** @param {Presses} presses */
export function makeStepper(presses) {
  /** A double tap would skip a move that nobody has seen. @param {() => unknown} run */
  const once = (run) => (/** @type {MouseEvent} */ event) => (event.detail && isRepeat()) || run();
  /** @param {string} label @param {() => unknown} run @param {Record<string, string>} style */
  const button = (label, run, style) =>
    el("button", { type: "button", ...style, onclick: once(run) }, label);
  const count = el("p", { class: "count" });
  const odds = el("p", { class: "odds", "data-testid": "odds" });
  const order = el("div", { class: "order" });
  const play = button("", presses.play, { class: "small" });
  const list = smallButton(lineIcon(LIST), t("lead.list"), presses.list);
  const longer = button(t("coach.button.longer"), presses.longer, { class: "link" });
  const correct = button(t("coach.menu.correct"), presses.correct, { class: "link" });
  const back = button(t("lead.back"), presses.back, { class: "button" });
  const forward = button("", presses.forward, PRIMARY);
  const content = [
    el("div", { class: "words" }, count, odds, order, el("div", {}, longer, " ", correct)),
    el("div", { class: "buttons" }, list, play, back, forward),
  ];

  /** @param {Line} line @param {State} state */
  function show(line, { forward: next, playing, canGoBack, canCorrect, waiting }) {
    const { steps, at, asked } = line;
    const step = waiting && !isOpening(steps[at]) ? undefined : steps[at];
    const moves = { number: numberOf(line, at), count: numberOf(line, steps.length) };
    // In a lost game the coach looks only one move ahead at a time, so the total is not known.
    const isOpenEnded = steps.at(-1)?.why?.code === "coach.why.salvage";
    setText(count, step?.move ? t(isOpenEnded ? "lead.number" : "lead.count", moves) : "");
    const outlook = waiting ?? outlookOf(line);
    setText(odds, outlook ? say(outlook) : "");
    odds.classList.toggle("working", Boolean(waiting));
    const attributes = { "data-testid": "hint", "data-move": step?.move };
    fill(order, step && el("p", attributes, drawn(step)));
    longer.hidden = Boolean(waiting) || !isFresh(line) || asked?.verdict !== "unknown";
    correct.hidden = !canCorrect;
    const name = playing ? "pause" : "play";
    fill(play, picture(name), el("span", {}, t(`coach.button.${name}`)));
    setText(forward, t(`lead.${next}`));
    forward.setAttribute("aria-disabled", `${!step && next !== "again"}`);
    play.setAttribute("aria-disabled", `${next !== "next"}`);
    back.setAttribute("aria-disabled", `${!canGoBack}`);
    if (!forward.isConnected) showPanel("stepper", content, presses.close);
  }

  return { show, focus: () => forward.focus() };
}
