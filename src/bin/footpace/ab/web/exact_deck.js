// Plays A and B on one Web Audio clock, so a switch lands on the same sample.

const FADE_S = 0.005;
/** Lets both sources be scheduled before either starts, and an earlier pair fade out. */
const START_DELAY_S = 0.03;

/** Made at the first press of Play, as browsers ask. @type {AudioContext | undefined} */
let audioContext;

/** @implements {Deck} */
class ExactDeck {
  #buffers;
  #onEnded;
  /** @type {{source: AudioBufferSourceNode, level: GainNode}[]} */
  #voices = [];
  #from_s = 0;
  #startedAt_s = 0;

  /** @param {AudioBuffer[]} buffers @param {() => void} onEnded */
  constructor(buffers, onEnded) {
    this.#buffers = buffers;
    this.#onEnded = onEnded;
  }

  /** @param {Clips} clips @param {() => void} onEnded */
  static async load({ audio_script, fingerprint, sample_rate_hz, length_s }, onEnded) {
    if (!audio_script) return null;
    /** @type {string[]} */
    const encoded = await readScript(audio_script, fingerprint);
    const decoder = new OfflineAudioContext(2, 1, sample_rate_hz);
    const buffers = await Promise.all(
      encoded.map((text) => decoder.decodeAudioData(bytesOfBase64(text))),
    );
    return buffers.every((buffer) => hasLength(buffer, length_s))
      ? new ExactDeck(buffers, onEnded)
      : null;
  }

  /** @param {number} from_s @param {number[]} gains */
  start(from_s, gains) {
    const { sampleRate } = this.#buffers[0];
    // Otherwise an iPhone with its ringer off is silent.
    Object.assign(Reflect.get(navigator, "audioSession") ?? {}, { type: "playback" });
    const context = (audioContext ??= new AudioContext({ sampleRate }));
    context.resume();
    this.#from_s = from_s;
    this.#startedAt_s = context.currentTime + START_DELAY_S;
    this.#voices = this.#buffers.map((buffer) => {
      const source = new AudioBufferSourceNode(context, { buffer });
      const level = new GainNode(context, { gain: 0 });
      source.connect(level).connect(context.destination);
      return { source, level };
    });
    for (const { source } of this.#voices) source.start(this.#startedAt_s, from_s);
    this.#voices[0].source.onended = this.#onEnded;
    // A fade at the very start would blunt a step at time 0.
    this.#fadeTo(gains, from_s > 0 ? this.#startedAt_s : context.currentTime);
  }

  /** @param {number[]} gains */
  mix(gains) {
    this.#fadeTo(gains, audioContext?.currentTime ?? 0);
  }

  stop() {
    const now_s = audioContext?.currentTime ?? 0;
    this.#fadeTo([0, 0], now_s);
    for (const { source } of this.#voices.splice(0)) {
      source.onended = null;
      source.stop(now_s + START_DELAY_S);
    }
  }

  position_s() {
    const heard_s = (audioContext?.currentTime ?? 0) - outputLatency_s();
    return this.#from_s + Math.max(0, heard_s - this.#startedAt_s);
  }

  /** @param {number[]} gains @param {number} at_s */
  #fadeTo(gains, at_s) {
    this.#voices.forEach(({ level }, index) => {
      level.gain.cancelScheduledValues(at_s);
      level.gain.setTargetAtTime(gains[index], at_s, FADE_S / 3);
    });
  }
}

/** Firefox on Linux can freeze for good if it is asked while the output starts. */
function outputLatency_s() {
  return navigator.userAgent.includes("Firefox") ? 0 : (audioContext?.outputLatency ?? 0);
}

/** @param {string} text */
function bytesOfBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes.buffer;
}
