// The page's few sounds.

import { browserStore } from "./storage.js";

/** Each sound is a row of notes, given in hertz. */
const SOUNDS = {
  ownTurn: [880],
  step: [587],
  end: [392],
  chat: [1175],
  call: [659, 880],
  lowTime: [988, 988, 988],
};
const NOTE_SECONDS = 0.15;

/** @type {AudioContext | undefined} */
let audio;

/** A browser lets a page make sounds only in answer to a touch or a key. */
function enableAudio() {
  audio ??= new AudioContext();
  audio.resume().catch(() => {
    // A device with no speaker stays silent.
  });
}

addEventListener("click", enableAudio);
addEventListener("keydown", enableAudio);

export function isSoundOn() {
  return browserStore.get("sound") !== "off";
}

/** @param {boolean} isOn */
export function setSoundOn(isOn) {
  browserStore.set("sound", isOn ? "on" : "off");
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!audio || !isSoundOn()) return;
  let start = audio.currentTime;
  for (const frequency of SOUNDS[name]) {
    const end = start + NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
    start = end;
  }
}
