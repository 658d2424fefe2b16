// node check.js digests MODULE: prints the module's digests.
// node check.js web MODULE: runs the tests of src/web.rs, and prints the digests.

import assert from "node:assert/strict";

import { compile, instantiate } from "./module.js";

/**
 * Stands in for wasm-bindgen's glue, through which cpal asks whether it is in a window.
 * @param {WebAssembly.Module} module
 * @param {boolean} isWindow
 */
function glue(module, isWindow) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => Number(isWindow && name.includes("instanceof_Window"));
  }
  return imports;
}

const [mode, path] = process.argv.slice(2);
const module = compile(path);
if (mode === "web") {
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  const tests = names.filter((name) => name.startsWith("test_"));
  assert(tests.length > 0, `${path} has no tests`);
  for (const name of tests) {
    console.error(name);
    instantiate(module, glue(module, name.endsWith("_in_a_window")))[name]();
  }
}
instantiate(module, mode === "web" ? glue(module, false) : {}).print_digests();
