// Streams both WAV files at once, one of them inaudibly: for clips too long to hold in memory.

const MOST_DRIFT_S = 0.05;
/** -120 dB. A stream that is muted or at 0 moves to another clock, and falls out of step. */
const INAUDIBLE_VOLUME = 1e-6;

/** @implements {Deck} */
class StreamingDeck {
  #streams;
  #onFailed;
  #gains = [1, 0];

  /** @param {HTMLAudioElement[]} streams @param {() => void} onEnded @param {(cause: string) => void} onFailed */
  constructor(streams, onEnded, onFailed) {
    this.#streams = streams;
    this.#onFailed = onFailed;
    streams[0].onended = onEnded;
    streams[0].ontimeupdate = () => this.#keepInStep();
    for (const stream of streams) stream.onerror = () => this.#fail(stream.error);
  }

  /** Gives null after `onFailed`. @param {Clips} clips @param {() => void} onEnded @param {(cause: string) => void} onFailed */
  static async load({ sides, fingerprint, length_s }, onEnded, onFailed) {
    const streams = sides.map(({ file }) => new Audio(`${fileUrl(file)}?${fingerprint}`));
    const opened = (/** @type {HTMLAudioElement} */ stream) =>
      new Promise((resolve) => (stream.onloadedmetadata = stream.onerror = resolve));
    await Promise.all(streams.map(opened));
    const bad = SIDES.filter((side) => !hasLength(streams[side], length_s));
    if (bad.length === 0) return new StreamingDeck(streams, onEnded, onFailed);
    const files = bad.map((side) => sides[side].file).join(" and ");
    const cause = bad.some((side) => streams[side].error)
      ? "missing or unreadable"
      : "cut short, or from another run";
    onFailed(`Cannot play ${files}: ${cause}. Copy the whole folder that footpace ab wrote.`);
    return null;
  }

  /** @param {number} from_s @param {number[]} gains */
  start(from_s, gains) {
    this.mix(gains);
    for (const stream of this.#streams) {
      stream.currentTime = from_s;
      stream.play().catch((error) => {
        // A stop that overtakes a start is no fault.
        if (error.name !== "AbortError") this.#fail(error);
      });
    }
  }

  /** @param {number[]} gains */
  mix(gains) {
    this.#gains = gains;
    this.#streams.forEach((stream, index) => {
      stream.volume = gains[index] || INAUDIBLE_VOLUME;
      // Phones and tablets may ignore the volume.
      stream.muted = gains[index] === 0 && matchMedia("(pointer: coarse)").matches;
    });
  }

  stop() {
    for (const stream of this.#streams) stream.pause();
  }

  /** Always A's clock, so that the playhead says nothing about which side is heard. */
  position_s() {
    return this.#streams[0].currentTime;
  }

  /** @param {{message: string} | null} error */
  #fail(error) {
    this.#onFailed(`The browser stopped playing: ${error?.message || "it gave no cause"}`);
  }

  #keepInStep() {
    const [heard, other] = this.#gains[0] > 0 ? this.#streams : this.#streams.toReversed();
    const settled = this.#streams.every((stream) => !stream.paused && !stream.seeking);
    if (settled && Math.abs(heard.currentTime - other.currentTime) > MOST_DRIFT_S) {
      // A seek takes time, so moving only one would leave it behind again.
      this.start(heard.currentTime, this.#gains);
    }
  }
}
