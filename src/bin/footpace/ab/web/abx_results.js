// What ABX rounds show: the verdict on one, and tables of them all.

/** @param {Round} round */
function verdictOf({ trials }) {
  const { p } = scoreOf(trials);
  if (trials.every(({ identical }) => identical)) {
    return "These two clips are identical, so this score is luck.";
  }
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
  const score = round && scoreOf(round.trials);
  byId("score").textContent = score
    ? `${score.right} of ${score.of} right, p ${pText(score.p)}`
    : "";
  byId("verdict").textContent = round ? verdictOf(round) : "";
  byId("trials").replaceChildren(
    ...(round?.trials ?? []).map(({ x, answer }) => {
      const [kind, sign] = x === answer ? ["right", "✓"] : ["wrong", "✗"];
      return html("li", { class: kind }, `${sign} X was ${LETTERS[x]}`);
    }),
  );
}

/** A row for each round, and one for all the rounds of a scenario. @param {Round[]} rounds Of one experiment. */
function abxTable(rounds) {
  /** @param {Round[]} rounds @param {string} who */
  function row(rounds, who) {
    const trials = rounds.flatMap((round) => round.trials);
    const { right, of, p } = scoreOf(trials);
    const name = trials[0].scenario + (trials[0].identical ? " (identical clips)" : "");
    return tableRow([name, who, `${right} of ${of}`, pText(p).replace("= ", "")]);
  }
  const rows = groupsOf(rounds, ({ trials }) => trials[0].scenario).flatMap((own) => {
    const total = filled(row(own, counted(own.length, "round")), { class: "total" }, []);
    return [
      ...own.map((round) => row([round], round.listener)),
      ...(own.length > 1 ? [total] : []),
    ];
  });
  return [table("scores", ["Scenario", "Listener", "Score", "p"], rows)];
}
