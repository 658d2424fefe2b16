// Notes what a page shows and what it sends to the speakers, with no help from the page.

/**
 * @import { Page } from "../browsers.js"
 * @typedef {object} Stretch About 43 ms of output.
 * @property {number} peak
 * @property {number} likeness Of left and right, which is 1 if they differ only in level.
 * @property {number} tone The share of the left side's energy that is at `TONE_HZ`.
 * @typedef {object} Witness
 * @property {string[]} rows Every row that the log has had, with ` | ` between its cells.
 * @property {Stretch[]} stretches
 * @property {Record<string, { x: number, y: number }>} drawn Where each text was last on a canvas.
 * @property {number[][]} reaches For each shape that was drawn, each square's opacity.
 * @typedef {typeof globalThis & { witness: Witness }} Watched
 */

export const TONE_HZ = 3000;

/** Runs in the page, before its own script. @param {number} tone_hz */
export function installWitness(tone_hz) {
  /** @type {Witness} */
  const witness = { rows: [], stretches: [], drawn: {}, reaches: [] };
  Object.assign(globalThis, { witness });

  new MutationObserver((changes) => {
    for (const row of changes.flatMap((change) => [...change.addedNodes])) {
      if (!(row instanceof HTMLTableRowElement) || row.closest("thead")) continue;
      witness.rows.push([...row.cells].map((cell) => cell.textContent).join(" | "));
    }
  }).observe(document, { childList: true, subtree: true });

  const { fillText } = CanvasRenderingContext2D.prototype;
  /** @param {string} text @param {number} x @param {number} y */
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    witness.drawn[text] = { x, y };
    fillText.call(this, text, x, y);
  };

  const { putImageData } = OffscreenCanvasRenderingContext2D.prototype;
  /** @param {ImageData} image */
  OffscreenCanvasRenderingContext2D.prototype.putImageData = function (image) {
    witness.reaches.push([...image.data.filter((_, index) => index % 4 === 3)]);
    Reflect.apply(putImageData, this, [image, 0, 0]);
  };

  /** @param {Float32Array[]} sides @param {number} rate_hz @returns {Stretch} */
  function measure([left, right], rate_hz) {
    /** @param {(index: number) => number} other */
    const times = (other, side = left) => side.reduce((sum, it, at) => sum + it * other(at), 0);
    const [energy, rightEnergy] = [left, right].map((side) => times((at) => side[at], side));
    const parts = [Math.cos, Math.sin].map((wave) =>
      times((at) => wave((2 * Math.PI * tone_hz * at) / rate_hz)),
    );
    return {
      peak: Math.max(...left.map(Math.abs), ...right.map(Math.abs)),
      likeness: times((at) => right[at]) / Math.sqrt(energy * rightEnergy),
      tone: (2 * Math.hypot(...parts) ** 2) / (left.length * energy),
    };
  }

  // A worklet of its own hears every sample, however slow the page is.
  const EAR = `registerProcessor("ear", class extends AudioWorkletProcessor {
    sides = [new Float32Array(2048), new Float32Array(2048)];
    at = 0;
    process([input]) {
      this.sides.forEach((side, index) => side.set(input[index] ?? new Float32Array(128), this.at));
      this.at = (this.at + 128) % 2048;
      if (this.at === 0) this.port.postMessage(this.sides);
      return true;
    }
  })`;
  /** @param {BaseAudioContext} context */
  async function makeEar(context) {
    await context.audioWorklet.addModule(
      URL.createObjectURL(new Blob([EAR], { type: "text/javascript" })),
    );
    const ear = new AudioWorkletNode(context, "ear", { numberOfOutputs: 0 });
    ear.port.onmessage = ({ data }) => witness.stretches.push(measure(data, context.sampleRate));
    return ear;
  }
  /** @type {Promise<AudioNode> | undefined} */
  let ear;
  const nodes = /** @type {any} */ (AudioNode.prototype);
  const { connect } = nodes;
  nodes.connect = function (/** @type {AudioNode} */ target) {
    if (target instanceof AudioDestinationNode) {
      (ear ??= makeEar(target.context)).then((ear) => connect.call(this, ear));
    }
    return connect.call(this, target);
  };
}

/** @param {Page} page @returns {Promise<Witness>} */
export const witnessed = (page) => page.evaluate(() => /** @type {Watched} */ (globalThis).witness);

/**
 * Waits for a row of the log that comes after the action has begun, and gives it.
 * @param {Page} page @param {RegExp} pattern @param {() => Promise<unknown>} act
 */
export async function rowAfter(page, pattern, act = async () => {}) {
  const from = await page.evaluate(() => /** @type {Watched} */ (globalThis).witness.rows.length);
  await act();
  return rowFrom(page, pattern, from);
}

/** Waits until the log has had such a row, and gives it. @param {Page} page @param {RegExp} pattern */
export async function rowFrom(page, pattern, from = 0) {
  const row = await page.waitForFunction(
    ({ source, from }) =>
      /** @type {Watched} */ (globalThis).witness.rows.slice(from).find((row) => row.match(source)),
    { source: pattern.source, from },
  );
  return String(await row.jsonValue());
}

/**
 * Waits for so many stretches of output, from now on, that fit. `fits` runs in the page.
 * @param {Page} page @param {(stretch: Stretch) => boolean} fits
 */
export async function hear(page, fits, count = 1) {
  const from = await page.evaluate("witness.stretches.length");
  await page.waitForFunction(`witness.stretches.slice(${from}).filter(${fits}).length >= ${count}`);
}
