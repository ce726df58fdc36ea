/** Runs `site/keeper.py`, and reads and writes IndexedDB for it. */

import { database, passingDatabase } from "./database.js";
import { startPython } from "./interpreter.js";
import { serve } from "./serving.js";

const FAILED = { status: 500, body: JSON.stringify({ error: { code: "site.failed" } }) };

serve(async ({ release, storageName, expectsGames }) => {
  const lasting = database(storageName);
  const [{ pyodide, module }, trial] = await Promise.all([
    startPython(release, { onProgress: (progress) => postMessage({ progress }) }),
    lasting({ read: { keys: [] } }),
  ]);
  try {
    postMessage({ module });
  } catch {} // the coach then compiles its own
  // Where games were stored, they may be there again at the next try. An empty table would hide them.
  const isPassing = "fault" in trial && trial.fault === "site.refused" && !expectsGames;
  const meet = isPassing ? passingDatabase() : lasting;
  const keeper = pyodide.pyimport("lucie.site.keeper").Keeper(expectsGames);
  return async ({ message, file }) => {
    try {
      let need = JSON.parse(keeper.begin(message, file));
      while (!need.done) need = JSON.parse(keeper.go_on(JSON.stringify(await meet(need))));
      return isPassing ? { ...need.done, news: "site.passing" } : need.done;
    } catch (error) {
      if (!(error instanceof pyodide.ffi.PythonError)) throw error;
      console.error(error);
      return FAILED;
    }
  };
});
