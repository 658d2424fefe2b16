// The front door, which slides into the wall.

import { blockOver, contains, DOORWAY_HEIGHT_M, FRONT_DOORWAY } from "./level.js";

const SLIDE_S = 0.3;
const LEAF_THICK_M = 0.1;

export class Door {
  isOpening = false;
  /** From 0, shut, to 1. */
  #openness = 0;

  /** Its leaf, seen from above. */
  get area() {
    const { x, z, width, depth } = FRONT_DOORWAY;
    const inset_m = (width - LEAF_THICK_M) / 2;
    const slid_m = this.#openness * (depth - 2 * width);
    return { x: x + inset_m, z: z - slid_m, width: LEAF_THICK_M, depth };
  }

  get leaf() {
    return blockOver(this.area, 0, DOORWAY_HEIGHT_M);
  }

  /** @param {{ x: number, z: number }} point @param {number} distance_m */
  isWithin({ x, z }, distance_m) {
    return contains(FRONT_DOORWAY, x, z, distance_m);
  }

  /** @param {{ x: number, z: number }} point @param {number} radius_m */
  stops(point, radius_m) {
    return this.#openness < 1 && this.isWithin(point, radius_m);
  }

  /** Says whether it moved. @param {number} dt_s */
  slide(dt_s) {
    const before = this.#openness;
    const change = (this.isOpening ? dt_s : -dt_s) / SLIDE_S;
    this.#openness = Math.max(0, Math.min(before + change, 1));
    return this.#openness !== before;
  }
}
