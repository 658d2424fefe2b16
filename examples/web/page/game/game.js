// One tick of the game. This is all that a game does with footpace.

import { RADIUS_M } from "./body.js";
import { Door } from "./door.js";
import { Guard } from "./guard.js";
import { blocks } from "./level.js";
import { Player, PLAYER } from "./player.js";

/**
 * @import { Speaker } from "../footpace/speaker.js"
 * @import { Decision, Vector, Walkers } from "../footpace/walkers.js"
 * @import { Wish } from "./player.js"
 * @typedef {Decision & { isHeardByGuard: boolean }} Step
 */

export const TICKS_PER_S = 60;
const FRONT_DOOR = 0;
/** @type {Vector} */
const UP_THE_SCREEN = [0, 0, -1];

export class Game {
  door = new Door();
  player = new Player(this.door);
  guard = new Guard(this.door);
  #ticks = 0;

  /** @param {Walkers} walkers @param {Speaker | undefined} speaker */
  constructor(walkers, speaker) {
    this.walkers = walkers;
    this.speaker = speaker;
    const level = blocks();
    walkers.setLevel(level);
    speaker?.setLevel(level);
    this.#placeDoor();
  }

  get time_s() {
    return this.#ticks / TICKS_PER_S;
  }

  /** @param {Wish} wish @returns {Step[]} */
  tick(wish) {
    this.#ticks++;
    const { door, player, guard } = this;
    const [time_s, length_s] = [this.time_s, 1 / TICKS_PER_S];
    // It never shuts on anyone.
    const isHeld = [player, guard].some(({ body }) => door.isWithin(body, RADIUS_M));
    if (wish.door) door.isOpening = !door.isOpening || isHeld;
    if (door.slide(length_s)) this.#placeDoor();

    const frames = [player.tick(wish, time_s, length_s), guard.tick(time_s, length_s)];
    const decisions = this.walkers.advance(frames);
    this.speaker?.play(
      { time_s, length_s, ears: player.body.ear, facing: UP_THE_SCREEN },
      decisions,
    );

    return decisions.map((decision) => {
      const { character, event } = decision;
      const [way] = character === PLAYER && event ? this.walkers.hear(event, [guard.body.ear]) : [];
      if (way) guard.investigate(way.seems_from);
      return { ...decision, isHeardByGuard: Boolean(way) };
    });
  }

  #placeDoor() {
    this.walkers.setDoor(FRONT_DOOR, this.door.leaf);
    this.speaker?.set({ doors: [[FRONT_DOOR, this.door.leaf]] });
  }
}
