// A worker that decodes sounds and builds an engine, then hands over its whole memory.

import { call, instantiate } from "./instance.js";

/** @import { SoundFile } from "./speaker.js" */

/** @param {SoundFile} file */
async function read({ name, blob }) {
  const bytes = await blob.arrayBuffer().catch((error) => {
    throw new Error(`${name} cannot be read: ${error.message}`);
  });
  return new Uint8Array(bytes);
}

onmessage = async ({ data: { module, files, ...options } }) => {
  try {
    const wasm = await instantiate(module);
    const contents = await Promise.all(files.map(read));
    const sizes = contents.map((bytes, index) => [files[index].name, bytes.length]);
    const report = call(wasm, { load: { ...options, files: sizes } }, contents);
    const image = wasm.memory.buffer.slice(0);
    postMessage({ report, image }, { transfer: [image] });
  } catch (error) {
    postMessage({ cause: /** @type {Error} */ (error).message });
  }
};
