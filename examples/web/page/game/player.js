// The player: from what the controls ask for to a frame.

import { Body } from "./body.js";
import { START } from "./level.js";

/**
 * @import { Point } from "./body.js"
 * @import { Door } from "./door.js"
 * @import { Frame } from "../footpace/walkers.js"
 * @typedef {keyof typeof PACES_M_PER_S} Pace
 * @typedef {{ towards: Point, pace: Pace, crouch: boolean, jump: boolean, door: boolean }} Wish
 */

export const PLAYER = 0;
/** A creep is under the shooter rules' floor, and only a walk has the walk key down. */
const PACES_M_PER_S = { creep: 1, walk: 2, run: 5, sprint: 7 };
const CROUCHED_SPEED_SHARE = 0.65;
/** The stance lags the key, as in the games that held steps are for. */
const CROUCH_S = 0.25;

export class Player {
  #crouching_s = 0;

  /** @param {Door} door */
  constructor(door) {
    this.body = new Body(PLAYER, START, door);
  }

  get isCrouched() {
    return this.#crouching_s >= CROUCH_S;
  }

  /** @param {Wish} wish @param {number} time_s @param {number} dt_s @returns {Frame} */
  tick({ towards, pace, crouch, jump }, time_s, dt_s) {
    this.#crouching_s = crouch ? this.#crouching_s + dt_s : 0;
    const crouched = this.isCrouched;
    const jumped = jump && this.body.jump();
    this.body.move(towards, PACES_M_PER_S[pace] * (crouched ? CROUCHED_SPEED_SHARE : 1), dt_s);
    const keys = { crouch, crouched, walk: pace === "walk", sprint: pace === "sprint" };
    return { ...this.body.frame(time_s), ...keys, jump: jumped };
  }
}
