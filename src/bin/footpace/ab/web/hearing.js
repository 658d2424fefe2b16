// Whether X has been played enough to answer.

/** Longer than the gap within a double press. */
const LEAST_HEARD_S = 0.5;

class Hearing {
  #comparison;
  /** @type {Map<Run, number>} */
  #lengths_s = new Map();
  #hasMetSound;

  /** @param {Comparison} comparison */
  constructor(comparison) {
    this.#comparison = comparison;
    this.#hasMetSound = !this.#soundsBetween(0, comparison.length_s);
  }

  /** Where a trial begins, so that none has to wait through a long silence. */
  get start_s() {
    const {
      clips: [a, b],
      length_s,
    } = this.#comparison;
    const first = a.waveform.findIndex((peak, index) => peak + b.waveform[index] > 0);
    return leadIn_s((first / a.waveform.length) * length_s);
  }

  /** @param {Run} run A run of X. @param {number} position_s How far it has come. */
  note(run, position_s) {
    if (position_s <= run.from_s) return;
    this.#lengths_s.set(run, position_s - run.from_s);
    this.#hasMetSound ||= this.#soundsBetween(run.from_s, position_s);
  }

  get isEnough() {
    const heard_s = [...this.#lengths_s.values()].reduce((sum_s, length_s) => sum_s + length_s, 0);
    return this.#hasMetSound && heard_s >= Math.min(LEAST_HEARD_S, this.#comparison.length_s / 2);
  }

  /** In either clip, since X's own sounds would give it away. @param {number} from_s @param {number} to_s */
  #soundsBetween(from_s, to_s) {
    const { clips, length_s } = this.#comparison;
    return clips.some(({ waveform }) => {
      const [from, to] = [from_s, to_s].map((time_s) => (time_s / length_s) * waveform.length);
      return waveform.slice(from, to).some((peak) => peak > 0);
    });
  }
}
