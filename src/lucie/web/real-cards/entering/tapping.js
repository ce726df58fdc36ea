/** Entering by taps: what a press on the pad, on the table or on a tool does to the draft. */

import { el, fill } from "../../browser/dom.js";
import { typedKey } from "../../browser/keys.js";
import { cardName, say, t } from "../../messages.js";
import { button } from "../../widgets/dialog.js";
import { lay, undo } from "./draft.js";
import * as layouts from "./entered.js";
import { makePad } from "./pad.js";
import { makePiles, placeName } from "./piles.js";
import { summary } from "./summary.js";

/** @import {Reason} from "../../types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Layout, Plan} from "./entered.js" */
/** @import {Key} from "./pad.js" */

/** @param {Draft} draft @param {() => Plan} plan @param {HTMLElement} submit stands among the tools */
export function makeTapping(draft, plan, submit) {
  let picked = ""; // the entered card that is to be changed
  let inserting = false;
  const [pad, piles] = [makePad(press), makePiles(pick, goTo)];
  const words = el("div", { class: "words" });
  const spoken = el("div", { class: "unseen", role: "status" });
  const tools = {
    undo: button(t("pad.undo"), takeBack),
    longer: button(t("pad.longer"), () => move(layouts.longer(plan(), draft.layout))),
    next: button(t("pad.next"), nextPile),
    insert: button(t("pad.insert"), startInserting),
    remove: button(t("pad.remove"), removePicked),
  };
  const row = el("div", { class: "tools" }, Object.values(tools), submit);
  const element = el("div", { class: "tapping" }, piles.element, words, pad.element, row, spoken);

  /** @param {string} card */
  function canPress(card) {
    const { layout } = draft;
    const out = layouts.entered(layout);
    const replacing = picked && !inserting;
    if (out.includes(card)) return Boolean(replacing);
    const aces = out.filter((each) => each[0] === "A" && !(replacing && each === picked));
    if (!plan().cards.includes(card) || (card[0] === "A" && aces.length >= plan().aces))
      return false;
    const place = picked ? layouts.placeWith(layout, picked) : layout.at;
    return Boolean(replacing) || layouts.hasRoom(plan(), layout, place);
  }

  /** @param {Reason} [reason] shown in place of the summary @param {boolean} [isFault] */
  function show(reason, isFault = false) {
    const { layout } = draft;
    const [out, gaps] = [layouts.entered(layout), layouts.missing(plan(), layout)];
    /** @param {string} card @returns {Key["state"]} */
    const stateOf = (card) => {
      if (out.includes(card)) return "used";
      return gaps.includes(card) ? "missing" : "home";
    };
    const focused = document.activeElement;
    pad.show(plan().cards, (card) => ({ state: stateOf(card), enabled: canPress(card) }));
    piles.show(plan(), layout, picked);
    const prompt = {
      code: inserting ? "pad.inserting" : "pad.changing",
      details: { card: picked },
    };
    const said = reason ?? (picked ? prompt : undefined);
    fill(words, said ? el("p", { class: isFault && "error" }, say(said)) : summary(plan(), layout));
    if (said) speak(say(said, cardName));
    const hasRoom = !picked || layouts.hasRoom(plan(), layout, layouts.placeWith(layout, picked));
    const canGrow = plan().limit > Math.min(...plan().sizes);
    tools.longer.hidden = tools.next.hidden = Boolean(picked);
    tools.insert.hidden = tools.remove.hidden = !picked;
    tools.undo.setAttribute("aria-disabled", `${!draft.past.length && !picked}`);
    tools.longer.setAttribute("aria-disabled", `${!canGrow}`);
    tools.longer.setAttribute("aria-pressed", `${layout.held}`);
    tools.insert.setAttribute("aria-disabled", `${!hasRoom}`);
    tools.insert.setAttribute("aria-pressed", `${inserting}`);
    if (focused instanceof HTMLElement && focused.hidden) pad.focus();
  }

  /** A new node each time, or the same sentence twice would be read once. @param {string} sentence */
  function speak(sentence) {
    fill(spoken, el("p", {}, sentence));
  }

  /** @param {Layout} layout @param {string} [news] */
  function move(layout, news = "") {
    const before = draft.layout;
    lay(draft, layout);
    letGo();
    const isElsewhere = !news || layout.at !== before.at;
    const isFull = !layouts.unentered(plan(), layout).length;
    const next = isFull ? t("pad.said.all") : t("pad.said.next", { place: placeName(layout.at) });
    speak(isElsewhere || isFull ? `${news} ${next}`.trim() : news);
  }

  /** @param {Reason} [reason] */
  function letGo(reason) {
    [picked, inserting] = ["", false];
    show(reason);
  }

  /** @param {string} card */
  function press(card) {
    const { layout } = draft;
    if (!canPress(card)) return speak(t("pad.said.refused", { card }, cardName));
    if (card === picked) return letGo();
    const changed = picked
      ? inserting
        ? layouts.insert(plan(), layout, card, picked)
        : layouts.replace(layout, picked, card)
      : layouts.add(plan(), layout, card);
    const place = placeName(layouts.placeWith(changed, card));
    move(changed, t("pad.said.entered", { card, place }, cardName));
  }

  /** @param {string} card */
  function pick(card) {
    [picked, inserting] = [card === picked ? "" : card, false];
    show();
  }

  /** @param {number} place */
  function goTo(place) {
    move(layouts.goTo(plan(), draft.layout, place));
  }

  function nextPile() {
    move(layouts.nextPlace(plan(), draft.layout));
  }

  function startInserting() {
    inserting = !inserting && tools.insert.getAttribute("aria-disabled") === "false";
    show();
  }

  function removePicked() {
    const news = t("pad.said.removed", { cards: [picked] }, cardName);
    move(layouts.remove(plan(), draft.layout, picked), news);
  }

  function takeBack() {
    if (picked) return letGo();
    const before = layouts.entered(draft.layout);
    undo(draft);
    const cards = before.filter((card) => !layouts.entered(draft.layout).includes(card));
    move(draft.layout, cards.length ? t("pad.said.removed", { cards }, cardName) : "");
  }

  /** @param {KeyboardEvent} event @returns {unknown} false if the key is not ours */
  function typed(event) {
    const key = typedKey(event);
    if (key === "escape") return Boolean(picked) && letGo();
    if (key === "backspace" || key === "delete") return picked ? removePicked() : takeBack();
    if (event.repeat || key.length > 1) return false;
    if (key === "/") return nextPile();
    if (key === "+") return move(layouts.longer(plan(), draft.layout));
    return pad.spell(key);
  }

  /** @param {Reason} reason its line is that of a text which the player has not seen */
  function refuse({ details, ...reason }) {
    [picked, inserting] = ["", false];
    show({ ...reason, details: { ...details, line: undefined } }, true);
  }

  return { element, show: letGo, refuse, typed, focus: pad.focus, tools: row };
}
