// One transport for both clips, whichever deck plays them.

/**
 * @typedef {object} Deck Plays both clips together, with one side audible.
 * @property {(from_s: number, side: Side) => void} start
 * @property {(side: Side) => void} hear
 * @property {() => void} stop
 * @property {() => number} position_s
 */

/** Sends `change` whenever anything but the running position changes. */
class Player extends EventTarget {
  playing = false;
  looping = true;
  length_s = 0;
  notice = "";
  /** @type {Deck | null} */
  #deck = null;
  /** @type {Side} */
  #side = 0;
  #rest_s = 0;
  #loads = 0;

  /** @param {Comparison} comparison */
  async load({ audio_script, clips, length_s, sample_rate_hz }) {
    const load = ++this.#loads;
    this.#change(() => {
      this.#deck = null;
      this.#rest_s = 0;
      this.length_s = length_s;
      this.notice = "";
    });
    const files = clips.map((clip) => clip.file);
    const onEnded = () => this.#change(() => (this.playing &&= this.looping), 0);
    const exact = audio_script
      ? await ExactDeck.load(audio_script, sample_rate_hz, onEnded).catch(() => null)
      : null;
    const deck = exact ?? (await StreamingDeck.load(files, onEnded).catch(() => null));
    if (load !== this.#loads) return;
    this.#change(() => {
      this.#deck = deck;
      if (!deck) {
        this.playing = false;
        this.notice = `Cannot play ${files.join(" and ")}. Keep them in the same folder as this page.`;
      } else if (!exact) {
        this.notice =
          "These clips stream from disk, so a switch can be a few hundredths of a second off.";
      }
    });
  }

  get ready() {
    return this.#deck !== null;
  }

  get position_s() {
    const position_s = this.playing && this.#deck ? this.#deck.position_s() : this.#rest_s;
    return clamp(position_s, 0, this.length_s);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    if (playing === this.playing) return;
    const atEnd = this.position_s >= this.length_s;
    this.#change(() => (this.playing = playing), atEnd ? 0 : this.position_s);
  }

  toggleLoop() {
    this.looping = !this.looping;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} position_s */
  seek(position_s) {
    this.#change(() => {}, clamp(position_s, 0, this.length_s));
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

  /** Stops the deck, makes a change, and carries on. @param {() => void} change */
  #change(change, from_s = this.position_s) {
    this.#deck?.stop();
    this.#rest_s = from_s;
    change();
    if (this.playing) this.#deck?.start(this.#rest_s, this.#side);
    this.dispatchEvent(new Event("change"));
  }
}
