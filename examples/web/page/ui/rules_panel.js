// The preset and its main settings.

import { byId, causeOf, choice, choose, counted, make, onChoice, say } from "./dom.js";
import { PRESETS, SETTINGS } from "./settings.js";

/**
 * @import { Rules } from "../footpace/walkers.js"
 * @import { Recordings } from "./recordings.js"
 * @import { Setting } from "./settings.js"
 * @typedef {(name: string, value: unknown) => unknown} Change Gives the value that is then in force.
 */

/** A slider's keys each make a change, and those that come within this time count as one. */
const SETTLE_MS = 600;

/** @param {Recordings} recordings */
export function showRules(recordings) {
  /** @param {string} preset @param {Rules} changes */
  function use(preset, changes) {
    const lines = Object.entries({ preset, ...changes }).map(
      ([name, value]) => `${name} = ${JSON.stringify(value)}`,
    );
    const changed = Object.keys(changes).length;
    const title = preset + (changed ? ` with ${counted(changed, "change")}` : "");
    const rules = recordings.useRules(lines.join("\n"), title);
    Object.assign(byId("reset"), { hidden: changed === 0, textContent: `Reset ${preset}` });
    say("rules-error", "");
    return rules;
  }

  /** @param {string} preset */
  function usePreset(preset) {
    const base = use(preset, {});
    const settings = SETTINGS.filter(({ isRead }) => isRead?.(base) ?? true);
    /** @type {Rules} */
    let changes = {};
    /** @type {Change} */
    const change = (name, value) => {
      const wanted = { ...changes, [name]: value };
      if (value === base[name]) delete wanted[name];
      try {
        if (wanted[name] !== changes[name]) use(preset, wanted);
        changes = wanted;
      } catch (error) {
        say("rules-error", `Not changed: ${inPlainWords(causeOf(error), settings)}.`);
      }
      return changes[name] ?? base[name];
    };
    byId("settings").replaceChildren(...settings.map((it) => control(it, base[it.name], change)));
    byId("reset").onclick = () => (usePreset(preset), byId("stage").focus({ preventScroll: true }));
    choose("preset", preset);
    say("about-preset", PRESETS[preset]);
  }
  byId("presets").append(...Object.keys(PRESETS).map((preset) => choice("preset", preset)));
  onChoice("presets", usePreset);
  usePreset(Object.keys(PRESETS)[0]);
}

/** With the sliders' labels in place of a rules file's keys. @param {string} cause @param {Setting[]} settings */
function inPlainWords(cause, settings) {
  /** @param {string} word */
  const labelled = (word) =>
    settings.find(({ name }) => name === word)?.label.toLowerCase() ?? word;
  return cause.replace(/^line \d+: /, "").replaceAll(/\w+/g, labelled);
}

/** @param {Setting} setting @param {unknown} value @param {Change} change */
function control({ name, label, about, slider, values: [off, on] = [false, true] }, value, change) {
  const [input, note] = [make("input", { id: name }), make("small", { className: "note" }, about)];
  if (!slider) {
    Object.assign(input, { type: "checkbox", checked: value === on });
    input.onchange = () => (input.checked = change(name, input.checked ? on : off) === on);
    return make("label", { className: "switch", title: name }, input, label, note);
  }
  const [min, max, step, unit] = slider;
  const shown = make("span", { ariaHidden: "true" });
  const show = () => (shown.textContent = input.ariaValueText = `${input.value} ${unit}`.trim());
  let timer = 0;
  const settle = () => {
    // Another preset may have taken its place by now.
    if (input.isConnected) input.value = String(change(name, input.valueAsNumber));
    show();
  };
  Object.assign(input, { type: "range", min, max, step, value });
  input.oninput = () => (clearTimeout(timer), show());
  input.onchange = () => (clearTimeout(timer), (timer = setTimeout(settle, SETTLE_MS)));
  show();
  return make("label", { className: "slider", title: name }, label, shown, input, note);
}
