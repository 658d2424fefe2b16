// The guard, who is blind: it knows of the player only by where sounds seem to come from.

import { Body } from "./body.js";
import { PATROL } from "./level.js";
import { distance_m, routeBetween } from "./route.js";

/**
 * @import { Point } from "./body.js"
 * @import { Door } from "./door.js"
 * @import { Frame, Vector } from "../footpace/walkers.js"
 */

export const GUARD = 1;
const SPEEDS_M_PER_S = { patrolling: 1.6, investigating: 2.8, listening: 0 };
const LISTEN_S = 2.5;
const NEAR_ENOUGH_M = { noise: 0.8, corner: 0.15, door: 0.5 };

export class Guard {
  /** @type {keyof typeof SPEEDS_M_PER_S} */
  state = "patrolling";
  /** Where the last sound seemed to come from. @type {Point} */
  noise = PATROL[0];
  /** @type {Point[]} */
  #route = [];
  #corner = 0;
  #listened_s = 0;

  /** @param {Door} door */
  constructor(door) {
    this.body = new Body(GUARD, PATROL[0], door);
  }

  /** @param {Vector} seemsFrom */
  investigate([x, , z]) {
    [this.state, this.noise] = ["investigating", { x, z }];
    this.#route = routeBetween(this.body, this.noise);
  }

  /** @param {number} time_s @param {number} dt_s @returns {Frame} */
  tick(time_s, dt_s) {
    const { body } = this;
    this.#decide(dt_s);
    const [next = body] = this.#route;
    body.door.isOpening ||= body.door.isWithin(body, NEAR_ENOUGH_M.door);
    body.move({ x: next.x - body.x, z: next.z - body.z }, SPEEDS_M_PER_S[this.state], dt_s);
    return body.frame(time_s);
  }

  /** @param {number} dt_s */
  #decide(dt_s) {
    const isLastLeg = this.state === "investigating" && this.#route.length === 1;
    const near_m = isLastLeg ? NEAR_ENOUGH_M.noise : NEAR_ENOUGH_M.corner;
    if (this.#route.length > 0) {
      if (distance_m(this.body, this.#route[0]) < near_m) this.#route.shift();
    } else if (this.state === "investigating") {
      [this.state, this.#listened_s] = ["listening", 0];
    } else if (this.state === "patrolling" || (this.#listened_s += dt_s) > LISTEN_S) {
      if (this.state === "patrolling") this.#corner = (this.#corner + 1) % PATROL.length;
      [this.state, this.#route] = ["patrolling", routeBetween(this.body, PATROL[this.#corner])];
    }
  }
}
