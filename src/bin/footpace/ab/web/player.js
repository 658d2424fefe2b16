// One transport for both clips, whichever deck plays them.

/**
 * @typedef {object} Deck Plays both clips together, with one side audible.
 * @property {(from_s: number, gains: number[]) => void} start
 * @property {(gains: number[]) => void} mix
 * @property {() => void} stop
 * @property {() => number} position_s
 */

/** @typedef {{from_s: number}} Run Playing without a break, or resting. */

/** @typedef {{start_s: number, gains: number[]}} Excerpt Where the clips begin and loop, and each one's gain. */

/** @type {Excerpt} */
const WHOLE_CLIPS = { start_s: 0, gains: [1, 1] };
const REPLACED_NOTICE =
  "footpace ab has written other clips into this folder. Reload the page to hear them.";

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
  #excerpt = WHOLE_CLIPS;
  #loads = 0;

  constructor() {
    super();
    addEventListener("focus", () => this.#checkFolder());
  }

  /** @param {Clips} clips @param {number} position_s */
  async load(clips, position_s) {
    const load = ++this.#loads;
    const fresh = { length_s: clips.length_s, notice: "", hasFailed: false };
    this.#change(
      () => {
        this.#deck = null;
        Object.assign(this, fresh);
      },
      clamp(position_s, 0, fresh.length_s),
    );
    const onEnded = () =>
      this.#change(() => (this.playing &&= this.looping), this.#excerpt.start_s);
    const onFailed = (/** @type {string} */ cause) => load === this.#loads && this.#fail(cause);
    const exact = await ExactDeck.load(clips, onEnded).catch(() => null);
    const deck = exact ?? (await StreamingDeck.load(clips, onEnded, onFailed));
    if ((await this.#checkFolder()) || !deck || load !== this.#loads) return;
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
    this.#change(() => (this.playing = playing), atEnd ? this.#excerpt.start_s : this.position_s);
    if (!playing) return;
    this.dispatchEvent(new Event("seek"));
    this.#checkFolder();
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

  rewind() {
    this.seek(this.#excerpt.start_s);
  }

  /** @param {Excerpt} excerpt */
  setExcerpt(excerpt) {
    this.#change(() => (this.#excerpt = excerpt));
  }

  /** Switches with no gap. @param {Side} side */
  hear(side) {
    this.#side = side;
    this.#deck?.mix(this.#gains);
  }

  /**
   * Switches through a short silence, also to the side already heard. Otherwise a seamless switch
   * from A to X would show that X is A.
   * @param {Side} side
   */
  hearAfterBreak(side) {
    this.#change(() => (this.#side = side));
  }

  get #gains() {
    return this.#excerpt.gains.map((gain, side) => (side === this.#side ? gain : 0));
  }

  /** Stops for good if the clips are no longer those of the page's words, and says whether it has. */
  async #checkFolder() {
    const isReplaced = await isFolderReplaced();
    if (isReplaced) this.#fail(REPLACED_NOTICE);
    return isReplaced;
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
    if (this.playing) this.#deck?.start(from_s, this.#gains);
    this.dispatchEvent(new Event("change"));
  }
}
