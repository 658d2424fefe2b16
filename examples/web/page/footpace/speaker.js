// The game's handle on the sound. Each set of sounds is an engine in a node of its own.

import { encode } from "./instance.js";

/**
 * @import { Block, Decision, Rules, Vector } from "./walkers.js"
 * @typedef {{ name: string, blob: Blob }} SoundFile Its name is its path in the folder.
 * @typedef {{ takes_in_use: number, skipped: [cause: string, isFault: boolean][],
 *   warnings: string[], description: string, stand_ins: [lacked: string, played: string][],
 *   has_only_layers: boolean }} Report
 * @typedef {{ rules?: Rules, binaural?: boolean, doors?: [door: number, leaf: Block][] }} Settings
 * @typedef {{ time_s: number, length_s: number, ears: Vector, facing: Vector }} Tick
 * @typedef {ReturnType<typeof createSpeaker>} Speaker
 */

/** @param {object} job @returns {Promise<{ report: Report, image: ArrayBuffer }>} */
function loadInWorker(job) {
  const worker = new Worker(new URL("loader.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.image ? resolve(data) : reject(new Error(data.cause)));
    worker.onerror = () => reject(new Error("the worker loader.js did not start"));
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

/** @param {AudioWorkletNode | undefined} node @param {unknown} request */
const send = (node, request) => node?.port.postMessage({ request: encode(request) });

/**
 * @param {WebAssembly.Module} module @param {AudioNode} output
 * @param {{ gain?: number, onError?: (cause: string) => void }} options
 */
export function createSpeaker(module, output, { gain = 1, onError = console.error } = {}) {
  const { context } = output;
  const workletAdded = context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
  /** @type {AudioWorkletNode | undefined} */ let playing;
  /** @type {AudioWorkletNode | undefined} */ let newest;
  /** @type {Settings} */ const settings = {};
  /** @type {Settings} */ let unsent = {};
  /** @type {Block[] | undefined} */ let level;

  /** @param {AudioWorkletNode} node */
  function takeOver(node) {
    if (node !== newest) return send(node, "close");
    send(playing, "close");
    [playing, unsent] = [node, { ...settings }];
  }

  return {
    /**
     * The old sounds play until these are ready, and stay if this throws.
     * @param {string} folder @param {SoundFile[]} files
     */
    async load(folder, files) {
      await workletAdded;
      const rate_hz = context.sampleRate;
      const { report, image } = await loadInWorker({ module, folder, files, rate_hz, gain, level });
      const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: { module } };
      const node = (newest = new AudioWorkletNode(context, "footpace", options));
      node.onprocessorerror = () => onError("the engine stopped in the AudioWorklet");
      node.port.onmessage = ({ data }) => {
        if (data.image) takeOver(node);
        if (data.cause) onError(new TextDecoder().decode(data.cause));
        if (data.isFinished) (node.disconnect(), node.port.close());
      };
      node.port.postMessage({ image }, [image]);
      node.connect(output);
      return report;
    },

    /** It applies from the next `load`. @param {Block[]} blocks */
    setLevel: (blocks) => void (level = blocks),

    /** They apply from the next tick. `doors` must list every door. @param {Settings} changes */
    set(changes) {
      Object.assign(settings, changes);
      Object.assign(unsent, changes);
    },

    /** Call it in every tick. @param {Tick} tick @param {Decision[]} decisions */
    play(tick, decisions) {
      // A suspended worklet would let them pile up.
      if (context.state !== "running") return;
      send(playing, { tick: { ...tick, ...unsent } });
      unsent = {};
      for (const { character, event } of decisions) {
        if (event) send(playing, { play: [character, event] });
      }
    },
  };
}
