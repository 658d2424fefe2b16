// Whether an unnamed side has been played enough to answer.

/** Longer than the gap within a double press. */
const LEAST_HEARD_S = 0.5;

/** When the clips first differ; or, if they never do, first sound. @param {Clips} clips */
function tellingTime_s({ first_difference_s, sides: [{ waveform }], length_s }) {
  const firstSound = waveform.findIndex((peak) => peak > 0);
  return first_difference_s ?? (Math.max(0, firstSound) / waveform.length) * length_s;
}

class Hearing {
  #clips;
  #from_s;
  /** @type {Map<Run, number>} */
  #lengths_s = new Map();
  #hasMetSound;

  /** @param {Clips} clips */
  constructor(clips) {
    this.#clips = clips;
    this.#from_s = tellingTime_s(clips);
    this.#hasMetSound = !this.#soundsBetween(0, clips.length_s);
  }

  /** What comes before the first difference tells nothing. @param {Run} run @param {number} position_s How far it has come. */
  note(run, position_s) {
    const from_s = Math.max(run.from_s, this.#from_s);
    if (position_s <= from_s) return;
    this.#lengths_s.set(run, position_s - from_s);
    this.#hasMetSound ||= this.#soundsBetween(from_s, position_s);
  }

  get isEnough() {
    const heard_s = [...this.#lengths_s.values()].reduce((sum_s, length_s) => sum_s + length_s, 0);
    const left_s = this.#clips.length_s - this.#from_s;
    return this.#hasMetSound && heard_s > 0 && heard_s >= Math.min(LEAST_HEARD_S, left_s / 2);
  }

  /** In either clip, since a side's own sounds would give it away. @param {number} from_s @param {number} to_s */
  #soundsBetween(from_s, to_s) {
    const { sides, length_s } = this.#clips;
    return sides.some(({ waveform }) => {
      const [from, to] = [from_s, to_s].map((time_s) => (time_s / length_s) * waveform.length);
      return waveform.slice(from, Math.ceil(to)).some((peak) => peak > 0);
    });
  }
}
