// node web.mjs PLAIN SIMD128 ROUNDS: footpace beside oddio in both builds, interleaved.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The module may import nothing but the clock. @param {string} path */
function exportsOf(path) {
  const module = new WebAssembly.Module(readFileSync(path));
  const { exports } = new WebAssembly.Instance(module, {
    node: { now_ms: () => performance.now() },
  });
  return /** @type {Record<string, () => number>} */ (exports);
}

const [plain, simd128, count] = process.argv.slice(2);
const rounds = Number(count);
assert(Number.isInteger(rounds) && rounds > 0, `the rounds must be 1 or more, not ${count}`);

const builds = Object.entries({ simd128, plain }).map(([name, path]) => ({
  name,
  exports: exportsOf(path),
  footpace: /** @type {number[]} */ ([]),
  oddio: /** @type {number[]} */ ([]),
}));
for (let round = 0; round < rounds; round++) {
  for (const { exports, footpace, oddio } of builds) {
    footpace.push(exports.footpace_round());
    oddio.push(exports.oddio_round());
  }
}

/** @param {number[]} costs */
const median = (costs) => costs.toSorted((a, b) => a - b)[costs.length >> 1];
/** @param {string[]} cells */
const printRow = (...cells) => console.log(cells.map((cell) => cell.padStart(18)).join(""));

console.log(`Node.js ${process.version}; ns for each voice and frame; rounds: ${rounds}\n`);
printRow("build", "footpace", "oddio Mixer", "oddio / footpace");
for (const { name, footpace, oddio } of builds) {
  const [ours, theirs] = [footpace, oddio].map(median);
  printRow(name, ours.toFixed(3), theirs.toFixed(3), (theirs / ours).toFixed(2));
}
