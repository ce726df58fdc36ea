/** Help that needs no search and is no assistance: neighbours, knots, and the notice of circles. */

import { request } from "../api.js";
import { byId, el, setText } from "../browser/dom.js";
import { signal } from "../browser/signals.js";
import { cardsAt, DECK, readMove } from "../cards.js";
import { borrowedFor, table } from "../game/driver.js";
import { moveInWords } from "../game/speech.js";
import { cardName, listed, t } from "../messages.js";
import * as session from "../session.js";
import { changeSettings, settings, settingsArrived } from "../settings.js";
import { hidePanel, showPanel } from "../widgets/strip.js";

/** @import {Signal} from "../browser/signals.js" */
/** @import {AidsView, Cause, Reason, View} from "../types.js" */

const PAUSE_MS = 150; // quick play asks nothing between its moves
const WARMING_MS = 1000;

/** @type {Reason | null} proof that no further card can go home */
export let deadEnd = null;
/** @type {Signal<[]>} */
export const deadEndChanged = signal();

const spoken = el("p", { class: "unseen" });
/** @type {AidsView | undefined} */
let aids;
let asking = new AbortController();
let timer = 0;

export const aidsAreOn = () => settings.page.aids === true;

export function toggleAids() {
  changeSettings({ page: { aids: !aidsAreOn() } }).catch(session.report);
  if (aidsAreOn()) showKey();
  else hidePanel("key");
  mark();
  askSoon(0);
}

/** What may yet undo a knot. */
function knotInWords() {
  const { redeals, merci } = table.position;
  if (redeals || table.scene.game.ordered_redeal) return t("aids.knot-until-redeal");
  return t(merci ? "aids.knot-until-merci" : "aids.knot-for-good");
}

export function showKey() {
  const words = { knotted: knotInWords(), wanted: t("aids.wanted"), free: t("aids.free") };
  const entries = Object.entries(words)
    .slice(table.scene.game.has_runs ? 1 : 0)
    .map(([kind, text]) => el("li", {}, el("span", { class: `sample ${kind}` }), text));
  showPanel("key", [el("ul", {}, entries)], () => hidePanel("key"));
}

/** @param {string | undefined} card */
function lightNeighbours(card) {
  const at = DECK.indexOf(card ?? "");
  const near = card ? [DECK[at - 1], DECK[at + 1]].filter((other) => other?.[1] === card[1]) : [];
  table.board.mark("neighbour", near);
}

function mark() {
  const shown = aidsAreOn() && !borrowedFor ? aids : undefined;
  const { knots = [], wanted = [], free_builds: builds = [] } = shown ?? {};
  table.board.mark("knotted", knots.flat());
  table.board.mark("wanted", wanted);
  table.board.mark(
    "free",
    builds.map((move) => readMove(move).card ?? ""),
  );
  const { position } = table;
  const sentences = [
    ...knots.map((cards) => t("aids.said-knot", { cards }, cardName)),
    wanted.length && t("aids.said-wanted", { cards: wanted }, cardName),
    builds.length &&
      t("aids.said-free", {
        moves: listed(builds.map((move) => moveInWords(position, move, cardName))),
      }),
  ];
  setText(spoken, sentences.filter(Boolean).join(" "));
}

/** @param {Reason | null} notice */
function setDeadEnd(notice) {
  if (notice?.code === deadEnd?.code) return;
  deadEnd = notice;
  deadEndChanged.tell();
}

/** @param {number} wait */
function askSoon(wait) {
  clearTimeout(timer);
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  timer = setTimeout(async () => {
    const path = /** @type {const} */ (`/tables/${session.view.id}/aids`);
    // Nobody asked for these, so a failure is passed over; the next move asks again.
    const answer = await request("GET", path, undefined, { signal }).catch(() => undefined);
    if (signal.aborted || answer?.revision !== session.view.revision) return;
    aids = answer;
    mark();
    setDeadEnd(answer.notice);
  }, wait);
}

/** @param {View} view @param {View | undefined} before @param {Cause | undefined} action */
function follow(view, before, action) {
  const same = view.id === before?.id;
  if (same && view.revision === before.revision) return;
  // What was proved stays true after a move; and within a deal, so does a knot.
  const onward = same && action?.action === "move";
  if (!onward) setDeadEnd(null);
  const keeps = onward && view.last_move?.includes("-");
  aids = keeps && aids ? { ...aids, free_builds: [] } : undefined;
  hidePanel("key");
  lightNeighbours(undefined); // the card that was pointed at may have left
  mark();
  if (aidsAreOn()) askSoon(0);
  else if (!session.game().shuffles) askSoon(PAUSE_MS);
  // Asking sets the solver warming, so that the first hint comes at once.
  else if (view.game !== before?.game) askSoon(WARMING_MS);
}

export function installAids() {
  byId("main").append(spoken);
  session.follow(follow);
  table.shown.listen(mark);
  settingsArrived.listen(() => (aidsAreOn() ? askSoon(0) : mark()));
  table.pointing.listen(lightNeighbours);
  table.board.element.addEventListener("focusout", () => lightNeighbours(undefined));
  table.board.element.addEventListener("keyup", () => {
    const seat = table.board.seatHolding(document.activeElement);
    const named = table.board.element.querySelector(".aimed")?.getAttribute("data-card");
    lightNeighbours(named ?? (seat && cardsAt(table.position, seat).at(-1)));
  });
}
