/** Runs `site/coach.py`. */

import { startPythonWithKernels } from "./kernels.js";
import { serve } from "./serving.js";

const LOOK_MS = 50;
const SWOLLEN_BYTES = 80 * 2 ** 20; // after a long search

serve(async ({ release, module }) => {
  const { pyodide, exports } = await startPythonWithKernels(release, module);
  const coach = pyodide.pyimport("lucie.site.coach");
  return ({ question, wanted, loan }) => {
    try {
      if (loan) return coach.replay(loan);
      return isAlive(wanted) ? coach.answer(question, stopper(wanted)) : null;
    } catch (error) {
      if (!(error instanceof pyodide.ffi.PythonError)) throw error;
      console.error(error);
      return null;
    } finally {
      if (exports.memory.buffer.byteLength > SWOLLEN_BYTES) postMessage({ isSwollen: true });
    }
  };
});

/** @param {string} wanted an address that lives for as long as the page waits */
function stopper(wanted) {
  let [stopped, looked] = [false, performance.now()];
  return () => {
    if (stopped || performance.now() - looked < LOOK_MS) return stopped;
    stopped = !isAlive(wanted);
    looked = performance.now();
    return stopped;
  };
}

/** @param {string} address */
function isAlive(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
