/** Requests to the host that keeps the games. */

import * as host from "./host.js";

/** @import {Reason, Routes, View} from "./types.js" */

/**
 * Whether a call is of this route, in which `{name}` stands for one part of the path.
 * @template Call, Route
 * @typedef {Route extends `${infer Head}{${string}}${infer Tail}`
 *   ? Call extends `${Head}${infer Name}${Tail}` ? Name extends `${string}/${string}` ? false : true : false
 *   : Call extends Route ? true : false} Fits
 */
/**
 * The body and the view of a call such as "GET /hall/lucie?list=daily".
 * @template Call
 * @typedef {Call extends `${infer Bare}?${string}` ? RouteOf<Bare>
 *   : {[Route in keyof Routes]: Fits<Call, Route> extends true ? Routes[Route] : never}[keyof Routes]} RouteOf
 */
/**
 * A path of no route is an error.
 * @template {string} Method, Path
 * @typedef {[RouteOf<`${Method} ${Path & string}`>] extends [never] ? never : Path} Routed
 */

const KNOCK_MS = 1000;
const RETRY_MS = [150, 400, 1000, 2000];

/** A request that was refused, or (status 0) never answered. */
export class Refusal extends Error {
  /** @param {number} status @param {Reason} reason @param {View} [table] sent with a stale request */
  constructor(status, reason, table) {
    super(reason.code);
    this.status = status;
    this.reason = reason;
    this.table = table;
  }

  /** Whether the same request may yet succeed. */
  get passing() {
    return this.status === 0 || this.status >= 502;
  }
}

export const unanswered = () => new Refusal(0, { code: "page.offline" });

/**
 * @template Value
 * @param {() => Promise<Response>} send
 * @param {(response: Response) => Promise<Value>} read the answer, unless it is a refusal
 * @param {AbortSignal | null} [signal]
 * @returns {Promise<Value>}
 */
export async function ask(send, read, signal) {
  let response;
  let failure;
  try {
    response = await send();
    if (response.ok) return await read(response);
    failure = await jsonIn(response);
  } catch (error) {
    // Given up by whoever asked, which a time limit is not.
    if (signal?.reason?.name === "AbortError") throw error;
    throw unanswered();
  }
  const code = response.status >= 502 ? "page.offline" : "page.failed";
  throw new Refusal(response.status, failure?.error ?? { code }, failure?.table);
}

/** @param {Response} response */
async function jsonIn(response) {
  const isJson = response.headers.get("Content-Type")?.includes("json");
  return isJson && response.status !== 204 ? response.json() : null;
}

/**
 * @template {string} Method
 * @template {string} Path
 * @param {Method} method
 * @param {Routed<Method, Path>} path under /api/v1
 * @param {RouteOf<`${Method} ${Path}`>["body"]} [body] sent as JSON, unless it is a file
 * @param {host.Options} [options]
 * @returns {Promise<RouteOf<`${Method} ${Path}`>["view"]>}
 */
export function request(method, path, body, options = {}) {
  const { patienceMs } = host;
  const isLimited = patienceMs && !(body instanceof Blob);
  const signal = options.signal ?? (isLimited ? AbortSignal.timeout(patienceMs) : null);
  return ask(() => host.send(method, path, body, { ...options, signal }), jsonIn, signal);
}

/** @template {string} Path @param {Routed<"GET", Path>} path */
export const get = (path) => request("GET", path);

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Ask until the server answers. Only for what is safe to send twice.
 * @template Value
 * @param {() => Promise<Value>} work
 * @param {(reason: Reason) => unknown} onWait from the second failure on, since one is no news
 * @param {(refusal: Refusal) => boolean} [mayPass]
 * @returns {Promise<Value>}
 */
export async function untilAnswered(work, onWait, mayPass = (refusal) => refusal.passing) {
  for (let failures = 0; ; failures++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Refusal && mayPass(error))) throw error;
      if (failures) onWait(error.reason);
      await pause(RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
    }
  }
}

/** Wait for a server that has not answered, while somebody cares. @param {() => boolean} wanted @returns {Promise<boolean>} whether it is back */
export async function serverIsBack(wanted) {
  while (wanted()) {
    await pause(KNOCK_MS);
    if (await get("/health").catch(() => false)) return wanted();
  }
  return false;
}
