// One tick of the game. This is all that a game does with footpace.

import { Guard } from "./guard.js";
import { Player, PLAYER } from "./player.js";

/**
 * @import { Speaker } from "../footpace/speaker.js"
 * @import { Decision, Vector, Walkers } from "../footpace/walkers.js"
 * @import { Wish } from "./player.js"
 * @typedef {Decision & { isHeardByGuard: boolean }} Step
 */

export const TICKS_PER_S = 60;
const EAR_HEIGHT_M = 1.7;
/** @type {Vector} */
const UP_THE_SCREEN = [0, 0, -1];

export class Game {
  player = new Player();
  guard = new Guard();
  #ticks = 0;

  /** @param {Walkers} walkers @param {Speaker | undefined} speaker */
  constructor(walkers, speaker) {
    this.walkers = walkers;
    this.speaker = speaker;
  }

  get time_s() {
    return this.#ticks / TICKS_PER_S;
  }

  /** @param {Wish} wish @returns {Step[]} */
  tick(wish) {
    this.#ticks++;
    const [time_s, length_s] = [this.time_s, 1 / TICKS_PER_S];
    const frames = [this.player.tick(wish, time_s, length_s), this.guard.tick(time_s, length_s)];
    const decisions = this.walkers.advance(frames);

    const { x, y, z } = this.player.body;
    const ears = /** @type {Vector} */ ([x, y + EAR_HEIGHT_M, z]);
    this.speaker?.play({ time_s, length_s, ears, facing: UP_THE_SCREEN }, decisions);

    return decisions.map((decision) => {
      const { character, event } = decision;
      const isHeardByGuard = character === PLAYER && event !== null && this.guard.hear(event);
      return { ...decision, isHeardByGuard };
    });
  }
}
