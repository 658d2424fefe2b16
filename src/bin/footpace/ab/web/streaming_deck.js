// Streams both WAV files at once, one of them inaudibly: for clips too long to hold in memory.

const MOST_DRIFT_S = 0.05;
/** -120 dB. A stream that is muted or at 0 moves to another clock, and falls out of step. */
const INAUDIBLE_VOLUME = 1e-6;

/** @implements {Deck} */
class StreamingDeck {
  #streams;
  /** @type {Side} */
  #side = 0;

  /** @param {HTMLAudioElement[]} streams @param {() => void} onEnded */
  constructor(streams, onEnded) {
    this.#streams = streams;
    streams[0].onended = onEnded;
    streams[0].ontimeupdate = () => this.#keepInStep();
  }

  /** @param {string[]} paths @param {() => void} onEnded */
  static async load(paths, onEnded) {
    const streams = paths.map((path) => new Audio(fileUrl(path)));
    const opened = (/** @type {HTMLAudioElement} */ stream) =>
      new Promise((resolve, reject) => {
        stream.onloadedmetadata = resolve;
        stream.onerror = reject;
      });
    await Promise.all(streams.map(opened));
    return new StreamingDeck(streams, onEnded);
  }

  /** @param {number} from_s @param {Side} side */
  start(from_s, side) {
    this.hear(side);
    for (const stream of this.#streams) {
      stream.currentTime = from_s;
      stream.play().catch((error) => {
        // A stop that overtakes a start is no fault.
        if (error.name !== "AbortError") throw error;
      });
    }
  }

  /** @param {Side} side */
  hear(side) {
    this.#side = side;
    this.#streams.forEach((stream, index) => {
      stream.volume = index === side ? 1 : INAUDIBLE_VOLUME;
      // Phones and tablets may ignore the volume.
      stream.muted = index !== side && matchMedia("(pointer: coarse)").matches;
    });
  }

  stop() {
    for (const stream of this.#streams) stream.pause();
  }

  /** Always A's clock, so that the playhead says nothing about which side is heard. */
  position_s() {
    return this.#streams[0].currentTime;
  }

  #keepInStep() {
    const [heard, other] = [this.#streams[this.#side], this.#streams[1 - this.#side]];
    const settled = this.#streams.every((stream) => !stream.paused && !stream.seeking);
    if (settled && Math.abs(heard.currentTime - other.currentTime) > MOST_DRIFT_S) {
      // A seek takes time, so moving only one would leave it behind again.
      this.start(heard.currentTime, this.#side);
    }
  }
}
