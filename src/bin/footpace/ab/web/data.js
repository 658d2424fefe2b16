// What `footpace ab` wrote into the page. Times are seconds into the clip, unless named game time.

/** @typedef {0 | 1} Side A or B. */
/**
 * @typedef {[time_s: number, states: number, speed: number, threshold: number | null,
 *   moving: number]} Sample `states` has a bit for each name in `PageData.states`.
 */
/**
 * @typedef {object} Mark One decision of the rules.
 * @property {number} time_s
 * @property {number} game_time_s
 * @property {string} reason
 * @property {number} steps
 * @property {number | null} speed
 * @property {number | null} threshold
 * @property {{kind: string, surface: string, volume: number, stand_in?: string}} [sound]
 * @property {number[]} [from] The earlier marks whose steps end here.
 * @property {{began_as: string, game_time_s: number, length_ms: number, cause: string | null}} [wait]
 * @property {number} [difference] Which of the character's differences it is part of, from 1.
 * @property {boolean} [other_takes] The other side decides the same, and only sounds different.
 */
/** @typedef {{samples: Sample[], marks: Mark[]}} Track */
/** @typedef {{side: Side, mark: Mark}} SideMark */
/**
 * @typedef {object} Character
 * @property {string} number
 * @property {number[]} sounds
 * @property {number} differences The frames that have a mark that differs.
 * @property {string[]} aspects All that differs, such as `speeds`.
 * @property {Track[]} tracks
 * @property {Clips | null} alone
 */
/**
 * @typedef {object} Clock
 * @property {[time_s: number, game_time_s: number][]} stretches The start, and each restart.
 * @property {number | null} last_frame_s In game time.
 */
/** @typedef {{name: string, values: string[]}} Setting */
/**
 * @typedef {object} Clip
 * @property {string} file
 * @property {number | null} lufs
 * @property {number[]} waveform Peaks at even steps, in percent of the highest in A and B.
 */
/**
 * @typedef {object} Clips A and B, of everyone or of one character.
 * @property {string} fingerprint
 * @property {number} length_s
 * @property {number} sample_rate_hz
 * @property {number | null} first_difference_s Null if they are identical.
 * @property {string | null} audio_script
 * @property {Clip[]} sides
 */
/**
 * @typedef {object} Comparison
 * @property {string} name
 * @property {string} listen_for
 * @property {string} difference
 * @property {boolean} compares_loudness
 * @property {Clock} clock
 * @property {string} speed_unit
 * @property {boolean} shows_torso
 * @property {Clips} clips
 * @property {{sounds: number, in_full: string, stand_ins: string[]}[]} counts
 * @property {number[]} reel_starts_s
 * @property {Character[]} characters
 * @property {string[]} left_out
 */
/**
 * @typedef {object} PageData
 * @property {string} experiment The id of this run's clips and names.
 * @property {string} stamp The script that gives the id of the run in the folder.
 * @property {{sides: string[], rules: string[], sounds: string[]}} names
 * @property {boolean} matches_loudness
 * @property {Setting[]} settings Those that differ.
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

/** @param {Side} side @returns {Side} */
const otherSide = (side) => (side === 0 ? 1 : 0);

/** @typedef {{comparison: Comparison, character: Character, tracks: Track[], clips: Clips}} Subject What is shown and heard. */

/** Stands in where the clips have no frames. @type {Character} */
const NOBODY = {
  number: "",
  sounds: [0, 0],
  differences: 0,
  aspects: [],
  tracks: SIDES.map(() => ({ samples: [], marks: [] })),
  alone: null,
};

/** With no such character, the one who differs most. @param {Comparison} comparison @param {string} [number] @returns {Subject} */
function subjectOf(comparison, number, isAlone = false) {
  const { characters } = comparison;
  const character = characters.find((it) => it.number === number) ?? characters[0] ?? NOBODY;
  const clips = (isAlone && character.alone) || comparison.clips;
  return { comparison, character, tracks: character.tracks, clips };
}

/** The mark at which the wait began that this one ends, or else itself. @param {Track} track @param {Mark} mark @returns {Mark} */
function originOf(track, mark) {
  return mark.from ? originOf(track, track.marks[mark.from[0]]) : mark;
}

/** In the order in which each key first comes. @template T @param {T[]} items @param {(item: T) => string} keyOf */
function groupsOf(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item))?.push(item);
  return [...groups.values()];
}
