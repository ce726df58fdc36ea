/** The ways into the help, which is loaded with its words when asked for. */

import { loadGuides } from "../languages.js";
import { onDemand, stylesheet } from "../widgets/on-demand.js";

/** @param {(help: typeof import("./help.js")) => unknown} show */
const withHelp = (show) =>
  onDemand(
    () =>
      Promise.all([
        import("./help.js"),
        loadGuides(),
        stylesheet(new URL("tips.css", import.meta.url)),
      ]),
    ([help]) => show(help),
  );

/** @param {string} game */
export const openHelp = (game) => withHelp((it) => it.showHelp(game));
export const openKeys = () => withHelp((it) => it.showKeys());
