/** Quiet sounds, made on the spot. */

import { RANKS } from "../cards.js";
import * as session from "../session.js";
import { settings } from "../settings.js";
import { table } from "./driver.js";

const SCALE = [0, 2, 4, 7, 9]; // pentatonic, so any run of cards is in tune

/** @type {AudioContext | undefined} */
let audio;

/** An iPhone stops the sound when its screen locks, and starts it only within a gesture. */
function wake() {
  if (settings.page.sound !== "on") return false;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {}); // the next gesture tries again
  return true;
}

/** @param {number} degree of the scale, from G above middle C @param {number} seconds @param {number} [after] */
function pluck(degree, seconds, after = 0) {
  if (!wake() || !audio) return;
  const octave = Math.floor(degree / SCALE.length);
  const frequency = 392 * 2 ** (octave + SCALE[degree - octave * SCALE.length] / 12);
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const volume = new GainNode(audio, { gain: 0 });
  const start = audio.currentTime + after;
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(0.05, start + 0.006);
  volume.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

export function playWin() {
  for (const [beat, degree] of [0, 2, 3, 5, 7, 10].entries()) pluck(degree, 0.9, beat * 0.11);
}

export function installSounds() {
  for (const gesture of ["pointerup", "touchend", "keydown"])
    document.addEventListener(gesture, wake, true);
  session.acting.listen(({ move }) => {
    if (move !== "redeal") return move && pluck(-5, 0.09);
    for (let beat = 0; beat < 6; beat++) pluck(-7 + (beat % 2), 0.05, beat * 0.06);
  });
  table.sweeping.listen((cards, gapMs) => {
    for (const [turn, card] of cards.entries()) {
      pluck(RANKS.indexOf(card[0]) - 3, 0.25, (turn * gapMs) / 1000);
    }
  });
}
