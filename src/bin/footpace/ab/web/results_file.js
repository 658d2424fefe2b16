// The results as CSV: a row for each trial.

const FIRST_COLUMNS =
  "round,finished,scenario,a_rules,b_rules,trial,x,answer,correct,score,trials,p_value";
const LATER_COLUMNS =
  "test,round_id,listener,experiment,a_sounds,b_sounds,clips,identical,character,loudness,note";
const NEEDED_COLUMNS = "finished,scenario,a_rules,b_rules,trial,x,answer,trials".split(",");
const NO_PREFERENCE = "none";

/** What a spreadsheet would run. */
const FORMULA = /^'*(\s*[=+\-@]|[\t\r\n])/;
/** Of what a listener typed, it would also turn `1/2` into a date. */
const FORMULA_OR_NUMBER = /^'*(\s*[=+\-@\d]|[\t\r\n])/;

/** Quoted, and with a leading apostrophe if it would not stay text. @param {string} text */
function textCell(text, hazard = FORMULA) {
  return `"${hazard.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** @param {string} text */
function withoutGuard(text, hazard = FORMULA) {
  return hazard.test(text) ? text.replace(/^'/, "") : text;
}

/** @param {Round[]} rounds */
function resultsCsv(rounds) {
  const typed = (/** @type {string} */ text) => textCell(text, FORMULA_OR_NUMBER);
  const rows = rounds.flatMap((round, roundIndex) => {
    const { right, of, p } = scoreOf(round.trials);
    const ifAbx = (/** @type {number} */ figure) => (round.test === "abx" ? figure : "");
    const names = (/** @type {string[]} */ ...texts) => texts.map((text) => textCell(text));
    return round.trials.map(({ x, answer, ...trial }, trialIndex) => [
      ...[roundIndex + 1, ...names(round.finished, trial.scenario, ...round.rules)],
      ...[trialIndex + 1, LETTERS[x], answer === null ? NO_PREFERENCE : LETTERS[answer]],
      ...[ifAbx(Number(x === answer)), ifAbx(right), of, ifAbx(p)],
      ...[round.test, textCell(round.id), typed(round.listener)],
      ...names(round.experiment, ...round.sounds, trial.clips && `clips-${trial.clips}`),
      ...[Number(trial.identical), textCell(trial.character)],
      ...[trial.matched ? "matched" : "unmatched", typed(trial.note)],
    ]);
  });
  return [`${FIRST_COLUMNS},${LATER_COLUMNS}`, ...rows.map((row) => row.join(",")), ""].join(
    "\r\n",
  );
}

/** The cells of each row. A spreadsheet may have saved it with semicolons or tabs. @param {string} csv */
function cellsOf(csv) {
  const between = csv.match(/[,;\t]/)?.[0] ?? ",";
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${between}\r\n]*))(${between}|\r\n?|\n|$)`, "g");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, plain, end] of csv.matchAll(cell)) {
    rows[rows.length - 1].push(quoted?.replaceAll('""', '"') ?? plain.trim());
    if (end !== between) rows.push([]);
  }
  return rows;
}

/** Throws the cause if any round is not whole. @param {string} csv @returns {Round[]} */
function roundsInCsv(csv) {
  if (csv.includes("\ufffd")) throw new Error("it is not UTF-8; save it as CSV UTF-8");
  const rows = cellsOf(csv).map((cells, index) => ({ cells, number: index + 1 }));
  const [header, ...body] = rows.filter(({ cells }) => cells.some(Boolean));
  const columns = header?.cells.map((name) => name.toLowerCase()) ?? [];
  const missing = NEEDED_COLUMNS.find((name) => !columns.includes(name));
  if (missing) throw new Error(`it is no results file: it has no column "${missing}"`);
  if (body.length === 0) throw new Error("it holds no trials");

  const parsed = body.map(({ cells, number }) => {
    try {
      if (cells.length < columns.length) throw new Error("it has too few cells");
      return parseRow((name) => cells[columns.indexOf(name)] ?? "");
    } catch (error) {
      throw new Error(`row ${number}: ${/** @type {Error} */ (error).message}`);
    }
  });
  return groupsOf(parsed, ({ round }) => round.id).map((own) => {
    const [{ round, length }] = own;
    const copies = groupsOf(
      own.sort((a, b) => a.index - b.index),
      ({ index }) => String(index),
    );
    if (copies.length !== length)
      throw new Error(`a round has ${copies.length} of its ${length} trials`);
    if (copies.some((all) => all.some(({ trial }) => trial.answer !== all[0].trial.answer))) {
      throw new Error("a trial is there twice, with different answers");
    }
    return { ...round, trials: copies.map(([{ trial }]) => trial) };
  });
}

/** @param {(column: string) => string} cell Empty for a column that the file lacks. */
function parseRow(cell) {
  const text = (/** @type {string} */ column) => withoutGuard(cell(column));
  const typed = (/** @type {string} */ column) => withoutGuard(cell(column), FORMULA_OR_NUMBER);
  /** @param {string} column @param {string[]} choices */
  function choice(column, choices) {
    const index = choices.findIndex((it) => it.toLowerCase() === cell(column).toLowerCase());
    const allowed = choices.filter(Boolean).join(" or ");
    if (index < 0) throw new Error(`${column} is "${cell(column)}", not ${allowed}`);
    return index;
  }
  const test = choice("test", ["preference", "abx", ""]) === 0 ? "preference" : "abx";
  const answer = choice("answer", test === "abx" ? LETTERS : [...LETTERS, NO_PREFERENCE]);
  const [index, length] = [Number(cell("trial")) - 1, Number(cell("trials"))];
  if (!(Number.isInteger(index) && index >= 0 && index < length)) {
    throw new Error(`there is no trial "${cell("trial")}" of "${cell("trials")}"`);
  }
  /** @type {Round} */
  const round = {
    id: text("round_id") || idByTime(text("finished"), text("scenario")),
    test,
    listener: typed("listener"),
    experiment: text("experiment"),
    rules: ["a_rules", "b_rules"].map(text),
    sounds: ["a_sounds", "b_sounds"].map(text),
    finished: text("finished"),
    trials: [],
    isPooled: true,
  };
  /** @type {Trial} */
  const trial = {
    scenario: text("scenario"),
    character: text("character"),
    note: typed("note"),
    clips: text("clips").replace(/^clips-/, ""),
    identical: Number(cell("identical")) === 1,
    matched: choice("loudness", ["matched", "unmatched", ""]) === 0,
    x: SIDES[choice("x", LETTERS)],
    answer: SIDES[answer] ?? null,
  };
  return { round, length, index, trial };
}
