// The guard, who is blind: it knows of the player only by the events that reach it.

import { Body } from "./body.js";
import { LEDGE, PATROL } from "./level.js";

/**
 * @import { Point } from "./body.js"
 * @import { Frame, StepEvent } from "../footpace/walkers.js"
 */

export const GUARD = 1;
const SPEEDS_M_PER_S = { patrolling: 1.6, investigating: 2.8, listening: 0 };
const LISTEN_S = 2.5;
const NEAR_ENOUGH_M = { noise: 1.5, corner: 0.2 };
/** It stays on this side of the ledge, so no wall is ever in its way. */
const LEAST_Z_M = LEDGE.z + LEDGE.depth + 0.6;

export class Guard {
  body = new Body(GUARD, PATROL[0]);
  /** @type {keyof typeof SPEEDS_M_PER_S} */
  state = "patrolling";
  /** @type {Point} */
  target = PATROL[0];
  #corner = 0;
  #listened_s = 0;

  /** Says whether the event reached it, as `Event::is_heard_at` does. @param {StepEvent} event */
  hear({ position: [x, y, z], hearing_radius }) {
    if (Math.hypot(x - this.body.x, y - this.body.y, z - this.body.z) >= hearing_radius) {
      return false;
    }
    [this.state, this.target] = ["investigating", { x, z: Math.max(z, LEAST_Z_M) }];
    return true;
  }

  /** @param {number} time_s @param {number} dt_s @returns {Frame} */
  tick(time_s, dt_s) {
    const towards = { x: this.target.x - this.body.x, z: this.target.z - this.body.z };
    this.#decide(Math.hypot(towards.x, towards.z), dt_s);
    this.body.move(towards, SPEEDS_M_PER_S[this.state], dt_s);
    return this.body.frame(time_s);
  }

  /** @param {number} distance_m @param {number} dt_s */
  #decide(distance_m, dt_s) {
    if (this.state === "investigating" && distance_m < NEAR_ENOUGH_M.noise) {
      [this.state, this.#listened_s] = ["listening", 0];
    } else if (this.state === "listening" && (this.#listened_s += dt_s) > LISTEN_S) {
      [this.state, this.target] = ["patrolling", PATROL[this.#corner]];
    } else if (this.state === "patrolling" && distance_m < NEAR_ENOUGH_M.corner) {
      this.#corner = (this.#corner + 1) % PATROL.length;
      this.target = PATROL[this.#corner];
    }
  }
}
