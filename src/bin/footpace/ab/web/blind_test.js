// Runs the rounds of both blind tests. What X is stays in a private field until its trial is answered.

/**
 * @typedef {object} Test
 * @property {(x: Side) => Voices} voices
 * @property {Voice[]} unnamed Each must be heard before an answer counts.
 * @property {(x: Side) => (Side | null)[]} answers What the keys 1, 2 and 3 mean.
 * @property {string} question
 */

/** @type {Record<TestName, Test>} */
const TESTS = {
  abx: {
    voices: (x) => ({ x, a: 0, b: 1 }),
    unnamed: ["x"],
    answers: () => [0, 1],
    question: "Switch among A, B and X. Which is X?",
  },
  preference: {
    voices: (x) => ({ x, y: otherSide(x) }),
    unnamed: ["x", "y"],
    answers: (x) => [x, otherSide(x), null],
    question: "Which do you prefer?",
  },
};
/** Each button's place in `Test.answers`. */
const ANSWER_BUTTONS = {
  "answer-a": 0,
  "answer-b": 1,
  "prefer-x": 0,
  "prefer-y": 1,
  "prefer-neither": 2,
};

/** What tells one trial from any other. @param {OpenRound | undefined} round */
const trialId = (round) => round && `${round.id}:${round.trials.length}`;

class BlindTest {
  #player;
  #transport;
  #showAgain;
  #records = new Records();
  #results;
  #subject = subjectOf(DATA.comparisons[0]);
  /** @type {TestName} */
  #test = "abx";
  /**
   * The trial under way.
   * @type {{round: OpenRound, x: Side, clips: Clips, matched: boolean, hearings: Map<Voice, Hearing>} | null}
   */
  #trial = null;

  /**
   * The records alone say where a round stands, so that all tabs agree. After a change to them,
   * `showAgain` must lead to a call of `show`.
   * @param {Player} player @param {Transport} transport @param {(test?: TestName) => void} showAgain
   */
  constructor(player, transport, showAgain) {
    this.#player = player;
    this.#transport = transport;
    this.#showAgain = showAgain;
    this.#results = new Results(this.#records, (test) => this.running || showAgain(test));
    transport.addEventListener("position", () => this.#noteListening());
    player.addEventListener("change", () => this.#offerStart());
    addEventListener("storage", () => showAgain());
    offerScenarios(() => this.#offerStart());
    onSingleClick("start-round", () => this.#start());
    onSingleClick("abandon-round", () => this.#abandon());
    for (const [id, index] of Object.entries(ANSWER_BUTTONS))
      onSingleClick(id, () => this.answer(index));
  }

  get running() {
    return this.#trial !== null;
  }

  /** The scenario that the preference round under way has come to. */
  get scenarioDue() {
    const round = this.#records.read().open[DATA.experiment];
    return round?.scenarios[round.trials.length];
  }

  /** Leaves any other round for later, and takes up this test's. @param {Subject} subject @param {TestName | undefined} test */
  show(subject, test) {
    [this.#subject, this.#test] = [subject, test ?? this.#test];
    const round = test && this.#openRound;
    if (round) this.#showTrial(round);
    else if (this.#trial) {
      this.#trial = null;
      this.#player.setPlaying(false);
      this.#player.setExcerpt(WHOLE_CLIPS);
    }
    if (test) this.#showPanels();
  }

  /** @param {number} index In `Test.answers`. */
  answer(index) {
    if (!this.#trial || this.#unheard) return;
    const { round, x, clips, matched } = this.#trial;
    const answer = TESTS[this.#test].answers(x)[index];
    if (answer === undefined) return;
    // Another tab may have answered this trial.
    if (trialId(this.#openRound) !== trialId(round)) return this.#showAgain();
    const { comparison, character } = this.#subject;
    /** @type {Trial} */
    const trial = {
      scenario: comparison.name,
      character: clips === comparison.clips ? "" : character.number,
      clips: clips.fingerprint,
      identical: clips.first_difference_s === null,
      matched,
      x,
      answer,
      note: control("note").value.trim(),
    };
    const trials = [...round.trials, trial];
    if (trials.length < round.scenarios.length) return this.#play({ ...round, trials });
    this.#records.update(({ open, rounds, listener }) => {
      const { experiment, names } = DATA;
      const run = { experiment, rules: names.rules, sounds: names.sounds };
      const finished = new Date().toISOString();
      rounds.push({ id: round.id, test: this.#test, listener, ...run, finished, trials });
      delete open[this.#key];
    });
    this.#showAgain();
    byId(this.#test === "abx" ? "score" : "results-title").focus();
  }

  /** Under which the records hold the round. */
  get #key() {
    return this.#test === "abx" ? clipsKey(this.#subject.comparison) : DATA.experiment;
  }

  /** @returns {OpenRound | undefined} */
  get #openRound() {
    return this.#records.read().open[this.#key];
  }

  get #unheard() {
    return [...(this.#trial?.hearings ?? [])].find(([, hearing]) => !hearing.isEnough)?.[0];
  }

  #offerStart() {
    const isEmpty = this.#test === "preference" && chosenScenarios().length === 0;
    setDisabled("start-round", isEmpty || this.#player.hasFailed);
  }

  #start() {
    const scenarios = plannedScenarios(this.#test, this.#subject.comparison);
    const matchesLoudness = this.#test === "preference" && control("match-loudness").checked;
    const name = control("listener").value.trim();
    this.#records.update((kept) => (kept.listener = name || kept.listener));
    this.#play({ id: randomId("round", 12), scenarios, matchesLoudness, trials: [] });
  }

  /** @param {OpenRound} round */
  #play(round) {
    this.#records.update(({ open }) => (open[this.#key] = round));
    this.#showAgain();
    this.#player.setPlaying(true);
  }

  /** Shows no score: stopping while ahead would make the statistics wrong. */
  async #abandon() {
    const round = this.#trial?.round;
    const answers = round?.trials.length;
    const question = `Abandon this round, and lose its ${counted(answers ?? 0, "answer")}?`;
    if (answers && !(await confirmed(question, "Abandon the round"))) return;
    if (trialId(round) !== trialId(this.#openRound)) return;
    this.#records.update(({ open }) => delete open[this.#key]);
    this.#showAgain();
    byId("start-round").focus();
  }

  /** X stays what it is for as long as the trial does, whichever character is heard. @param {OpenRound} round */
  #showTrial(round) {
    const [{ clips, comparison }, test] = [this.#subject, TESTS[this.#test]];
    const same = trialId(this.#trial?.round) === trialId(round) ? this.#trial : null;
    if (same?.clips === clips) return;
    const x = same?.x ?? SIDES[crypto.getRandomValues(new Uint8Array(1))[0] % 2];
    const matches = round.matchesLoudness && !comparison.compares_loudness;
    const gains = matches ? matchingGains(clips) : null;
    const hearings = new Map(test.unnamed.map((voice) => [voice, new Hearing(clips)]));
    this.#trial = { round, x, clips, matched: gains !== null, hearings };
    const start_s = Math.max(0, tellingTime_s(clips) - LEAD_IN_S);
    this.#player.setExcerpt({ start_s, gains: gains ?? WHOLE_CLIPS.gains });
    this.#player.seek(start_s);
    this.#transport.offer(test.voices(x));
    if (same) return;
    const { trials, scenarios } = round;
    control("note").value = "";
    byId("trial").textContent = `Trial ${trials.length + 1} of ${scenarios.length}`;
    filled(byId("trial-progress"), { max: scenarios.length, value: trials.length }, []);
    byId("round").hidden = false;
    byId("trial").focus({ preventScroll: trials.length > 0 });
  }

  #noteListening() {
    if (!this.#trial) return;
    const { run, position_s } = this.#player;
    this.#trial.hearings.get(this.#transport.voice)?.note(run, position_s);
    const unheard = this.#unheard?.toUpperCase();
    for (const id of Object.keys(ANSWER_BUTTONS)) setDisabled(id, unheard !== undefined);
    setText("trial-hint", unheard ? `Listen to ${unheard} first.` : TESTS[this.#test].question);
  }

  #showPanels() {
    const { rounds, listener } = this.#records.read();
    const { comparison, clips } = this.#subject;
    const isOnTheseClips = (/** @type {Trial} */ trial) =>
      trial.scenario === comparison.name && trial.clips === clips.fingerprint;
    const own = rounds.findLast(
      ({ test, isPooled, trials }) => test === "abx" && !isPooled && trials.some(isOnTheseClips),
    );
    showVerdict(this.running || this.#test !== "abx" ? undefined : own);
    this.#results.show(this.#test);
    control("listener").value ||= listener;
    byId("identical").hidden = clips.first_difference_s !== null;
    byId("round").hidden = !this.running;
    byId("round-setup").hidden = byId("finished").hidden = this.running;
    this.#offerStart();
  }
}
