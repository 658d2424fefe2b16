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
  /** @param {unknown} cause */
  const onError = (cause) => say("notice", `The sound failed: ${causeOf(cause)}. ${GOES_ON}`);
  try {
    // Otherwise an iPhone with its ringer off is silent.
    Object.assign(Reflect.get(navigator, "audioSession") ?? {}, { type: "playback" });
    const context = new AudioContext();
    askForPermission(context);
    return createSpeaker(module, context.destination, { gain: GAIN, onError });
  } catch (error) {
    return void onError(error);
  }
}

/** @param {AudioContext} context */
function askForPermission(context) {
  /** @param {string} text */
  const show = (text) => say("permission", context.state === "running" ? "" : text);
  const invite = () => show("Sound is off until you tap, click or press a letter.");
  const refused = () => show("No sound: the browser blocks it, or has no output.");
  let timer = 0;
  context.onstatechange = () => (clearTimeout(timer), invite());
  invite();
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(type, () => {
      // Shift, or a finger that has not lifted yet, gives no permission, so there is no refusal to wait for.
      if (context.state === "running" || navigator.userActivation?.isActive === false) return;
      clearTimeout(timer);
      timer = setTimeout(refused, PATIENCE_MS);
      context.resume().catch(refused);
    });
  }
}
