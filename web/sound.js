// The page's few sounds.

import { recall } from "./memory.js";

/** Each is a row of pitches. */
const TUNES = {
  turn: [880],
  step: [587],
  end: [392],
  chat: [1175],
  call: [659, 880],
  low: [988, 988, 988],
};
const NOTE_SECONDS = 0.15;

/** @type {AudioContext | undefined} */
let audio;
// A browser lets a page make sounds only once it has been touched.
for (const kind of ["click", "keydown"])
  addEventListener(kind, () => {
    audio ??= new AudioContext();
    audio.resume().catch(() => "A device with no speaker stays silent.");
  });

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (!audio || recall("sound") === "off") return;
  let time = audio.currentTime;
  for (const frequency of TUNES[tune]) {
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    tone.connect(volume).connect(audio.destination);
    tone.start(time);
    volume.gain.setValueAtTime(0.25, time);
    time += NOTE_SECONDS;
    volume.gain.exponentialRampToValueAtTime(0.001, time);
    tone.stop(time);
  }
}
