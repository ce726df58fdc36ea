/** Having the site kept for use with no network, and a later release fetched behind it. */

import { backOff } from "./loading/download.js";
import { release } from "./loading/release.js";

const ANSWER_MS = 20_000;
const UPDATE_MS = 3600_000;

let keeping = false;
let updated = Date.now();

/** Plain HTTP has no service workers, and nor have some private windows. */
export const canBeKept = () => Boolean(workers());
export const isKept = () => document.documentElement.dataset.offline === "ready";

function workers() {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {
    return undefined; // where storage is refused
  }
}

/** Until it has been done. A page that was told so asks again if storage has been cleared. */
export async function keepForOffline() {
  const container = workers();
  if (keeping || !container) return;
  keeping = true;
  delete document.documentElement.dataset.offline;
  for (let failures = 1; !(await tryToKeep(container).catch(() => false)); failures++) {
    await backOff(failures);
  }
  document.documentElement.dataset.offline = "ready";
  keeping = false;
}

/** @param {ServiceWorkerContainer} container @returns {Promise<boolean>} */
async function tryToKeep(container) {
  const known = await container.getRegistration(release.home);
  const isOurs = known?.scope === release.home && known.active;
  const registration = isOurs
    ? known
    : await container.register(`${release.home}service-worker.js`, { updateViaCache: "none" });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  if (worker?.state !== "activated") return false;
  if (isOurs) lookForRelease();
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("keep", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    worker.addEventListener("statechange", () => resolve(false)); // a later one has taken over
    setTimeout(resolve, ANSWER_MS, false); // its script may have arrived empty
  });
}

async function lookForRelease() {
  updated = Date.now();
  const registration = await workers()?.getRegistration(release.home);
  await registration?.update().catch(() => {}); // with no network there is none
}

export function installOffline() {
  // For as long as this page is open, its release's files are not dropped.
  navigator.locks
    ?.request(release.cache, { mode: "shared" }, () => new Promise(() => {}))
    .catch(() => {});
  // A home-screen copy may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - updated > UPDATE_MS) lookForRelease();
  });
}
