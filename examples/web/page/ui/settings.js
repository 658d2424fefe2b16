// The settings that the page offers, and what it says of them and of each preset.

/**
 * @import { Rules } from "../footpace/walkers.js"
 * @typedef {object} Setting
 * @property {string} name As in TOML.
 * @property {string} label
 * @property {string} about
 * @property {(preset: Rules) => boolean} [isRead] Whether this preset's rules read it.
 * @property {[min: number, max: number, step: number, unit: string]} [slider]
 * @property {[off: unknown, on: unknown]} [values] Of a switch that is no boolean.
 */

/** @param {Rules} rules */ const natural = (rules) => rules.natural_rules === true;
/** @param {Rules} rules */ const shooter = (rules) => !natural(rules);
/** @param {Rules} rules */ const threshold = (rules) => rules.quiet_rule === "threshold";

/** @type {Setting[]} */
// prettier-ignore
export const SETTINGS = [
  { name: "hearing_radius_m", label: "The guard's hearing", slider: [0, 100, 1, "m"],
    about: "A step carries this far, times its volume." },
  { name: "quiet_volume", label: "Volume of a run", slider: [0, 0.5, 0.01, ""], isRead: shooter,
    about: "For every step that sounds, but a sprint's." },
  { name: "quiet_volume", label: "Volume of the slowest step", slider: [0, 0.5, 0.01, ""], isRead: natural,
    about: "Steps grow louder from this with speed." },
  { name: "interval_ms", label: "Time between steps", slider: [200, 800, 10, "ms"], isRead: shooter,
    about: "A sprint and wading keep their own." },
  { name: "threshold_share", label: "Sneaking is silent up to", slider: [0.2, 1.5, 0.025, "× a run's speed"], isRead: threshold,
    about: "Only with Walk or Crouch: a plain run always sounds." },
  { name: "walk_steps_per_minute", label: "Walking cadence", slider: [60, 180, 5, "steps a minute"], isRead: natural,
    about: "At 1.4 m/s." },
  { name: "run_steps_per_minute", label: "Running cadence", slider: [120, 300, 5, "steps a minute"], isRead: natural,
    about: "At 5 m/s." },
  { name: "jumps", label: "Jumps", about: "A take-off sounds." },
  { name: "landings", label: "Landings", about: "Coming down sounds." },
  { name: "held_steps", label: "Held steps", isRead: threshold, about: "A step waits while you slow to a sneak." },
  { name: "forgiveness", label: "Forgiveness", isRead: threshold, about: "One slightly fast sneaking step is silent." },
  { name: "scuffs", label: "Scuffs", isRead: natural, about: "A hard stop drags a foot." },
  { name: "legs", label: "Four legs", values: [2, 4], isRead: natural, about: "Walk, trot and gallop." },
];

/** The first is in force at the start. @type {Record<string, string>} */
export const PRESETS = {
  natural: "For any game: cadence and volume follow speed and the floor.",
  consistent: "For stealth shooters: a walk or a crouch is silent, if it is slow enough.",
  legacy: "An older shooter's rules: a walk is silent, but a crouch is loud.",
  classic: "The stock Source engine: nothing is quiet but going slowly.",
  proposal: "The proposal behind consistent, with its author's constants.",
};
