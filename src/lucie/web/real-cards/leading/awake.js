/** Keeping the screen on while both hands are at the cards. Browsers allow it only over HTTPS. */

let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined>} one request at a time, so that no lock is left over */
let held = Promise.resolve(undefined);

function settle() {
  held = held
    .then(async (lock) => {
      if (!wanted) return void (await lock?.release());
      return lock && !lock.released ? lock : navigator.wakeLock?.request("screen");
    })
    .catch(() => undefined); // refused: the page is hidden, or the battery is low
}

/** @param {boolean} on */
export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  settle();
}

// The browser lets go whenever the page is hidden.
document.addEventListener("visibilitychange", () => document.hidden || settle());
