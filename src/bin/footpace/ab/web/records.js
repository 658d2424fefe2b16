// The blind rounds of this page, kept by the browser so that a reload loses none.

/** @typedef {{length: number, trials: Trial[]}} OpenRound The trials answered so far. */
/**
 * @typedef {object} Kept
 * @property {Round[]} rounds
 * @property {number} savedRounds How many of them are in a saved file.
 * @property {Record<string, OpenRound>} open By `clipsKey`.
 */

/** Pages on disk can share their storage. */
const STORAGE_KEY = `footpace-ab-1:${location.pathname}`;

/** A later run can put other clips under the same name. @param {{name: string, fingerprint: string}} clips */
function clipsKey({ name, fingerprint }) {
  return `${fingerprint}:${name}`;
}

class Records {
  /** False once the browser has refused to keep them. */
  lasts = true;
  /** @type {Kept} */
  #kept = { rounds: [], savedRounds: 0, open: {} };

  constructor() {
    addEventListener("beforeunload", (event) => {
      const { rounds, savedRounds, open } = this.#kept;
      const hasAnswers = Object.values(open).some(({ trials }) => trials.length > 0);
      if (!this.lasts && (hasAnswers || rounds.length > savedRounds)) event.preventDefault();
    });
  }

  /** Afresh, since another tab may have added to them. */
  read() {
    try {
      const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
      if (this.lasts && Array.isArray(stored.rounds) && stored.open) this.#kept = stored;
    } catch {
      // The next write replaces what is damaged, or finds that storage is refused.
    }
    return this.#kept;
  }

  /** @param {(kept: Kept) => unknown} change */
  update(change) {
    change(this.read());
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.#kept));
    } catch {
      this.lasts = false;
    }
  }
}
