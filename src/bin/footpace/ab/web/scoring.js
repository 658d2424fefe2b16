// The statistics of the blind tests.

const SIGNIFICANCE = 0.05;

/** @param {Trial[]} trials Of ABX rounds. */
function scoreOf(trials) {
  const right = trials.filter(({ x, answer }) => x === answer).length;
  return { right, of: trials.length, p: chanceOfAtLeast(right, trials.length, 0.5) };
}

/** The binomial tail. @param {number} count @param {number} trials @param {number} chance Of each. */
function chanceOfAtLeast(count, trials, chance) {
  // In logarithms, since a pool can hold thousands of trials.
  let logOfExactly = trials * Math.log(chance);
  let sum = 0;
  for (let exactly = trials; exactly >= count; exactly--) {
    sum += Math.exp(logOfExactly);
    logOfExactly += Math.log((exactly / (trials - exactly + 1)) * ((1 - chance) / chance));
  }
  return Math.min(1, Number(sum.toPrecision(13)));
}

/** Clopper and Pearson's exact interval for a share. @param {number} count @param {number} trials */
function intervalOf(count, trials) {
  /** @param {number} count */
  function lowest(count) {
    let [low, high] = [0, 1];
    for (let halving = 0; halving < 30; halving++) {
      const middle = (low + high) / 2;
      if (chanceOfAtLeast(count, trials, middle) < SIGNIFICANCE / 2) low = middle;
      else high = middle;
    }
    return low;
  }
  return [lowest(count), 1 - lowest(trials - count)];
}

/** Such as `= 0.035`. Only certainty is 1. @param {number} p */
function pText(p) {
  if (p > 0.999 && p < 1) return "> 0.999";
  return `= ${Number(p.toPrecision(p > 0.99 ? 3 : 2))}`;
}
