// The ABX test. What X is stays in a private field until its trial is answered.

class BlindTest {
  #player;
  #transport;
  #records = new Records();
  #comparison = DATA.comparisons[0];
  /** The round under way, at its present trial. @type {OpenRound & {x: Side, hearing: Hearing} | null} */
  #round = null;

  /** @param {Player} player @param {Transport} transport */
  constructor(player, transport) {
    this.#player = player;
    this.#transport = transport;
    transport.addEventListener("position", () => this.#noteListening());
    player.addEventListener("change", () => setDisabled("start-round", player.hasFailed));
    const actions = {
      "start-round": () => this.#start(),
      "answer-a": () => this.answer(0),
      "answer-b": () => this.answer(1),
      "abandon-round": () => this.#abandon(),
      "save-results": () => this.#save(),
      "clear-results": () => this.#clear(),
    };
    // The panels change under the pointer, so the second half of a double click must do nothing.
    for (const [id, act] of Object.entries(actions)) {
      byId(id).onclick = (click) => click.detail > 1 || act();
    }
  }

  get running() {
    return this.#round !== null;
  }

  /** Leaves any round for later, and takes up the one left on these clips. @param {Comparison} comparison @param {boolean} isOpen */
  show(comparison, isOpen) {
    this.#comparison = comparison;
    byId("identical").hidden = !comparison.identical;
    if (this.running) this.#end();
    const left = this.#records.read().open[clipsKey(comparison)];
    if (left && isOpen) this.#beginTrial(left);
    else this.#showPanels();
  }

  /** @param {Side} answer */
  answer(answer) {
    if (!this.#round?.hearing.isEnough) return;
    const { length, x } = this.#round;
    const trials = [...this.#round.trials, { x, answer }];
    if (trials.length < length) return this.#playTrial({ length, trials });
    const { name, fingerprint, identical } = this.#comparison;
    const finished = new Date().toISOString();
    this.#close({ name, fingerprint, identical, rules: DATA.rules, finished, trials });
    byId("score").focus();
  }

  #start() {
    this.#playTrial({ length: Number(control("trial-count").value), trials: [] });
  }

  /** Shows no score: stopping while ahead would make the p-value wrong. */
  async #abandon() {
    const round = this.#round;
    const answers = round?.trials.length;
    const question = `Abandon this round, and lose its ${counted(answers ?? 0, "answer")}?`;
    if (answers && !(await confirmed(question, "Abandon the round"))) return;
    if (round !== this.#round) return;
    this.#close();
    byId("start-round").focus();
  }

  #save() {
    saveRounds(this.#records);
    this.#showPanels();
  }

  async #clear() {
    const rounds = counted(this.#records.read().rounds.length, "round");
    if (!(await confirmed(`Forget the results of ${rounds}?`, "Forget them"))) return;
    this.#records.update((kept) => Object.assign(kept, { rounds: [], savedRounds: 0 }));
    this.#showPanels();
    byId("start-round").focus();
  }

  /** @param {OpenRound} round */
  #playTrial(round) {
    this.#records.update(({ open }) => (open[clipsKey(this.#comparison)] = round));
    this.#beginTrial(round);
    this.#player.seek(this.#round?.hearing.start_s ?? 0);
    this.#player.setPlaying(true);
  }

  /** @param {OpenRound} round */
  #beginTrial({ length, trials }) {
    const x = crypto.getRandomValues(new Uint8Array(1))[0] % 2 === 0 ? 0 : 1;
    this.#round = { length, trials, x, hearing: new Hearing(this.#comparison) };
    byId("trial").textContent = `Trial ${trials.length + 1} of ${length}`;
    filled(byId("trial-progress"), { max: length, value: trials.length }, []);
    this.#showPanels();
    byId("trial").focus({ preventScroll: trials.length > 0 });
    this.#transport.setHiddenSide(x);
  }

  /** @param {Round} [finished] */
  #close(finished) {
    this.#records.update(({ open, rounds }) => {
      delete open[clipsKey(this.#comparison)];
      if (finished) rounds.push(finished);
    });
    this.#end();
  }

  #end() {
    this.#round = null;
    this.#player.setPlaying(false);
    this.#transport.setHiddenSide(null);
    this.#showPanels();
  }

  #noteListening() {
    if (!this.#round) return;
    const [{ hearing }, { run, position_s }] = [this.#round, this.#player];
    if (this.#transport.voice === "x") hearing.note(run, position_s);
    for (const id of ["answer-a", "answer-b"]) setDisabled(id, !hearing.isEnough);
    const hint = hearing.isEnough ? "Switch among A, B and X. Which is X?" : "Listen to X first.";
    setText("trial-hint", hint);
  }

  #showPanels() {
    const { rounds } = this.#records.read();
    const own = rounds.findLast((round) => clipsKey(round) === clipsKey(this.#comparison));
    showVerdict(this.running ? undefined : own);
    showRounds(this.#records);
    byId("round").hidden = !this.running;
    byId("round-setup").hidden = this.running;
    byId("results").hidden = this.running || rounds.length === 0;
    byId("navigation").inert = byId("modes").inert = this.running;
  }
}
