// The audio thread. It takes over the loader's memory, a piece in each block, and then plays.

import { exchange } from "./instance.js";

/** @import { Exports } from "./instance.js" */

const WASM_PAGE_BYTES = 64 << 10;
const COPY_PER_BLOCK_BYTES = 256 << 10;
/** As in `speaker.rs`. A browser's block may be longer or shorter. */
const MOST_FRAMES = 128;

class Footpace extends AudioWorkletProcessor {
  /** @type {ArrayBuffer | null} */
  #image = null;
  #copied_bytes = 0;
  #isReady = false;
  #wasm;

  /** @param {AudioWorkletNodeOptions} options */
  constructor({ processorOptions: { module } }) {
    super();
    this.#wasm = /** @type {Exports} */ (new WebAssembly.Instance(module).exports);
    this.port.onmessage = ({ data: { image, request } }) => {
      if (image) return void (this.#image = image);
      const { failed, bytes } = exchange(this.#wasm, [request]);
      if (failed) this.port.postMessage({ cause: bytes.slice() });
    };
  }

  /** @param {ArrayBuffer} image */
  #copyPiece(image) {
    const { memory } = this.#wasm;
    const missing_bytes = image.byteLength - memory.buffer.byteLength;
    if (missing_bytes > 0) memory.grow(missing_bytes / WASM_PAGE_BYTES);
    const from = this.#copied_bytes;
    this.#copied_bytes += COPY_PER_BLOCK_BYTES;
    new Uint8Array(memory.buffer).set(
      new Uint8Array(image).subarray(from, this.#copied_bytes),
      from,
    );
    if (this.#copied_bytes < image.byteLength) return;
    [this.#image, this.#isReady] = [null, true];
    // The image goes back, to be freed on another thread.
    this.port.postMessage({ image }, [image]);
  }

  /** @param {Float32Array[][]} _inputs @param {Float32Array[][]} outputs */
  process(_inputs, [[left, right]]) {
    if (this.#image) this.#copyPiece(this.#image);
    if (!this.#isReady) return true;
    for (let done = 0; done < left.length; done += MOST_FRAMES) {
      const frames = Math.min(MOST_FRAMES, left.length - done);
      const address = this.#wasm.footpace_render(frames) >>> 0;
      if (address === 0) {
        this.port.postMessage({ isFinished: true });
        return false;
      }
      const samples = new Float32Array(this.#wasm.memory.buffer, address, 2 * frames);
      left.set(samples.subarray(0, frames), done);
      right.set(samples.subarray(frames), done);
    }
    return true;
  }
}

registerProcessor("footpace", Footpace);
