/** The end of a game: first the offer to play on, while there is a way to; then the final result. */

import { icon } from "../../art/icons.js";
import { el, fill, phrases } from "../../browser/dom.js";
import { REPEAT_MS, rest } from "../../browser/presses.js";
import { DECK, homeCount } from "../../cards.js";
import { assess, assessmentOf } from "../../game/assessing.js";
import { dailyChanged } from "../../game/daily.js";
import { isOnDetour } from "../../game/detours.js";
import { borrowedFor } from "../../game/driver.js";
import { hooks } from "../../game/hooks.js";
import { isFirstTry, markOf } from "../../game/kinds.js";
import { duration, percent, say, t } from "../../messages.js";
import * as session from "../../session.js";
import { settings, settingsArrived } from "../../settings.js";
import { actions, button, exitButton, openDialog, PRIMARY } from "../../widgets/dialog.js";
import { outcome, showRefusal } from "../../widgets/forms.js";
import { nameField, nameForm, savedAs } from "./name-form.js";
import { dealsPicture, homePicture, quiet } from "./pictures.js";
import { showProgress } from "./progress.js";
import { shareResult, streakAt } from "./share.js";

/** @import {Reason, View} from "../../types.js" */

const LATE_TAP_MS = 900; // a tap that was meant for the table must not press what opens over it
const GOOD_SCORE = DECK.length / 2; // a lower one is no feat, even if it is the best so far

/** @type {HTMLDialogElement | undefined} */
let card;
/** @type {View | undefined} as the card was last opened */
let seen;

/** @param {View} view */
const canPlayOn = (view) =>
  !view.closed && (view.can_undo || view.status === "playing" || Boolean(view.last_layout));

/** @param {View} view */
const isBest = ({ list, counts, score, first_try_best: best }) =>
  counts && isFirstTry(list) && score >= Math.max(best ?? 0, GOOD_SCORE);

/** Show the card over a table that the player may still be tapping. */
export function interrupt() {
  if (document.querySelector("dialog") || seen === session.view) return;
  showResult();
  if (card) rest(card, LATE_TAP_MS);
}

export function showResult() {
  const { view } = session;
  if (card?.open || !view.ended || borrowedFor || isOnDetour()) return;
  const isOffer = canPlayOn(view);
  const { dialog, update } = isOffer ? offer(view) : result();
  [card, seen] = [dialog, view];
  const stops = [
    settingsArrived.listen(update),
    dailyChanged.listen(update),
    session.viewChanged.listen((now) => {
      const stands = now.id === view.id && now.ended;
      if (stands && canPlayOn(now) === isOffer) return update();
      dialog.close();
      if (!stands) return;
      showResult();
      if (card) rest(card, REPEAT_MS);
    }),
  ];
  dialog.addEventListener("close", () => {
    for (const stop of stops) stop();
  });
}

/** Nothing that the coach knows is shown here, so playing on is still the player's own. @param {View} view */
function offer(view) {
  const refusal = outcome();
  const close = () => session.act({ action: "close" }, (reason) => showRefusal(refusal, reason));
  const text = view.status === "lost" && view.can_undo ? "ending.lost.text" : "ending.playing.text";
  const content = [
    el("p", { class: "story" }, t(text, { count: view.score })),
    hooks.ended.map((line) => line(view)),
    actions(
      view.status === "playing"
        ? exitButton(t("ending.continue"), () => session.act({ action: "continue" }))
        : view.can_undo && exitButton(t("ending.undo"), () => session.act({ action: "undo" })),
      button(t("ending.result"), close, PRIMARY),
    ),
    refusal,
  ];
  const body = el("div", { "data-testid": "ending" }, ...content);
  return { dialog: openDialog(t(`ending.${view.status}`), [body], "ending firm"), update() {} };
}

/** Only the words change when the coach answers, and they have their room from the start. */
function result() {
  const { view } = session;
  const game = session.game();
  const [score, story, picture, facts] = [
    el("div", { class: "score" }),
    el("p", { class: "story", role: "status" }),
    el("div", { class: "picture" }),
    el("p", { class: "facts" }),
  ];
  if (game.has_odds) picture.style.setProperty("--deals", `${game.shuffles + 1}`);
  const saving = hallOfFame(view);
  /** @param {"fresh" | "restart"} how */
  const begin = (how) => () => session.tryToOpen({ how, source: view.id });
  const body = el(
    "div",
    { class: game.has_odds && "with-odds", "data-testid": "result" },
    el("div", {}, score, story, picture, facts),
    el(
      "div",
      {},
      [...hooks.ended, ...hooks.result].map((line) => line(view)),
      saving.element,
      actions(
        exitButton(t("result.review"), () => hooks.review(view.id)),
        exitButton(t("new.fresh"), begin("fresh"), PRIMARY),
      ),
      el(
        "div",
        { class: "quiet" },
        quiet(icon("redeal"), exitButton(t("result.replay"), begin("restart"))),
        quiet(
          icon("share"),
          button(t("result.share"), () => shareResult(session.view)),
        ),
        quiet(icon("cup"), button(t("menu.hall"), saving.press)),
      ),
    ),
  );
  const dialog = openDialog(titleOf(view), [body], "result firm");
  let drawn = "";

  function update() {
    const { view: now } = session;
    if (now.id !== view.id) return;
    const found = assessmentOf(now);
    fill(score, ...scoreOf(now));
    fill(facts, phrases(factsOf(now).join(" · ")));
    saving.update(now);
    const sentence = found ? say(found.says) : plainStory(now);
    if (sentence === drawn) return; // or it would be read out again
    drawn = sentence;
    fill(dialog.children[0], titleOf(now));
    dialog.classList.toggle("success", isSuccess(now));
    fill(story, sentence);
    fill(picture, found ? dealsPicture(found, now.position.redeals) : homePicture(now.position));
  }

  update();
  const closing = view.closed || session.act({ action: "close" });
  Promise.resolve(closing).then((isClosed) => {
    const isLacking = isClosed && game.has_odds && !assessmentOf(view);
    if (isLacking) assess(view, () => dialog.open).then(update);
  });
  return { dialog, update };
}

/** @param {View} view */
const isSuccess = (view) =>
  !view.pasted && (view.status === "won" || assessmentOf(view)?.says.code === "summary.perfect");

/** @param {View} view */
function titleOf(view) {
  if (view.pasted) return t("result.pasted");
  return t(view.status === "won" ? "result.won" : isSuccess(view) ? "result.bravo" : "result.over");
}

/** What can be said without the coach. @param {View} view */
function plainStory({ status, position }) {
  return status === "won" ? t("result.all-home") : t("result.home", { count: homeCount(position) });
}

/** @param {View} view */
function scoreOf(view) {
  const { cards, redeals, merci } = view.points;
  const sum = [
    t("result.cards", { count: cards }),
    redeals && t("result.redeals", { count: view.position.redeals, points: redeals }),
    merci && t("result.merci", { points: merci }),
  ].filter(Boolean);
  const mark = markOf(view);
  return [
    el(
      "p",
      {},
      el("strong", {}, view.score),
      " ",
      el("span", {}, t("result.points", { count: view.score })),
      " ",
      mark && el("span", { class: "mark" }, mark),
      isBest(view) && el("span", { class: "mark gold" }, t("result.best")),
    ),
    sum.length > 1 &&
      el(
        "p",
        { class: "bonus" },
        sum.flatMap((part) => [el("span", { class: "phrase" }, part), " "]),
      ),
  ];
}

/** @param {View} view */
function factsOf(view) {
  const [accuracy, streak] = [assessmentOf(view)?.accuracy ?? null, streakAt(view)];
  return [
    t("result.moves", { count: view.move_count }),
    settings.page.clock !== "off" && view.elapsed_ms >= 1000 && duration(view.elapsed_ms),
    accuracy !== null && t("result.accuracy", { accuracy: percent(accuracy) }),
    streak > 1 && t("daily.run", { count: streak }),
  ].filter(Boolean);
}

/** The form stands open for a good score, and is one press away for any other. @param {View} view */
function hallOfFame(view) {
  const field = nameField();
  const form = nameForm(field, async (name, place) => {
    const refuse = (/** @type {Reason} */ reason) => showRefusal(place, reason);
    return (await session.act({ action: "save", name }, refuse)) ? session.view : undefined;
  });
  const saved = el("p", { class: "saved", role: "status", tabindex: -1 });
  form.hidden = !(view.can_save && (view.status === "won" || isBest(view)));
  return {
    element: el("div", {}, form, saved),
    press() {
      if (!form.hidden || !session.view.can_save) return showProgress(session.view, "hall");
      form.hidden = false;
      field.focus();
    },
    /** @param {View} now */
    update(now) {
      if (!now.saved_name || saved.firstChild) return;
      fill(saved, icon("cup"), el("span", {}, savedAs(now)));
      if (form.contains(document.activeElement)) saved.focus();
      form.hidden = true;
    },
  };
}
