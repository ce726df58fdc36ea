/** "What about this move?": the player names a card, and hears what each of its moves would do. */

import { request } from "../../api.js";
import { icon } from "../../art/icons.js";
import { inPlay } from "../../game/driver.js";
import { moveInWords } from "../../game/speech.js";
import { t } from "../../messages.js";
import * as session from "../../session.js";
import { marked, markedIn } from "../../widgets/chips.js";
import { picture } from "../buttons.js";
import { withConsent } from "../consent.js";
import { doneButton, knotButton, nextButton } from "../trials/controls.js";
import { walkKnot } from "../trials/knot.js";
import { inChips, openStage } from "../trials/stage.js";
import { tellWhy } from "../trials/story.js";

/** @import {JudgementView, View, WhatIfView} from "../../types.js" */
/** @import {Button, Page} from "../trials/panel.js" */
/** @import {Marks, Stage} from "../trials/stage.js" */

const TONES = /** @type {Record<string, Page["tone"]>} */ ({ keeps: "good", loses: "bad" });

export function askWhatIf() {
  const label = () => t("coach.menu.ask");
  const begin = async () => {
    const stage = await openStage({ game: session.game(), label: () => t("tool.coach") });
    hear(stage, session.view);
  };
  inPlay(() => withConsent(label(), () => begin().catch(session.report)));
}

/** @param {Stage} stage @param {View} view */
function hear(stage, { id, revision, position, moves, piles_dealt }) {
  /** Any other card can be asked about at once. @param {Marks} marks @param {() => Page} page */
  function show(marks, page) {
    stage.takeOver();
    stage.show(position, { ...marks, moves, onPick: ask });
    stage.tell(page);
  }

  const done = () => doneButton(() => stage.leave());

  function invite() {
    const redeal = () => ({
      label: t("tool.redeal"),
      icon: icon("redeal"),
      run: () => ask(null),
      shortcut: "redeal",
    });
    show({}, () => ({
      phase: "pick",
      heading: t("coach.menu.ask"),
      text: t("what-if.pick"),
      focus: "table",
      buttons: [moves.includes("redeal") && redeal(), done()],
    }));
  }

  /** @param {string | null} card none for the redeal */
  async function ask(card) {
    const signal = stage.takeOver();
    const send = () => request("POST", `/tables/${id}/what-if`, { revision, card }, { signal });
    const answer = await stage.ask(send, signal);
    await session.refresh(); // it is helped now, or another tab has played on
    if (signal.aborted) return;
    if (session.view.revision !== revision) stage.leave();
    else if (answer?.judgements.length) tellMove(answer.judgements, 0);
    else if (answer && card) tellStuck(card, answer);
  }

  /** @param {string} card @param {WhatIfView} answer */
  function tellStuck(card, answer) {
    const { stuck, chain } = answer;
    const why = () => (stuck ? inChips(stuck) : "");
    const onEnd = () => tellStuck(card, answer);
    show({ chain, lit: [card, ...markedIn(why())] }, () => ({
      phase: "stuck",
      heading: t("what-if.stuck", { card }, marked),
      text: `${why()} ${t(chain.length ? "what-if.knotted" : "what-if.another")}`,
      buttons: [
        chain.length > 0 && knotButton(() => walkKnot(stage, { position, chain, onEnd })),
        done(),
      ],
    }));
  }

  /** @param {JudgementView[]} judgements of one card's moves @param {number} index */
  function tellMove(judgements, index) {
    const { move, outcome, says, mistake } = judgements[index];
    const heading = () => t(`what-if.${outcome}`, { move: moveInWords(position, move, marked) });
    const again = () => tellMove(judgements, index);
    const other = () => tellMove(judgements, (index + 1) % judgements.length);
    const why =
      mistake &&
      (() => tellWhy(stage, { position, mistake, onBack: again, buttons: () => [done()] }));
    const others = judgements.length - 1;
    show({ pointed: { [mistake ? "mistaken" : "played"]: move } }, () => ({
      phase: outcome,
      heading: heading(),
      text: `${inChips(says)} ${others ? t("what-if.others", { count: others }) : t("what-if.another")}`,
      tone: TONES[outcome],
      buttons: [
        others > 0 && { label: t("what-if.other"), icon: picture("compare"), run: other },
        !mistake && playButton(move),
        { ...done(), primary: !why },
        why ? nextButton(why, t("story.why")) : undefined,
      ],
    }));
  }

  /** @param {string} move @returns {Button | false} */
  function playButton(move) {
    const run = () => {
      stage.leave();
      inPlay((now) => (now.revision === revision ? { action: "move", move } : undefined));
    };
    // The toolbar's Redeal knows what to ask first.
    return move !== "redeal" && { label: t("what-if.play"), icon: picture("lead"), run };
  }

  stage.lay(position, { pilesDealt: piles_dealt });
  invite();
}
