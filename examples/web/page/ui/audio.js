// Starts the sound, or says why there is none.

import { createSpeaker } from "../footpace/speaker.js";
import { causeOf, say } from "./dom.js";

/** The engine's levels leave room for a crowd, and here are two characters. */
const GAIN = 4;
/** A browser that refuses to start gives no answer, so only the wait shows it. */
const PATIENCE_MS = 2000;
const GOES_ON = "The level still works, in silence.";

/** @param {WebAssembly.Module} module */
export function startAudio(module) {
  if (typeof AudioWorkletNode === "undefined") {
    const cause = isSecureContext
      ? "this browser has no AudioWorklet"
      : "an AudioWorklet needs HTTPS or localhost";
    return void say("notice", `There is no sound: ${cause}. ${GOES_ON}`);
  }
  /** @param {string} cause */
  const onError = (cause) => say("notice", `The sound failed: ${cause}. ${GOES_ON}`);
  try {
    const context = new AudioContext();
    askForPermission(context);
    return createSpeaker(module, context.destination, { gain: GAIN, onError });
  } catch (error) {
    return void onError(causeOf(error));
  }
}

/** @param {AudioContext} context */
function askForPermission(context) {
  /** @param {string} text */
  const show = (text) => say("permission", context.state === "running" ? "" : text);
  const invite = () =>
    show("Sound is off until you press a key or tap: the browser needs your permission.");
  const refused = () =>
    show("Sound is off: the browser blocks it for this page, or has no output device.");
  let timer = 0;
  context.onstatechange = () => (clearTimeout(timer), invite());
  invite();
  for (const type of ["keydown", "pointerdown", "pointerup"]) {
    addEventListener(type, () => {
      if (context.state === "running") return;
      clearTimeout(timer);
      timer = setTimeout(refused, PATIENCE_MS);
      context.resume().catch(refused);
    });
  }
}
