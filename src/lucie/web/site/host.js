/** The site's `host.js`: the keeper answers as a server would, and puts questions to the coach. */

import { Failure } from "./loading/download.js";
import { fetchTheRest } from "./loading/later.js";
import { release } from "./loading/release.js";
import { note, recall } from "./local-storage.js";
import { coach, keeper, news } from "./workers.js";

/** @import {LastSeen} from "../types.js" */

export const { home } = release;
export const exportLink = home;
/** A slow download is no reason to ask twice, and a worker's death is noticed. */
export const patienceMs = undefined;

const MOST_LOANS = 3; // so that the coach has the next at hand

const noted = recall("last-seen");
const isOfHere = noted?.release === release.name && [noted.hash, ""].includes(location.hash);
/** @type {LastSeen | undefined} */
export const lastSeen = isOfHere ? noted : undefined;

/** @param {string} game @param {string} number */
export const linkTo = (game, number) => `${home}#play/${game}/${number}`;

let isErased = false;

/** @param {LastSeen} seen */
export function noteLastSeen(seen) {
  if (!isErased) note("last-seen", { ...seen, release: release.name, hash: location.hash });
}

/** @type {typeof import("../host.js").send} */
export async function send(method, path, body, { signal, onProgress }) {
  const { pathname, searchParams } = new URL(path, "https://lucie.invalid");
  const file = body instanceof Blob ? await body.arrayBuffer() : undefined;
  const fields = { ...Object.fromEntries(searchParams), ...(file ? {} : Object(body)) };
  const ticket = Math.random();
  try {
    signal?.throwIfAborted();
    if (pathname === "/health") await fetchTheRest(); // it is asked before a screen is loaded
    let reply = await tell({ ticket, method, path: decodeURIComponent(pathname), fields }, file);
    if ("progress" in reply) reply = await carryOn(ticket, reply, onProgress);
    if (reply.question) reply = await consult(ticket, reply.question, signal);
    if (reply.status === 200 && `${method} ${path}` === "DELETE /player") {
      isErased = true;
      note("last-seen", null);
      note("unexported", null);
    }
    return response(reply.status, reply.body);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // The page has given way to a sentence, and nothing is to be tried again.
    if (document.documentElement.matches(".unsupported")) return new Promise(() => {});
    return response(503, JSON.stringify({ error: { code: error.message } }));
  }
}

/** @param {object} message @param {ArrayBuffer} [file] */
async function tell(message, file) {
  const reply = await keeper.call({ message: JSON.stringify(message), file });
  if (reply.news) news.tell(reply.news);
  return reply;
}

/**
 * An import goes on a slice at a time. The keeper lends games to the coach, but never waits for it.
 * @param {number} ticket @param {any} reply @param {(share: number) => void} [onProgress]
 */
async function carryOn(ticket, reply, onProgress) {
  /** @type {string[]} */
  const replayed = [];
  let room = MOST_LOANS;
  /** @param {string | null} answer */
  const takeBack = (answer) => answer && replayed.push(answer) && room++;
  while ("progress" in reply) {
    onProgress?.(reply.progress);
    room -= reply.loans.length;
    for (const loan of reply.loans) coach.call({ loan }).then(takeBack, () => {});
    reply = await tell({ ticket, go_on: { replayed: replayed.splice(0), room } });
  }
  return reply;
}

/**
 * A worker that is busy takes no message. So it is given an address, and stops once that is dead.
 * @param {number} ticket @param {object} question @param {AbortSignal | null} [signal]
 */
async function consult(ticket, question, signal) {
  const wanted = URL.createObjectURL(new Blob());
  const giveUp = () => URL.revokeObjectURL(wanted);
  signal?.addEventListener("abort", giveUp);
  try {
    signal?.throwIfAborted();
    const answer = await coach.call({ question: JSON.stringify(question), wanted });
    signal?.throwIfAborted();
    return answer ? await tell({ ticket, answer: JSON.parse(answer) }) : FAILED;
  } finally {
    giveUp();
    tell({ ticket }).catch(() => {}); // so that the keeper forgets it
  }
}

const FAILED = { status: 503, body: JSON.stringify({ error: { code: "coach.failed" } }) };

/** @param {number} status @param {string} text */
const response = (status, text) =>
  new Response(text, { status, headers: { "Content-Type": "application/json" } });
