// The shape in which a step is heard: what a guard would hear, asked for every square of the level.

import { EAR_HEIGHT_M, GRID, heightAt, LEVEL, SQUARES } from "../game/level.js";
import { clamp } from "./dom.js";

/**
 * @import { StepEvent, Vector, Walkers } from "../footpace/walkers.js"
 * @import { Pen } from "./scenery.js"
 */

/** @type {Vector[]} */
const EARS = SQUARES.map(({ x, z }) => [x, heightAt(x, z) + EAR_HEIGHT_M, z]);
const FADE_S = { after: 0.9, over: 0.6 };
const OPACITY = 0.28;
/** A shape takes some tens of milliseconds, so it is found over a few frames. */
const WORK_PER_FRAME_MS = 5;

/** @typedef {{ event: StepEvent, colour: string }} Sound */

/** That of the player's newest sound. */
export class Reach {
  #canvas = new OffscreenCanvas(GRID.columns, GRID.rows);
  #shown_s = -Infinity;
  /** @type {Sound | null} */
  #next = null;
  /** @type {Iterator<void> | null} */
  #work = null;

  /** @param {Walkers} walkers */
  constructor(walkers) {
    this.walkers = walkers;
  }

  /** @param {Sound} sound */
  follow(sound) {
    this.#next = sound;
  }

  /** @param {Pen} pen @param {number} time_s @param {number} px_per_m */
  draw(pen, time_s, px_per_m) {
    if (!this.#work && this.#next) [this.#work, this.#next] = [this.#paint(this.#next), null];
    const until_ms = performance.now() + WORK_PER_FRAME_MS;
    while (this.#work && performance.now() < until_ms) {
      if (this.#work.next().done) [this.#work, this.#shown_s] = [null, time_s];
    }
    const left = clamp(1 - (time_s - this.#shown_s - FADE_S.after) / FADE_S.over, 0, 1);
    if (left === 0) return;
    pen.globalAlpha = OPACITY * left;
    pen.drawImage(this.#canvas, 0, 0, LEVEL.width * px_per_m, LEVEL.depth * px_per_m);
    pen.globalAlpha = 1;
  }

  /** It yields after each row. @param {Sound} sound */
  *#paint({ event: { position, hearing_radius }, colour }) {
    const { columns, rows, square_m } = GRID;
    // Squares just beyond the reach are asked too, so that its edge can fall within a square.
    const sound = { position, hearing_radius: hearing_radius + square_m / 2 };
    const image = new ImageData(columns, rows);
    for (let first = 0; first < EARS.length; first += columns) {
      this.walkers.hear(sound, EARS.slice(first, first + columns)).forEach((way, column) => {
        const spare_m = hearing_radius - (way?.equivalent_length ?? Infinity);
        image.data[4 * (first + column) + 3] = 255 * clamp(0.5 + spare_m / square_m, 0, 1);
      });
      yield;
    }
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    pen.putImageData(image, 0, 0);
    [pen.globalCompositeOperation, pen.fillStyle] = ["source-in", colour];
    pen.fillRect(0, 0, columns, rows);
  }
}
