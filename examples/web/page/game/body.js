// How the player and the guard move, and the frame that tells footpace of it.

import { EAR_HEIGHT_M, hasRoomAt, heightAt, surfaceAt, waterAt } from "./level.js";

/**
 * @import { Frame, Vector } from "../footpace/walkers.js"
 * @import { Door } from "./door.js"
 * @typedef {{ x: number, z: number }} Point
 */

export const RADIUS_M = 0.4;
const HIGHEST_STEP_M = 0.35;
const ACCELERATION_M_PER_S2 = 25;
const GRAVITY_M_PER_S2 = 20;
const JUMP_M_PER_S = 6.5;
const WADING_SPEED_SHARE = 0.6;

export class Body {
  y = 0;
  vx = 0;
  vy = 0;
  vz = 0;
  heading_rad = 0;
  isGrounded = true;

  /** @param {number} character @param {Point} start @param {Door} door */
  constructor(character, { x, z }, door) {
    this.door = door;
    this.character = character;
    this.x = x;
    this.z = z;
  }

  get speed_m_per_s() {
    return Math.hypot(this.vx, this.vz);
  }

  /** @returns {Vector} */
  get ear() {
    return [this.x, this.y + EAR_HEIGHT_M, this.z];
  }

  get water() {
    return this.isGrounded ? waterAt(this.x, this.z) : "dry";
  }

  /** Says whether there was ground to jump from. */
  jump() {
    if (!this.isGrounded) return false;
    [this.vy, this.isGrounded] = [JUMP_M_PER_S, false];
    return true;
  }

  /** @param {Point} towards Of any length. @param {number} speed_m_per_s @param {number} dt_s */
  move(towards, speed_m_per_s, dt_s) {
    const length = Math.hypot(towards.x, towards.z);
    const wished = speed_m_per_s * (this.water === "waist" ? WADING_SPEED_SHARE : 1);
    const scale = length && wished / length;
    if (length > 0) this.heading_rad = Math.atan2(towards.z, towards.x);

    const [dx, dz] = [towards.x * scale - this.vx, towards.z * scale - this.vz];
    const share = Math.min(1, (ACCELERATION_M_PER_S2 * dt_s) / Math.hypot(dx, dz));
    this.vx += dx * share;
    this.vz += dz * share;
    // An axis at a time, so that a body slides along a wall.
    if (this.#canStand(this.x + this.vx * dt_s, this.z)) this.x += this.vx * dt_s;
    else this.vx = 0;
    if (this.#canStand(this.x, this.z + this.vz * dt_s)) this.z += this.vz * dt_s;
    else this.vz = 0;
    this.#fall(dt_s);
  }

  /** @param {number} time_s @returns {Frame} */
  frame(time_s) {
    return {
      character: this.character,
      time_s,
      position: [this.x, this.y, this.z],
      velocity: [this.vx, this.vy, this.vz],
      support: this.isGrounded ? "ground" : "air",
      surface: this.isGrounded ? surfaceAt(this.x, this.z) : undefined,
      water: this.water,
    };
  }

  /** @param {number} x @param {number} z */
  #canStand(x, z) {
    const hasRoom = hasRoomAt(x, z, RADIUS_M) && !this.door.stops({ x, z }, RADIUS_M);
    return hasRoom && heightAt(x, z) <= this.y + HIGHEST_STEP_M;
  }

  /** @param {number} dt_s */
  #fall(dt_s) {
    const floor_m = heightAt(this.x, this.z);
    if (this.isGrounded && this.y - floor_m <= HIGHEST_STEP_M) {
      this.y = floor_m;
      return;
    }
    this.vy -= GRAVITY_M_PER_S2 * dt_s;
    this.y = Math.max(floor_m, this.y + this.vy * dt_s);
    this.isGrounded = this.y === floor_m && this.vy <= 0;
    if (this.isGrounded) this.vy = 0;
  }
}
