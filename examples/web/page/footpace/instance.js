// One instance of the module. This file needs nothing that an AudioWorklet lacks.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length_bytes: number) => number} footpace_buffer
 * @property {() => number} footpace_call
 * @property {(frames: number) => number} footpace_render
 */

/**
 * Sends a request, in parts. The reply's bytes last until the next call.
 * @param {Exports} wasm @param {Uint8Array[]} parts
 */
export function exchange(wasm, parts) {
  /** @param {number} length */
  const buffer = (length) => {
    // First, since it may grow the memory, which replaces `memory.buffer`.
    const address = wasm.footpace_buffer(length) >>> 0;
    return new Uint8Array(wasm.memory.buffer, address, length);
  };
  const request = buffer(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((offset, part) => (request.set(part, offset), offset + part.length), 0);
  const length = wasm.footpace_call();
  return { failed: length < 0, bytes: buffer(Math.abs(length)) };
}

/** @param {unknown} request */
export const encode = (request) => new TextEncoder().encode(JSON.stringify(request));

/**
 * `exchange` in JSON, which throws an error's cause. A worklet has no `TextDecoder` for it.
 * @param {Exports} wasm @param {unknown} request @param {Uint8Array[]} files
 */
export function call(wasm, request, files = []) {
  const { failed, bytes } = exchange(wasm, [encode(request), ...files]);
  const text = new TextDecoder().decode(bytes);
  if (failed) throw new Error(text);
  return JSON.parse(text);
}

/** @param {WebAssembly.Module} module @returns {Promise<Exports>} */
export async function instantiate(module) {
  return /** @type {Exports} */ ((await WebAssembly.instantiate(module)).exports);
}

/** @param {URL | string} url */
export async function download(url) {
  const response = await fetch(url).catch((error) => {
    throw new Error(`${url}: ${error.message}`);
  });
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}`);
  return response.blob();
}

export async function compile() {
  // Not as a stream, which needs the host to know the file's type.
  const file = await download(new URL("footpace.wasm", import.meta.url));
  return WebAssembly.compile(await file.arrayBuffer());
}
