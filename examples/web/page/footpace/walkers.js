// The rules, on the game's thread. They need no sound.

import { call, instantiate } from "./instance.js";

/**
 * @typedef {[number, number, number]} Vector In metres, with Y up.
 * @typedef {Record<string, unknown>} Rules Every setting, by its name in TOML.
 *
 * @typedef {{ character: number, time_s: number, position: Vector, velocity: Vector,
 *   surface?: string, support?: "ground" | "air" | "ladder" | "sliding" | "crawling" | "off",
 *   water?: "dry" | "feet" | "waist", crouch?: boolean, crouched?: boolean, walk?: boolean,
 *   sprint?: boolean, jump?: boolean }} Frame
 * @typedef {{ kind: string, surface: string, foot: string, gait: string, volume: number,
 *   position: Vector, hearing_radius: number }} StepEvent
 * @typedef {{ character: number, time_s: number, position: Vector, reason: string,
 *   explanation: string, event: StepEvent | null }} Decision A silent one has no event.
 * @typedef {{ from: Vector, to: Vector, surface?: string }} Block A box, by two opposite corners.
 * @typedef {{ equivalent_length: number, seems_from: Vector }} Way
 * @typedef {Awaited<ReturnType<typeof createWalkers>>} Walkers
 */

/** @param {WebAssembly.Module} module */
export async function createWalkers(module) {
  const wasm = await instantiate(module);
  return {
    /**
     * Starts every character and the trace afresh. Bad rules throw, and change nothing.
     * @param {string} toml @returns {[rules: Rules, fullToml: string]}
     */
    start: (toml, { traced = false } = {}) => call(wasm, { start: { toml, traced } }),
    /**
     * Other rules, with no fresh start. Traced characters go on as if these had always held.
     * @param {string} toml @returns {[rules: Rules, fullToml: string]}
     */
    change: (toml) => call(wasm, { change: toml }),
    /** @param {Frame[]} frames @returns {Decision[]} */
    advance: (frames) => call(wasm, { advance: frames }),
    /** Every frame since a `traced` start, as CSV. @returns {string} */
    trace: () => call(wasm, "trace"),
    /** @param {Block[]} blocks */
    setLevel: (blocks) => void call(wasm, { level: blocks }),
    /** @param {number} door @param {Block} leaf */
    setDoor: (door, leaf) => void call(wasm, { door: [door, leaf] }),
    /**
     * For each ear, the way by which it hears the sound through the level, if it does.
     * @param {{ position: Vector, hearing_radius: number }} sound @param {Vector[]} ears
     * @returns {(Way | null)[]}
     */
    hear: ({ position, hearing_radius }, ears) =>
      call(wasm, { hear: { position, hearing_radius, ears } }),
  };
}
