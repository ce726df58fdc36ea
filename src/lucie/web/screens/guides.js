/** The ways into the help, which is loaded with its words when asked for. */

import { loadGuides } from "../languages.js";
import { styled } from "../widgets/on-demand.js";

/** @param {(help: typeof import("./help.js")) => unknown} show */
const withHelp = (show) =>
  styled(new URL("tips.css", import.meta.url))(
    () => Promise.all([import("./help.js"), loadGuides()]),
    ([help]) => show(help),
  );

/** @param {string} game */
export const openHelp = (game) => withHelp((it) => it.showHelp(game));
export const openKeys = () => withHelp((it) => it.showKeys());
