// Play, cut wherever the rules change. A trace holds no rules, so each piece is kept with its own.

import { byId, counted, make } from "./dom.js";
import { logDivider } from "./log.js";

/**
 * @import { Game } from "../game/game.js"
 * @typedef {{ name: string, from_s: number, isKept: boolean, trace: Blob | null,
 *   item: HTMLElement, length: HTMLElement }} Recording
 */

/** Traces are kept in memory. With this, a page that is left idle does not grow. */
const LONGEST_S = 600;

/** @param {string} name @param {() => Blob} contents */
function saveButton(name, contents) {
  const onclick = () => {
    const href = URL.createObjectURL(contents());
    make("a", { href, download: name }).click();
    // The browser reads it after the click has returned.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return make("button", { type: "button", ariaLabel: `Save ${name}`, onclick }, `↓ ${name}`);
}

export class Recordings {
  /** @type {Recording | undefined} */
  #live;
  #count = 0;
  #restart = () => {};

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /**
   * Puts these rules in force, in a new recording. If they are refused, the old one goes on.
   * @param {string} preset @param {Record<string, unknown>} changes
   */
  start(preset, changes) {
    const { walkers, speaker, time_s } = this.game;
    const lines = Object.entries({ preset, ...changes }).map(
      ([name, value]) => `${name} = ${JSON.stringify(value)}`,
    );
    const trace = this.#live?.isKept ? this.#liveTrace() : null;
    const [rules, toml] = walkers.start(lines.join("\n"), { traced: true });
    speaker?.set({ rules });
    this.#restart = () => this.start(preset, changes);

    if (this.#live && trace) {
      this.#live.trace = trace;
      this.#live.item.classList.remove("live");
    } else if (this.#live) {
      // As while a slider is nudged: there is no play to keep, and no file has its name yet.
      this.#live.item.remove();
      this.#count--;
    }
    const changed = Object.keys(changes).length;
    const title = preset + (changed ? `, ${counted(changed, "change")}` : "");
    this.#live = this.#add(`play-${++this.#count}`, title, toml, time_s);
    logDivider(`${this.#live.name}: ${title}`);
    return rules;
  }

  /** Call it after every tick. */
  follow() {
    if (!this.#live) return;
    const { time_s, player } = this.game;
    this.#live.isKept ||= player.body.speed_m_per_s > 0 || !player.body.isGrounded;
    const length_s = Math.floor(time_s - this.#live.from_s);
    const length = `${Math.floor(length_s / 60)}:${String(length_s % 60).padStart(2, "0")}`;
    if (this.#live.length.textContent !== length) this.#live.length.textContent = length;
    if (length_s >= LONGEST_S) this.#restart();
  }

  #liveTrace() {
    return new Blob([this.game.walkers.trace()], { type: "text/csv" });
  }

  /** @param {string} name @param {string} title @param {string} toml @param {number} from_s */
  #add(name, title, toml, from_s) {
    const [item, length] = [make("li", { className: "live" }), make("span", {}, "0:00")];
    /** @type {Recording} */
    const recording = { name, from_s, isKept: false, trace: null, item, length };
    /** @param {() => Blob} contents */
    const keeping = (contents) => () => ((recording.isKept = true), contents());
    item.append(
      make("p", {}, make("b", {}, title), length),
      saveButton(
        `${name}.toml`,
        keeping(() => new Blob([toml], { type: "application/toml" })),
      ),
      saveButton(
        `${name}.csv`,
        keeping(() => recording.trace ?? this.#liveTrace()),
      ),
    );
    byId("recordings").prepend(item);
    byId("command").textContent = `footpace events ${name}.csv --rules ${name}.toml`;
    return recording;
  }
}
