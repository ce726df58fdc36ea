/** The dialog in which cards are entered. Its two views, taps and text, follow each other. */

import { Refusal, request } from "../../api.js";
import { el, fill } from "../../browser/dom.js";
import { isCommand } from "../../browser/keys.js";
import { isRepeat } from "../../browser/presses.js";
import { t } from "../../messages.js";
import { button, openDialog, PRIMARY } from "../../widgets/dialog.js";
import { change, lay } from "./draft.js";
import { emptyLayout, entered, layoutOf, missing, onward, written } from "./entered.js";
import { makeTapping } from "./tapping.js";
import { makeTyping } from "./typing.js";

/** @import {BoardView, Reason} from "../../types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Plan} from "./entered.js" */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {string} submit
 * @property {() => Plan} plan
 * @property {(redraw: () => void) => (Node | false)[]} above what stands over both views
 * @property {(text: string, reading: BoardView["reading"]) => Promise<unknown>} send rejects with a Refusal
 */

const MOST_NAMED = 8; // more missing cards than this are counted, not named

/** @param {Draft} draft @param {Form} form */
export function openForm(draft, { title, submit, plan, above, send }) {
  const { isRedeal } = plan();
  const sender = button(submit, () => inTurn(finish), PRIMARY);
  const [tapping, typing] = [makeTapping(draft, plan, sender), makeTyping(draft, isRedeal)];
  const view = () => (draft.inText ? typing : tapping);
  const [options, shown] = [el("div", { class: "options" }), el("div", { class: "view" })];
  const switcher = button("", () => inTurn(switchView), { class: "link" });
  const clearer = button(t("entering.clear"), clear, { class: "link" });
  const ways = el("div", { class: "ways" }, clearer, switcher);
  const dialog = openDialog(title, [ways, options, shown], "entering firm");
  let busy = false;

  /** @param {() => Promise<unknown>} work */
  async function inTurn(work) {
    if (busy) return;
    busy = true;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      view().refuse(error.reason);
    } finally {
      busy = false;
    }
  }

  /** @param {Reason} [news] */
  function redraw(news) {
    const focused = [...options.querySelectorAll("select, input")].findIndex((each) =>
      each.matches(":focus"),
    );
    fill(options, above(redraw));
    /** @type {NodeListOf<HTMLElement>} */ (options.querySelectorAll("select, input"))[
      focused
    ]?.focus();
    draft.layout = onward(plan(), draft.layout); // another game has other places
    dialog.classList.toggle("alternating", plan().game.builds_on === "other-colour");
    switcher.textContent = t(draft.inText ? "entering.taps" : "entering.text");
    view().tools.append(sender);
    fill(shown, view().element);
    view().show(news);
  }

  function clear() {
    lay(draft, emptyLayout());
    change(draft, { text: null, reading: "" });
    redraw();
  }

  async function switchView() {
    // The button changes its meaning under a double tap.
    if (isRepeat() && switcher.matches(":not(:focus-visible)")) return;
    const news = draft.inText && draft.text !== null ? await follow(draft.text) : undefined;
    change(draft, { inText: !draft.inText });
    redraw(news);
    view().focus();
  }

  /** Lay out what the text says. @param {string} board @returns {Promise<Reason | undefined>} */
  async function follow(board) {
    const asked = isRedeal ? "across" : draft.reading || null;
    const read = await request("POST", "/boards", { game: plan().game.id, board, reading: asked });
    if (draft.text !== board) return follow(draft.text ?? "");
    const layout = layoutOf(plan(), read.piles, read.cells);
    if (written(layout) !== written(draft.layout)) lay(draft, layout, board);
    change(draft, { redeals: read.redeals ?? draft.redeals, merci: read.merci ?? draft.merci });
    return read.reading && !asked ? { code: `entering.read-${read.reading}` } : undefined;
  }

  async function finish() {
    const { layout, inText, text, reading } = draft;
    const gaps = missing(plan(), layout);
    if (!inText && !entered(layout).length) return tapping.refuse({ code: "entering.empty" });
    if (!inText && gaps.length) {
      const code = gaps.length > MOST_NAMED ? "entering.many-missing" : "entering.missing";
      return tapping.refuse({ code, details: { cards: gaps, count: gaps.length } });
    }
    await (inText && text !== null ? send(text, reading || null) : send(written(layout), null));
    dialog.close();
  }

  dialog.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (draft.inText || isCommand(event) || target.matches("select")) return;
    if (tapping.typed(event) !== false) event.preventDefault();
  });
  dialog.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (draft.inText || !text) return;
    event.preventDefault();
    change(draft, { text, inText: true, reading: "" });
    redraw();
    inTurn(switchView);
  });
  redraw();
  view().focus();
}
