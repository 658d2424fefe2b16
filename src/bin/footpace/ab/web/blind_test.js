// The ABX test. What X is stays in private fields until the round ends.

class BlindTest {
  #player;
  #transport;
  #scenario = "";
  /** The round under way. @type {{length: number, x: Side, heardX: boolean, trials: Trial[]} | null} */
  #round = null;
  /** @type {Round[]} */
  #finished = [];

  /** @param {Player} player @param {Transport} transport */
  constructor(player, transport) {
    this.#player = player;
    this.#transport = transport;
    player.addEventListener("change", () => this.#noteListening());
    byId("start-round").onclick = () => this.#start();
    byId("abandon-round").onclick = () => this.abandon();
    // The second half of a double click must not answer the next trial.
    byId("answer-a").onclick = (click) => click.detail > 1 || this.answer(0);
    byId("answer-b").onclick = (click) => click.detail > 1 || this.answer(1);
    byId("save-results").onclick = () => this.#save();
  }

  get running() {
    return this.#round !== null;
  }

  /** @param {Comparison} comparison */
  show({ name, identical }) {
    this.#scenario = name;
    byId("identical").hidden = !identical;
  }

  /** @param {Side} answer */
  answer(answer) {
    const round = this.#round;
    if (!round?.heardX) return;
    round.trials.push({ x: round.x, answer });
    if (round.trials.length < round.length) return this.#beginTrial(round.length, round.trials);
    const finished = { scenario: this.#scenario, finished: new Date(), trials: round.trials };
    this.#finished.push(finished);
    this.#end();
    this.#showResult(finished);
  }

  /** Shows no score: stopping while ahead would make the p-value wrong. */
  abandon() {
    if (!this.#round) return;
    this.#end();
    byId("start-round").focus();
  }

  #start() {
    this.#beginTrial(Number(control("trial-count").value), []);
    byId("trial").focus();
  }

  /** @param {number} length @param {Trial[]} trials */
  #beginTrial(length, trials) {
    const x = crypto.getRandomValues(new Uint8Array(1))[0] % 2 === 0 ? 0 : 1;
    this.#round = { length, x, heardX: false, trials };
    byId("trial").textContent = `Trial ${trials.length + 1} of ${length}`;
    filled(byId("trial-progress"), { max: length, value: trials.length }, []);
    this.#showPanels();
    this.#transport.setHiddenSide(x);
    this.#player.seek(0);
    this.#player.setPlaying(true);
  }

  #end() {
    this.#round = null;
    this.#player.setPlaying(false);
    this.#transport.setHiddenSide(null);
    this.#showPanels();
  }

  #noteListening() {
    const round = this.#round;
    if (!round) return;
    round.heardX ||= this.#player.playing && this.#player.ready && this.#transport.voice === "x";
    control("answer-a").disabled = control("answer-b").disabled = !round.heardX;
    byId("trial-hint").textContent = round.heardX
      ? "Switch among A, B and X. Which is X?"
      : "Play X first.";
  }

  #showPanels() {
    byId("round").hidden = !this.running;
    byId("round-setup").hidden = this.running;
    byId("results").hidden = this.running || this.#finished.length === 0;
    byId("navigation").inert = byId("modes").inert = this.running;
  }

  /** @param {Round} round */
  #showResult(round) {
    const { right, of, p } = scoreOf(round);
    byId("score").textContent = `${right} of ${of} right, p = ${pText(p)}`;
    const odds = p < 0.5 ? `1 round in ${Math.round(1 / p).toLocaleString("en")}` : "most rounds";
    const finding =
      p < SIGNIFICANCE
        ? "You can very likely hear the difference"
        : "This does not show a difference";
    byId("verdict").textContent = `${finding}: guessing does at least this well in ${odds}.`;
    byId("trials").replaceChildren(
      ...round.trials.map(({ x, answer }) =>
        html(
          "li",
          { class: x === answer ? "right" : "wrong" },
          `${x === answer ? "✓" : "✗"} X was ${LETTERS[x]}`,
        ),
      ),
    );
    const cells = [String(this.#finished.length), round.scenario, `${right} of ${of}`, pText(p)];
    byId("rounds").prepend(html("tr", {}, ...cells.map((cell) => html("td", {}, cell))));
    byId("score").focus();
  }

  #save() {
    // The byte-order mark tells spreadsheets that the names are UTF-8.
    const href = URL.createObjectURL(
      new Blob(["\ufeff", resultsCsv(this.#finished)], { type: "text/csv" }),
    );
    html("a", { href, download: "abx-results.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
