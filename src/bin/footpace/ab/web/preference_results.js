// What preference rounds show: the counts by scenario, with an interval, and the notes.

/** @typedef {(Side | null)[]} Votes */

/** For A, for B and for neither. @param {Votes} votes */
function countsOf(votes) {
  return [0, 1, null].map((side) => votes.filter((it) => it === side).length);
}

/** @param {Votes} votes */
function standingOf(votes) {
  const [a, b, neither] = countsOf(votes);
  return { a, b, neither, interval: intervalOf(b, a + b) };
}

/** The side that one listener chose more often. @param {Votes} votes @returns {Side | null} */
function leaningOf(votes) {
  const [a, b] = countsOf(votes);
  return a === b ? null : a > b ? 0 : 1;
}

/** @param {string} name @param {Votes} votes */
function votesRow(name, votes) {
  const { a, b, neither, interval } = standingOf(votes);
  const [low, high, share] = [...interval, b / (a + b)].map((it) => Math.round(100 * it));
  const style = `--low: ${low}%; --high: ${high}%; --share: ${share}%`;
  const row = tableRow([name, ...[a, b, neither].map(String)]);
  const bar = html("span", { class: "interval", style });
  row.append(a + b > 0 ? html("td", {}, `${share}% (${low}–${high})`, bar) : html("td", {}, "–"));
  return row;
}

/** @param {Votes} votes @param {string} voter @param {string[]} names */
function preferenceVerdict(votes, voter, names) {
  const { a, b, interval } = standingOf(votes);
  const side = interval[0] > 0.5 ? 1 : interval[1] < 0.5 ? 0 : null;
  if (a + b === 0) return `No ${voter} has a preference.`;
  const of = `of ${counted(a + b, voter)} with a preference`;
  return side === null
    ? `This shows no preference: ${of}, ${a} chose A and ${b} chose B, as chance could.`
    : `${LETTERS[side]}, ${names[side]}, is preferred: it won ${[a, b][side]} ${of}.`;
}

/** @param {Trial} trial */
function conditionOf({ scenario, character, matched, identical }) {
  const remarks = [
    character && `character ${character} alone`,
    identical ? "identical clips" : !matched && "loudness not matched",
  ].filter(Boolean);
  return scenario + (remarks.length > 0 ? ` (${remarks.join(", ")})` : "");
}

/** @param {Round[]} rounds Of one experiment. @param {string[]} names */
function preferenceTable(rounds, names) {
  const votesOf = (/** @type {Trial[]} */ trials) => trials.map(({ answer }) => answer);
  const trialsOf = (/** @type {Round[]} */ rounds) => rounds.flatMap(({ trials }) => trials);
  const trials = trialsOf(rounds);
  const rows = groupsOf(trials, conditionOf)
    .sort(([one], [other]) => conditionOf(one).localeCompare(conditionOf(other), "en"))
    .map((own) => votesRow(conditionOf(own[0]), votesOf(own)));
  const totals = [votesRow("All trials", votesOf(trials))];
  // One listener's trials hang together, so among several each counts once.
  const leanings = groupsOf(rounds, ({ listener }) => listener)
    .map(trialsOf)
    .map(votesOf)
    .map(leaningOf);
  if (leanings.length > 1) totals.push(votesRow("Listeners", leanings));
  for (const total of totals) total.className = "total";
  const verdict =
    leanings.length > 1
      ? preferenceVerdict(leanings, "listener", names)
      : preferenceVerdict(votesOf(trials), "trial", names);
  const headings = ["Scenario", "A", "B", "Neither", "B's share (95% interval)"];
  return [
    html("p", { class: "finding" }, verdict),
    table("votes", headings, [...rows, ...totals]),
    html("ul", { class: "notes", "aria-label": "Notes" }, ...rounds.flatMap(noteItems)),
  ];
}

/** A note speaks of X and Y, so it comes with what they were. @param {Round} round */
function noteItems({ listener, trials }) {
  const noted = trials.filter(({ note }) => note);
  return noted.map(({ note, scenario, x, answer }) => {
    const choice = answer === null ? "no preference" : `chose ${LETTERS[answer]}`;
    const about = ` ${listener}, on ${scenario}: X was ${LETTERS[x]}; ${choice}`;
    return html("li", {}, html("q", {}, note), html("span", { class: "notice" }, about));
  });
}
