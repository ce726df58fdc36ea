/**
 * The game in play. One request is in flight at a time; later wishes wait their turn, and each is
 * read against the position that it then finds.
 */

import { get, Refusal, request, untilAnswered } from "./api.js";
import { signal } from "./browser/signals.js";
import * as clock from "./clock.js";
import { home } from "./host.js";

/** @import {Signal} from "./browser/signals.js" */
/** @import {Action, Cause, Game, Opening, Reason, View} from "./types.js" */

const GONE = ["table.missing", "table.damaged", "player.gone"];

/** @type {Record<string, Game>} */
export const games = {};
/** @type {View} set before any listener hears of it */
export let view;
export let online = true;

/** @type {Signal<[view: View, before: View | undefined, action: Cause | undefined]>} */
export const viewChanged = signal();
/** @type {Signal<[action: Action]>} told just before an action is sent */
export const acting = signal();
/** @type {Signal<[reason: Reason, action?: Action]>} */
export const refused = signal();
/** @type {Signal<[trouble: Reason | null]>} */
export const connection = signal();

/** @type {{work: () => Promise<void> | undefined, drop: () => void}[]} */
const waiting = [];
let busy = false;

export const game = () => games[view.game];
export const isBusy = () => busy;

/** Listen to `viewChanged`, and hear at once of the game on the table. @param {Parameters<typeof viewChanged.listen>[0]} listener */
export function follow(listener) {
  viewChanged.listen(listener);
  listener(view, undefined, undefined);
}

/** @param {Game[]} catalog */
export function knowGames(catalog) {
  for (const entry of catalog) games[entry.id] = entry;
}

/**
 * The game of an id. One with house rules is in `games` only once it has been asked for.
 * @param {string} id
 * @returns {Promise<Game>} rejects with a Refusal
 */
export async function gameOf(id) {
  const found = games[id] ?? (await get(`/games/${encodeURIComponent(id)}`));
  games[found.id] ??= found;
  return games[found.id];
}

/** The games of the catalog, which have no house rules. */
export const namedGames = () => Object.values(games).filter((each) => each.id === each.named);

/**
 * Show a game as it was last seen. It can be played at once: an action carries its revision, so one
 * on a game that has moved on is refused.
 * @param {View} seen
 */
export const showAgain = (seen) => accept(seen, { action: "show-again" });

/** Catch up after `showAgain`, without making taps wait. @param {Opening} how */
export async function confirmShown(how) {
  const shown = view;
  const current = await insist(() => request("POST", "/tables", how));
  const catchUp = () => void (view === shown && !isSame(current) && accept(current));
  await enqueue(catchUp, () => {});
}

/** @param {View} latest */
const isSame = (latest) =>
  /** @type {const} */ ([
    "id",
    "revision",
    "closed",
    "list",
    "first_try_best",
    "kept",
    "replaced",
  ]).every((key) => latest[key] === view[key]);

/**
 * Do something at the table once earlier wishes are answered; at once if there are none.
 * @param {Action | ((view: View) => Action | undefined)} wish
 * @param {(reason: Reason) => void} [onRefusal] in place of the usual notice
 * @returns {Promise<boolean>} whether an action was sent and accepted
 */
export function act(wish, onRefusal) {
  return new Promise((resolve) => {
    const work = () => {
      const action = typeof wish === "function" ? wish(view) : wish;
      if (action) return send(action, onRefusal).then(resolve);
      resolve(false);
    };
    enqueue(work, () => resolve(false));
  });
}

/**
 * Put another game on the table.
 * @param {Opening} how the body of POST /tables
 * @param {AbortSignal} [signal] gives up a deal that is still being looked for
 * @param {boolean} [isFromAddress] the address names it, and so stays
 * @returns {Promise<void>} rejects with a Refusal
 */
export function open(how, signal, isFromAddress = false) {
  // Not randomUUID, which a page served over plain HTTP to a phone does not have.
  const token = [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(16)).join("");
  const work = async () => {
    await saveTime();
    const ask = () => request("POST", "/tables", { ...how, token, undoable: true }, { signal });
    const next = await insist(ask, how).catch(async (error) => {
      if (!signal?.aborted) throw error;
      // The deal may have been opened just as it was given up.
      const current = await insist(() => request("POST", "/tables", { how: "resume" }));
      return current.how === how.how && current.id !== view.id ? current : undefined;
    });
    if (!next) return;
    if (view && !isFromAddress) forgetAddress();
    accept(next, { action: "open" });
  };
  return new Promise((resolve, reject) => enqueue(() => work().then(resolve, reject), resolve));
}

/** A reload must not bring back the deal of a link that was left. */
export const forgetAddress = () => history.replaceState(null, "", home);

/** Like `open`, but a refusal becomes a notice. @param {Opening} how */
export const tryToOpen = (how) => open(how).catch(report);

/** Remove a pasted record or a typed table, and go on without it. @param {string} id */
export async function remove(id) {
  await request("DELETE", `/tables/${id}`);
  await (id === view.id ? open({ how: "resume", game: view.game }) : refresh());
}

/** Show a refusal; anything else is a fault and is thrown on. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Refusal)) throw error;
  refused.tell(error.reason);
}

/** Catch up with what another tab, or the coach, did to this table. */
export function refresh() {
  const work = async () => {
    const latest = await insist(() => get(`/tables/${view.id}`));
    if (!isSame(latest)) accept(latest);
  };
  return new Promise((resolve) => {
    const done = () => resolve(undefined);
    enqueue(() => work().catch(report).then(done), done);
  });
}

/** @param {() => Promise<void> | undefined} work @param {() => void} drop */
async function enqueue(work, drop) {
  waiting.push({ work, drop });
  if (busy) return;
  busy = true;
  try {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const pending = next.work();
      if (pending) await pending;
    }
  } finally {
    busy = false;
  }
}

/** @param {Action} action @param {(reason: Reason) => void} [onRefusal] */
async function send(action, onRefusal) {
  const { id, revision } = view;
  const body = { ...action, revision, elapsed_ms: clock.take() };
  acting.tell(action);
  let sent = 0;
  const ask = () => {
    sent++;
    return request("POST", `/tables/${id}/actions`, body);
  };
  try {
    accept(await insist(ask), action);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { table } = error;
    // An action whose first answer was lost has been carried out after all: here, or on a copy.
    const oneAhead = table && (table.revision === revision + 1 || table.id !== id);
    if (oneAhead && (action.move ? table.last_move === action.move : sent > 1)) {
      accept(table, action);
      return true;
    }
    clock.giveBack(body.elapsed_ms);
    if (table) {
      // Waiting taps were aimed at a position that is gone.
      for (const wish of waiting.splice(0)) wish.drop();
      accept(table);
    } else if (GONE.includes(error.reason.code)) {
      tryToOpen({ how: "resume" });
    }
    if (onRefusal) onRefusal(error.reason);
    else refused.tell(error.reason, action);
    return false;
  }
}

/**
 * Ask until the server answers. Resending is safe: revisions and tokens make a repeat do nothing.
 * @param {() => Promise<View>} ask
 * @param {Opening} [how] a search for a winnable deal is not worth waiting on
 * @returns {Promise<View>}
 */
function insist(ask, how) {
  const mayPass = how?.how === "winnable" ? () => false : undefined;
  const withItsGame = async () => {
    const answer = await ask();
    await gameOf(answer.game);
    return answer;
  };
  return untilAnswered(withItsGame, setTrouble, mayPass).finally(() => setTrouble(null));
}

/** @param {Reason | null} trouble */
function setTrouble(trouble) {
  if (online && !trouble) return;
  online = !trouble;
  connection.tell(trouble);
}

/** @param {View} next @param {Cause} [action] */
function accept(next, action) {
  const before = view;
  view = next;
  clock.follow(next, before?.id === next.id);
  viewChanged.tell(next, before, action);
}

/** Time between moves would otherwise be lost when the player leaves. */
async function saveTime() {
  const elapsed_ms = clock.take();
  if (!elapsed_ms) return;
  const body = /** @type {const} */ ({ action: "time", revision: view.revision, elapsed_ms });
  await request("POST", `/tables/${view.id}/actions`, body, { keepalive: true }).catch(() =>
    clock.giveBack(elapsed_ms),
  );
}

document.addEventListener("visibilitychange", () => {
  if (!view) return;
  if (document.hidden) saveTime();
  else refresh();
});
