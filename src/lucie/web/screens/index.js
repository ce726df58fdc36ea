/** The ways into the screens that are loaded, with their styles, only when they are asked for. */

import { onDemand, styled } from "../widgets/on-demand.js";

/** @import {View} from "../types.js" */

const choosing = styled(new URL("choosing.css", import.meta.url));
const results = styled(new URL("results/results.css", import.meta.url));

export const openPicker = () =>
  choosing(
    () => import("./picker.js"),
    (it) => document.querySelector("dialog") ?? it.showPicker(), // it may have been pressed twice
  );

export const openData = () =>
  onDemand(
    () => import("./data.js"),
    (it) => it.showData(),
  );

/** @param {Promise<unknown>} [shown] the game ended just now, and this is when the card may come */
export const openResult = (shown) =>
  results(
    () => import("./results/card.js"),
    (it) => (shown ? shown.then(it.interrupt) : it.showResult()),
  );

/** @param {View} view */
export const openProgress = (view) =>
  results(
    () => import("./results/progress.js"),
    (it) => it.showProgress(view, "statistics"),
  );

/** @param {View} view */
export const openShare = (view) =>
  results(
    () => import("./results/share.js"),
    (it) => it.showShare(view),
  );

/** @param {string} game */
export const openCalendar = (game) =>
  results(
    () => import("./calendar.js"),
    (it) => it.showCalendar(game),
  );
