/** The tempting build that a hint warns of, made on the stage to show its knot. */

import { request } from "../../api.js";
import { moveInWords } from "../../game/speech.js";
import { t } from "../../messages.js";
import * as session from "../../session.js";
import { marked } from "../../widgets/chips.js";
import { doneButton, knotButton } from "../trials/controls.js";
import { walkKnot } from "../trials/knot.js";
import { openStage } from "../trials/stage.js";

/** @import {TrapView} from "../../types.js" */

/** @param {TrapView} trap @param {() => unknown} onReturn the game is back on the table, as it was */
export async function showTrap({ move, chain }, onReturn) {
  const { id, revision, game, position: before, piles_dealt } = session.view;
  const { position, step } = await request("POST", "/trials/play", {
    game,
    position: before,
    move,
  });
  const isSame = () => session.view.id === id && session.view.revision === revision;
  if (!isSame()) return;
  const onLeave = () => isSame() && onReturn();
  const stage = await openStage({ game: session.game(), label: () => t("tool.coach"), onLeave });
  const cards = [...new Set(chain.map(({ card }) => card))];

  function tell() {
    stage.mark({ chain });
    stage.tell(() => ({
      phase: "trap",
      heading: t("trap.heading", { move: moveInWords(before, move, marked) }),
      text: t("trap.knot", { cards }, marked),
      tone: "bad",
      focus: "button",
      buttons: [
        knotButton(() => walkKnot(stage, { position, chain, onEnd: tell })),
        doneButton(() => stage.leave()),
      ],
    }));
  }

  stage.lay(before, { pilesDealt: piles_dealt });
  stage.show(position, { step });
  tell();
}
