// The preset and its main settings.

import { byId, causeOf, choice, choose, make, onChoice, say } from "./dom.js";

/**
 * @import { Rules } from "../footpace/walkers.js"
 * @import { Recordings } from "./recordings.js"
 * @typedef {object} Setting
 * @property {string} name As in TOML.
 * @property {string} label
 * @property {(preset: Rules) => boolean} [isRead] Whether this preset's rules read it.
 * @property {[min: number, max: number, step: number, unit: string]} [slider]
 * @property {[off: unknown, on: unknown]} [values] Of a switch that is no boolean.
 */

/** @param {Rules} rules */ const natural = (rules) => rules.natural_rules === true;
/** @param {Rules} rules */ const shooter = (rules) => !natural(rules);
/** @param {Rules} rules */ const threshold = (rules) => rules.quiet_rule === "threshold";

/** @type {Setting[]} */
// prettier-ignore
const SETTINGS = [
  { name: "hearing_radius_m", label: "Reach at full volume", slider: [0, 100, 1, "m"] },
  { name: "quiet_volume", label: "Quiet step volume", slider: [0, 0.5, 0.01, ""] },
  { name: "interval_ms", label: "Time between steps", slider: [200, 800, 10, "ms"], isRead: shooter },
  { name: "threshold_share", label: "Silent up to", slider: [0.2, 1.5, 0.025, "× run"], isRead: threshold },
  { name: "walk_steps_per_minute", label: "Walking cadence", slider: [60, 180, 5, "a minute"], isRead: natural },
  { name: "run_steps_per_minute", label: "Running cadence", slider: [120, 300, 5, "a minute"], isRead: natural },
  { name: "jumps", label: "Jumps" },
  { name: "landings", label: "Landings" },
  { name: "held_steps", label: "Held steps", isRead: threshold },
  { name: "forgiveness", label: "Forgiveness", isRead: threshold },
  { name: "scuffs", label: "Scuffs", isRead: natural },
  { name: "legs", label: "Four legs", values: [2, 4], isRead: natural },
];

/** @type {Record<string, string>} */
const ABOUT = {
  consistent: "For stealth: a walk or a crouch is silent under the threshold.",
  legacy: "An older shooter's rules: a walk is silent, but a crouch is loud.",
  classic: "The stock Source engine: nothing is quiet but going slowly.",
  natural: "For any other game: cadence and volume follow speed.",
  proposal: "The proposal behind consistent, with its author's constants.",
};

/** @param {string[]} presets The first is in force at the start. @param {Recordings} recordings */
export function showRules(presets, recordings) {
  /** @param {string} preset */
  function usePreset(preset) {
    const base = recordings.start(preset, {});
    /** @type {Rules} */
    let changes = {};
    /** Gives the value that is then in force. @param {string} name @param {unknown} value */
    const change = (name, value) => {
      const wanted = { ...changes, [name]: value };
      if (value === base[name]) delete wanted[name];
      try {
        recordings.start(preset, wanted);
        changes = wanted;
        say("rules-error", "");
      } catch (error) {
        say("rules-error", `Not changed: ${causeOf(error).replace(/^line \d+: /, "")}.`);
      }
      return changes[name] ?? base[name];
    };
    const settings = SETTINGS.filter(({ isRead }) => isRead?.(base) ?? true);
    byId("settings").replaceChildren(...settings.map((it) => control(it, base[it.name], change)));
    choose("preset", preset);
    say("about-preset", ABOUT[preset] ?? "");
    say("rules-error", "");
  }
  byId("presets").append(...presets.map((preset) => choice("preset", preset)));
  onChoice("presets", usePreset);
  usePreset(presets[0]);
}

/** @param {Setting} setting @param {unknown} value @param {(name: string, value: unknown) => unknown} change */
function control({ name, label, slider, values: [off, on] = [false, true] }, value, change) {
  const input = make("input", { id: name });
  if (!slider) {
    Object.assign(input, { type: "checkbox", checked: value === on });
    input.onchange = () => (input.checked = change(name, input.checked ? on : off) === on);
    return make("label", { className: "switch", title: name }, input, label);
  }
  const [min, max, step, unit] = slider;
  const shown = make("span", { ariaHidden: "true" });
  const show = () => (shown.textContent = input.ariaValueText = `${input.value} ${unit}`.trim());
  Object.assign(input, { type: "range", min, max, step, value, oninput: show });
  // On release, so that one drag begins one recording.
  input.onchange = () => ((input.value = String(change(name, input.valueAsNumber))), show());
  show();
  return make("label", { className: "slider", title: name }, label, shown, input);
}
