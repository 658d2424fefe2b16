// The blind rounds of this page, kept by the browser so that a reload loses none.

/** @typedef {"abx" | "preference"} TestName */
/**
 * @typedef {object} Trial An answered one.
 * @property {string} scenario
 * @property {string} character The one who was heard alone, if any.
 * @property {string} clips Their fingerprint.
 * @property {boolean} identical
 * @property {boolean} matched In loudness.
 * @property {Side} x The side that played as X.
 * @property {Side | null} answer What X was taken for, or the side preferred; null for neither.
 * @property {string} note
 */
/**
 * @typedef {object} Round A finished one. It can outlast the page's data, so it has its own.
 * @property {string} id
 * @property {TestName} test
 * @property {string} listener
 * @property {string} experiment
 * @property {string[]} rules
 * @property {string[]} sounds
 * @property {string} finished In ISO 8601.
 * @property {Trial[]} trials
 * @property {boolean} [isPooled] It came from a file.
 * @property {boolean} [wasInDownload]
 */
/**
 * @typedef {object} OpenRound
 * @property {string} id
 * @property {string[]} scenarios One for each trial.
 * @property {boolean} matchesLoudness
 * @property {Trial[]} trials Those answered so far.
 */
/** @typedef {{listener: string, rounds: Round[], open: Record<string, OpenRound>}} Kept */

/** @type {TestName[]} */
const TEST_NAMES = ["abx", "preference"];

/** Pages on disk can share their storage. @param {number} version */
const storageKey = (version) => `footpace-ab-${version}:${location.pathname}`;

/** Its prefix keeps it text in a spreadsheet. @param {string} prefix @param {number} letters */
function randomId(prefix, letters) {
  const letter = () => Math.floor(Math.random() * 36).toString(36);
  return `${prefix}-${Array.from({ length: letters }, letter).join("")}`;
}

/** Stands in for the id of a round that has none. @param {string} finished @param {string} scenario */
const idByTime = (finished, scenario) => `round-${finished}-${scenario}`;

/** A later run can put other clips under the same name. @param {Comparison} comparison */
const clipsKey = ({ name, clips }) => `${clips.fingerprint}:${name}`;

/** Version 1 held ABX rounds of one scenario each, with no ids. @param {any} old @returns {Kept} */
function keptFromVersion1({ rounds = [], open = {} }) {
  const listener = randomId("listener", 5);
  /** @param {any[]} trials @param {string} scenario @param {string} clips */
  const inFull = (trials, scenario, clips, identical = false) =>
    trials.map((it) => ({
      ...it,
      scenario,
      clips,
      identical,
      matched: false,
      character: "",
      note: "",
    }));
  /** @param {any} round @returns {Round} */
  const finishedRound = ({ name, fingerprint, identical, rules, finished, trials }) => ({
    ...{ id: idByTime(finished, name), test: "abx", listener, experiment: "", finished },
    ...{ rules, sounds: ["", ""], trials: inFull(trials, name, fingerprint, identical) },
  });
  const openRounds = Object.entries(open).map(([key, { length, trials }]) => {
    const [fingerprint, name] = key.split(/:(.*)/s);
    const plan = { scenarios: Array(length).fill(name), matchesLoudness: false };
    return [key, { id: randomId("round", 12), ...plan, trials: inFull(trials, name, fingerprint) }];
  });
  return { listener, rounds: rounds.map(finishedRound), open: Object.fromEntries(openRounds) };
}

class Records {
  /** False once the browser has refused to keep them. */
  lasts = true;
  #kept = keptFromVersion1(stored(1) ?? {});

  constructor() {
    addEventListener("beforeunload", (event) => {
      const { rounds, open } = this.#kept;
      const answers = [...rounds, ...Object.values(open)].flatMap(({ trials }) => trials);
      if (!this.lasts && answers.length > 0) event.preventDefault();
    });
  }

  /** Afresh, since another tab may have added to them. */
  read() {
    if (this.lasts) this.#kept = stored(2) ?? this.#kept;
    return this.#kept;
  }

  /** @param {(kept: Kept) => unknown} change */
  update(change) {
    change(this.read());
    try {
      localStorage.setItem(storageKey(2), JSON.stringify(this.#kept));
    } catch {
      this.lasts = false;
    }
  }
}

/** @param {number} version */
function stored(version) {
  try {
    const kept = JSON.parse(localStorage.getItem(storageKey(version)) ?? "{}");
    return Array.isArray(kept.rounds) && kept.open ? kept : null;
  } catch {
    // The next write replaces what is damaged, or finds that storage is refused.
    return null;
  }
}
