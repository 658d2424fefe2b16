// What `footpace ab` wrote into the page. Times are seconds into the clip.

/** @typedef {0 | 1} Side A or B. */
/**
 * @typedef {[time_s: number, states: number, speed: number, threshold: number | null,
 *   moving: number]} Sample `states` has a bit for each name in `PageData.states`.
 */
/**
 * @typedef {object} Mark One decision of the rules.
 * @property {number} time_s
 * @property {string} reason
 * @property {number} steps
 * @property {number | null} speed
 * @property {number | null} threshold
 * @property {{kind: string, surface: string, volume: number}} [sound]
 * @property {number[]} [from] The earlier marks whose steps end here.
 */
/** @typedef {{samples: Sample[], marks: Mark[]}} Track */
/** @typedef {{number: string, sounds: number[], tracks: Track[]}} Character */
/**
 * @typedef {object} Clip
 * @property {string} file
 * @property {number} sounds
 * @property {string} tally
 * @property {number} reel_start_s
 * @property {number[]} waveform Peaks at even steps, in percent of the highest in A and B.
 */
/**
 * @typedef {object} Comparison
 * @property {string} name
 * @property {string} listen_for
 * @property {string} difference
 * @property {boolean} identical
 * @property {number} length_s
 * @property {number} sample_rate_hz
 * @property {string} speed_unit
 * @property {boolean} shows_torso
 * @property {string | null} audio_script
 * @property {Clip[]} clips
 * @property {Character[]} characters
 * @property {string[]} left_out
 */
/**
 * @typedef {object} PageData
 * @property {string[]} rules
 * @property {string[]} states
 * @property {Record<string, string>} reasons The explanation of each, by name.
 * @property {Comparison[]} comparisons
 */

/** @type {PageData} */
const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** @type {Side[]} */
const SIDES = [0, 1];
const LETTERS = ["A", "B"];
const SIDE_CLASSES = ["side-a", "side-b"];
