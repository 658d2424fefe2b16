// The player's last step or silence, in plain words.

import { surfaceAt } from "../game/level.js";
import { PLAYER } from "../game/player.js";
import { byId, say } from "./dom.js";
import { kindOf, reachOf } from "./log.js";

/**
 * @import { Rules } from "../footpace/walkers.js"
 * @import { Step } from "../game/game.js"
 * @import { Player } from "../game/player.js"
 */

/** Every silence that stands for a step is here. Other sounds have the library's words. @type {Record<string, string>} */
const REASONS = {
  stride: "Speed and the floor set how far it carries: carpet is soft, and gravel is loud.",
  "no-quiet-mode": "You are neither walking nor crouching, so it sounds.",
  "over-threshold": "You are sneaking, but too fast to be silent.",
  quiet: "You are sneaking, and slowly enough.",
  forgiven: "You were too fast for a moment, and one such step is forgiven.",
  held: "It waits to see whether you slow down.",
  owed: "It will sound after all if you stop sneaking at once.",
};
const CREEPING = "You are too slow for these rules to count a step.";
const CREEP_MARKS_APART_M = 0.8;

/** @param {Step} step */
export function showLastStep(step) {
  const { character, event, reason, explanation, position } = step;
  if (character !== PLAYER || !(event || reason in REASONS || explanation === CREEPING)) return;
  const what = event
    ? `${event.kind === "late" ? "late step" : event.kind} on ${event.surface}: it carries ${reachOf(step)}.`
    : `silence on ${surfaceAt(position[0], position[2])}.`;
  say("last-what", what[0].toUpperCase() + what.slice(1));
  say("last-why", REASONS[reason] ?? explanation);
  byId("last-step").className = kindOf(step);
}

/** The shooter rules say only once that a step waits, and at rest. So the page says it again while the player creeps. */
export class Creep {
  #crept_m = 0;

  /** @param {Player} player @param {Rules} rules @param {number} time_s @param {number} dt_s @returns {Step[]} */
  follow({ body, isCrouched }, rules, time_s, dt_s) {
    const floor_m_per_s = Number(isCrouched ? rules.floor_when_low_m_per_s : rules.floor_m_per_s);
    const isCreeping =
      !rules.natural_rules && body.isGrounded && body.speed_m_per_s < floor_m_per_s;
    this.#crept_m = isCreeping ? this.#crept_m + body.speed_m_per_s * dt_s : 0;
    if (this.#crept_m < CREEP_MARKS_APART_M) return [];
    this.#crept_m = 0;
    const [reason, explanation] = ["under-floor", CREEPING];
    const { character, position } = body.frame(time_s);
    return [
      { character, time_s, position, reason, explanation, event: null, isHeardByGuard: false },
    ];
  }
}
