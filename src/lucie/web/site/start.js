/** The first script: a newcomer's keeper takes longest, so it starts before the other modules load. */

import { recall } from "./local-storage.js";
import { keeper, progress } from "./workers.js";

progress.listen((share) =>
  document.querySelector("#starting progress")?.setAttribute("value", `${share}`),
);
// A position that was left takes taps without the keeper, and is drawn sooner if that waits.
if (!recall("last-seen")) keeper.start();
