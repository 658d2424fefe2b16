// The score of a blind round, and the results file.

/** @typedef {{x: Side, answer: Side}} Trial */
/**
 * @typedef {object} Round A finished one. It can outlast the page's data, so it has its own.
 * @property {string} name The scenario's.
 * @property {string} fingerprint
 * @property {boolean} identical
 * @property {string[]} rules
 * @property {string} finished In ISO 8601.
 * @property {Trial[]} trials
 */

const SIGNIFICANCE = 0.05;

/** @param {Round} round */
function scoreOf({ trials }) {
  const right = trials.filter(({ x, answer }) => x === answer).length;
  return { right, of: trials.length, p: chanceOfAtLeast(right, trials.length) };
}

/** The one-sided binomial p-value: how often guessing does this well. @param {number} right @param {number} trials */
function chanceOfAtLeast(right, trials) {
  let ways = 1;
  let waysInAll = 0;
  for (let wrong = 0; wrong <= trials - right; wrong++) {
    waysInAll += ways;
    ways = (ways * (trials - wrong)) / (wrong + 1);
  }
  return waysInAll / 2 ** trials;
}

/** @param {number} p */
function pText(p) {
  return String(Number(p.toPrecision(2)));
}

/** Quoted, and with a leading apostrophe if a spreadsheet would run it as a formula. @param {string} text */
function csvText(text) {
  const guarded = /^(\s*[=+\-@]|[\t\r\n])/.test(text) ? `'${text}` : text;
  return `"${guarded.replaceAll('"', '""')}"`;
}

/** A row for each trial. @param {Round[]} rounds */
function resultsCsv(rounds) {
  const header =
    "round,finished,scenario,a_rules,b_rules,trial,x,answer,correct,score,trials,p_value";
  const rows = rounds.flatMap((round, roundIndex) => {
    const { right, of, p } = scoreOf(round);
    const names = [round.name, ...round.rules].map(csvText);
    return round.trials.map(({ x, answer }, trialIndex) => {
      const trial = [trialIndex + 1, LETTERS[x], LETTERS[answer], Number(x === answer)];
      return [roundIndex + 1, round.finished, ...names, ...trial, right, of, p].join(",");
    });
  });
  return [header, ...rows, ""].join("\r\n");
}
