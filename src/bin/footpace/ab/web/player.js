// One transport for both clips, whichever deck plays them.

/**
 * @typedef {object} Deck Plays both clips together, with one side audible.
 * @property {(from_s: number, side: Side) => void} start
 * @property {(side: Side) => void} hear
 * @property {() => void} stop
 * @property {() => number} position_s
 */

/** @typedef {{from_s: number}} Run Playing without a break, or resting. */

/** A file whose length is further than this from the page's is of another run, or cut short. */
const LENGTH_TOLERANCE_S = 0.05;

/** @param {{duration: number}} audio @param {number} length_s */
function hasLength({ duration }, length_s) {
  return Math.abs(duration - length_s) <= LENGTH_TOLERANCE_S;
}

/**
 * Sends `change` whenever anything but the running position changes, and then `seek` if the
 * listener has moved the playhead or set it going.
 */
class Player extends EventTarget {
  playing = false;
  looping = true;
  length_s = 0;
  notice = "";
  hasFailed = false;
  /** @type {Run} */
  run = { from_s: 0 };
  /** @type {Deck | null} */
  #deck = null;
  /** @type {Side} */
  #side = 0;
  #loads = 0;

  /** @param {Comparison} comparison @param {number} position_s */
  async load(comparison, position_s) {
    const load = ++this.#loads;
    const fresh = { length_s: comparison.length_s, notice: "", hasFailed: false };
    this.#change(
      () => {
        this.#deck = null;
        Object.assign(this, fresh);
      },
      clamp(position_s, 0, fresh.length_s),
    );
    const onEnded = () => this.#change(() => (this.playing &&= this.looping), 0);
    const onFailed = (/** @type {string} */ cause) => load === this.#loads && this.#fail(cause);
    const exact = await ExactDeck.load(comparison, onEnded).catch(() => null);
    const deck = exact ?? (await StreamingDeck.load(comparison, onEnded, onFailed));
    if (!deck || load !== this.#loads) return;
    this.#change(() => {
      this.#deck = deck;
      if (exact) return;
      this.notice =
        "These clips stream from disk, so a switch can be a few hundredths of a second off.";
    });
  }

  get ready() {
    return this.#deck !== null;
  }

  get position_s() {
    const position_s = this.playing && this.#deck ? this.#deck.position_s() : this.run.from_s;
    return clamp(position_s, 0, this.length_s);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    if (playing === this.playing || this.hasFailed) return;
    const atEnd = this.position_s >= this.length_s;
    this.#change(() => (this.playing = playing), atEnd ? 0 : this.position_s);
    if (playing) this.dispatchEvent(new Event("seek"));
  }

  toggleLoop() {
    this.looping = !this.looping;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} position_s */
  seek(position_s) {
    this.#change(() => {}, clamp(position_s, 0, this.length_s));
    this.dispatchEvent(new Event("seek"));
  }

  /** Switches with no gap. @param {Side} side */
  hear(side) {
    this.#side = side;
    this.#deck?.hear(side);
  }

  /**
   * Switches through a short silence, also to the side already heard. Otherwise a seamless switch
   * from A to X would show that X is A.
   * @param {Side} side
   */
  hearAfterBreak(side) {
    this.#change(() => (this.#side = side));
  }

  /** @param {string} cause */
  #fail(cause) {
    this.#change(() => {
      this.#deck = null;
      Object.assign(this, { playing: false, hasFailed: true, notice: cause });
    });
  }

  /** Stops the deck, makes a change, and carries on. @param {() => void} change */
  #change(change, from_s = this.position_s) {
    this.#deck?.stop();
    this.run = { from_s };
    change();
    if (this.playing) this.#deck?.start(from_s, this.#side);
    this.dispatchEvent(new Event("change"));
  }
}
