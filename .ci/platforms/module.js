// Loads a build of this folder's crate, and lends it what src/node.rs declares.

import { readFileSync } from "node:fs";

/** @typedef {Record<string, () => number>} Exports */

/** @param {string} path */
export function compile(path) {
  return new WebAssembly.Module(readFileSync(path));
}

/**
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} [more] With none, the module may import nothing else.
 * @returns {Exports}
 */
export function instantiate(module, more) {
  /** @param {(line: string) => void} log */
  const printer = (log) => (/** @type {number} */ start, /** @type {number} */ bytes) => {
    const { buffer } = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    // An address over 2 GiB arrives as a negative number.
    log(Buffer.from(buffer, start >>> 0, bytes).toString());
  };
  const node = {
    now_ms: () => performance.now(),
    print_line: printer(console.log),
    print_panic: printer(console.error),
  };
  const instance = new WebAssembly.Instance(module, { ...more, node });
  const exports = /** @type {Exports} */ (instance.exports);
  exports.report_panics();
  return exports;
}
