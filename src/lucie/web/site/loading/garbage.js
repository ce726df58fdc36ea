/** Loading leaves tens of megabytes of garbage, which an idle worker never collects. */

const SETTLED_MS = 300;

/** Asking for much memory makes it look, and memory that is not touched costs nothing. */
export function collectSoon() {
  setTimeout(() => {
    try {
      new ArrayBuffer(2 ** 27);
    } catch {} // a device that has no such room will have collected already
  }, SETTLED_MS);
}
