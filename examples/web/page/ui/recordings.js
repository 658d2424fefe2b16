// The play as a trace, and each set of rules that it was played under.

import { byId, make, say } from "./dom.js";
import { logDivider } from "./log.js";

/**
 * @import { Rules } from "../footpace/walkers.js"
 * @import { Game } from "../game/game.js"
 * @typedef {{ name: string, from_s: number, played_s: number, saved_s: number, trace: Blob | null,
 *   item: HTMLElement }} Recording `played_s` and `saved_s` are when each last happened.
 * @typedef {{ name: string, toml: string, isKept: boolean, forget: () => void }} Stretch
 *   The time under one set of rules.
 */

/** Traces are kept in memory. With this, a page that is left idle does not grow. */
const LONGEST_S = 600;

/** @param {string} name @param {string} title @param {() => Blob} contents */
function fileItem(name, title, contents) {
  const onclick = () => {
    const href = URL.createObjectURL(contents());
    make("a", { href, download: name }).click();
    // The browser reads it after the click has returned.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const button = make(
    "button",
    { type: "button", ariaLabel: `Save ${name}`, onclick },
    `↓ ${name}`,
  );
  return make("li", {}, button, make("span", {}, title));
}

export class Recordings {
  /** Those in force. @type {Rules} */
  rules = {};
  /** Newest first. @type {Recording[]} */
  #recordings = [];
  /** @type {Stretch[]} */
  #stretches = [];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    addEventListener("beforeunload", (event) => {
      if (this.#recordings.some((it) => it.played_s > it.saved_s)) event.preventDefault();
    });
  }

  /** Puts these rules in force. If they are refused, nothing changes. @param {string} toml @param {string} title */
  useRules(toml, title) {
    const { walkers, speaker } = this.game;
    const isFirst = this.#recordings.length === 0;
    const [rules, fullToml] = isFirst
      ? walkers.start(toml, { traced: true })
      : walkers.change(toml);
    speaker?.set({ rules });
    if (isFirst) this.#addRecording();
    this.#addStretch(title, fullToml);
    return (this.rules = rules);
  }

  /** Call it after every tick. */
  follow() {
    const [[recording], [stretch]] = [this.#recordings, this.#stretches];
    const { time_s, player, walkers } = this.game;
    const length_s = Math.floor(time_s - recording.from_s);
    const length = `recording, ${Math.floor(length_s / 60)}:${String(length_s % 60).padStart(2, "0")}`;
    const shown = /** @type {Element} */ (recording.item.lastElementChild);
    if (shown.textContent !== length) shown.textContent = length;
    if (player.body.speed_m_per_s > 0 || !player.body.isGrounded) {
      [recording.played_s, stretch.isKept] = [time_s, true];
      say("command", `footpace events ${recording.name} --rules ${stretch.name}`);
    } else if (length_s >= LONGEST_S) {
      recording.trace = this.#liveTrace();
      shown.textContent = `until ${time_s.toFixed(0)} s`;
      if (recording.played_s < 0) this.#recordings.shift()?.item.remove();
      walkers.start(stretch.toml, { traced: true });
      this.#addRecording();
    }
  }

  #liveTrace() {
    return new Blob([this.game.walkers.trace()], { type: "text/csv" });
  }

  #addRecording() {
    const name = `play-${this.#recordings.length + 1}.csv`;
    const item = fileItem(name, "", () => {
      recording.saved_s = this.game.time_s;
      return recording.trace ?? this.#liveTrace();
    });
    /** @type {Recording} */
    const recording = {
      name,
      from_s: this.game.time_s,
      played_s: -1,
      saved_s: -1,
      trace: null,
      item,
    };
    this.#recordings.unshift(recording);
    byId("traces").prepend(item);
  }

  /** @param {string} title @param {string} toml */
  #addStretch(title, toml) {
    // With no play under them and no file of their name, the last rules are not worth keeping.
    if (this.#stretches[0]?.isKept === false) this.#stretches.shift()?.forget();
    const name = `rules-${this.#stretches.length + 1}.toml`;
    const item = fileItem(name, `${title}, from ${this.game.time_s.toFixed(1)} s`, () => {
      stretch.isKept = true;
      return new Blob([toml], { type: "application/toml" });
    });
    const divider = logDivider(`${name}: ${title}`);
    const forget = () => (item.remove(), (divider.textContent = title));
    const stretch = { name, toml, isKept: false, forget };
    this.#stretches.unshift(stretch);
    byId("rule-files").prepend(item);
  }
}
