// The verdict on the clips that are shown, and the table of every round.

/** @param {Round} round */
function verdictOf(round) {
  const { p } = scoreOf(round);
  if (round.identical) return "These two clips are identical, so this score is luck.";
  const odds = p < 0.5 ? `1 round in ${Math.round(1 / p).toLocaleString("en")}` : "most rounds";
  const finding =
    p < SIGNIFICANCE
      ? "You can very likely hear the difference"
      : "This does not show a difference";
  return `${finding}: guessing does at least this well in ${odds}.`;
}

/** @param {Round | undefined} round */
function showVerdict(round) {
  byId("result").hidden = !round;
  const score = round && scoreOf(round);
  byId("score").textContent = score
    ? `${score.right} of ${score.of} right, p = ${pText(score.p)}`
    : "";
  byId("verdict").textContent = round ? verdictOf(round) : "";
  byId("trials").replaceChildren(
    ...(round?.trials ?? []).map(({ x, answer }) => {
      const [kind, sign] = x === answer ? ["right", "✓"] : ["wrong", "✗"];
      return html("li", { class: kind }, `${sign} X was ${LETTERS[x]}`);
    }),
  );
}

/** @param {Records} records */
function showRounds(records) {
  const { rounds, savedRounds } = records.read();
  const onPage = new Set(DATA.comparisons.map(clipsKey));
  const rows = rounds.map((round, index) => {
    const { right, of, p } = scoreOf(round);
    const notes = [
      round.identical ? " (identical clips)" : "",
      onPage.has(clipsKey(round)) ? "" : ` (an earlier run: ${round.rules.join(" and ")})`,
    ];
    return tableRow([
      String(index + 1),
      round.name + notes.join(""),
      `${right} of ${of}`,
      pText(p),
    ]);
  });
  byId("rounds").replaceChildren(...rows.reverse());
  const unsaved = `${counted(rounds.length - savedRounds, "round")} not saved to a file`;
  byId("keeping").textContent =
    rounds.length === savedRounds
      ? "All saved."
      : records.lasts
        ? `${unsaved}, but kept by this browser.`
        : `${unsaved}. This browser cannot keep results: save them before you leave.`;
}

/** @param {Records} records */
function saveRounds(records) {
  // The byte-order mark tells spreadsheets that the names are UTF-8.
  const csv = encodeURIComponent(`\ufeff${resultsCsv(records.read().rounds)}`);
  html("a", { href: `data:text/csv;charset=utf-8,${csv}`, download: "abx-results.csv" }).click();
  records.update((kept) => (kept.savedRounds = kept.rounds.length));
}
