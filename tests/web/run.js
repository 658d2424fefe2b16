// node run.js MODULE [--lacks]: prints the digests of a build of `../wasm.rs`, which may import
// nothing but its printing. With --lacks it runs the tests of `lacks.rs` instead.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [path, flag] = process.argv.slice(2);
const module = new WebAssembly.Module(readFileSync(path));

/**
 * Stands in for wasm-bindgen's glue, through which cpal asks whether it is in a window.
 * @param {boolean} isWindow
 */
function glue(isWindow) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => Number(isWindow && name.includes("instanceof_Window"));
  }
  return imports;
}

/** @param {WebAssembly.Imports} imports */
function instantiate(imports) {
  /** @param {(line: string) => void} log */
  const printer = (log) => (/** @type {number} */ start, /** @type {number} */ bytes) => {
    const { buffer } = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    // An address over 2 GiB arrives as a negative number.
    log(Buffer.from(buffer, start >>> 0, bytes).toString());
  };
  const node = { print_line: printer(console.log), print_panic: printer(console.error) };
  const instance = new WebAssembly.Instance(module, { ...imports, node });
  const exports = /** @type {Record<string, () => void>} */ (instance.exports);
  exports.main();
  return exports;
}

if (flag === "--lacks") {
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  const tests = names.filter((name) => name.startsWith("test_"));
  assert(tests.length > 0, `${path} has no tests`);
  for (const name of tests) {
    console.error(name);
    instantiate(glue(name.endsWith("_in_a_window")))[name]();
  }
} else {
  instantiate({}).print_digests();
}
