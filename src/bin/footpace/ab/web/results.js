// The panel of finished rounds: a table for each experiment, saving, pooling and clearing.

const MOST_FILE_BYTES = 10_000_000;
const TEST_WORDS = { abx: "blind test", preference: "preference test" };

/** Names each side by all that is known of it. @param {Round} round */
function namesOfSides({ rules, sounds }) {
  return SIDES.map((side) => [rules[side], sounds[side]].filter(Boolean).join(" with "));
}

/** @param {Round} round */
const experimentOf = ({ experiment, rules }) => experiment || rules.join();

class Results {
  #records;
  /** @type {TestName} */
  #test = "abx";

  /** @param {Records} records @param {(test: TestName) => void} onChange Shows that test's results anew. */
  constructor(records, onChange) {
    this.#records = records;
    onSingleClick("save-results", () => (this.#save(), onChange(this.#test)));
    onSingleClick("clear-results", async () => (await this.#clear()) && onChange(this.#test));
    /** @param {FileList | null | undefined} files */
    const pool = async (files) => onChange((await this.#pool([...(files ?? [])])) ?? this.#test);
    byId("add-results").onclick = () => byId("results-files").click();
    byId("results-files").onchange = () => {
      pool(control("results-files").files);
      control("results-files").value = "";
    };
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (type === "drop") pool(event.dataTransfer.files);
      });
    }
  }

  /** @param {TestName} test */
  show(test) {
    this.#test = test;
    const rounds = this.#rounds;
    const isHere = (/** @type {Round[]} */ [round]) => Number(round.experiment === DATA.experiment);
    const experiments = groupsOf(rounds, experimentOf).sort((a, b) => isHere(b) - isHere(a));
    const sections = experiments.map((own) => {
      const names = namesOfSides(own[0]);
      const listeners = groupsOf(own, ({ listener }) => listener).length;
      const counts = `${counted(own.length, "round")} by ${counted(listeners, "listener")}`;
      const run = isHere(own) ? "" : "From another run, and counted apart. ";
      const sides = SIDES.map((side) =>
        html("span", { class: SIDE_CLASSES[side] }, `${LETTERS[side]}: ${names[side]}`),
      );
      return html(
        "section",
        {},
        html("h3", {}, sides[0], " ", sides[1]),
        html("p", { class: "notice" }, `${run}${counts}. ${own[0].experiment}`),
        ...(test === "abx" ? abxTable(own) : preferenceTable(own, names)),
      );
    });
    byId("rounds").replaceChildren(...sections);
    byId("results").hidden = rounds.length === 0;
    byId("keeping").textContent = this.#keepingWords(rounds);
  }

  get #rounds() {
    return this.#records.read().rounds.filter(({ test }) => test === this.#test);
  }

  /** A page never learns whether a download was allowed. @param {Round[]} rounds */
  #keepingWords(rounds) {
    const unsaved = rounds.filter((round) => !round.wasInDownload && !round.isPooled).length;
    const hasDownloaded = rounds.some((round) => round.wasInDownload);
    const file =
      unsaved > 0
        ? `${counted(unsaved, "round")} not saved to a file. `
        : hasDownloaded
          ? "The browser was asked to save a CSV file: look for it in your downloads. "
          : "";
    return this.#records.lasts
      ? `${file}This browser keeps the results.`
      : `${file}This browser cannot keep results: save them before you leave.`;
  }

  #save() {
    // The byte-order mark tells spreadsheets that the names are UTF-8.
    const csv = encodeURIComponent(`\ufeff${resultsCsv(this.#rounds)}`);
    const download = `${this.#test}-results.csv`;
    html("a", { href: `data:text/csv;charset=utf-8,${csv}`, download }).click();
    this.#records.update(({ rounds }) => {
      for (const round of rounds) round.wasInDownload ||= round.test === this.#test;
    });
  }

  async #clear() {
    const [test, rounds] = [this.#test, counted(this.#rounds.length, "round")];
    if (!(await confirmed(`Forget the results of ${rounds}?`, "Forget them"))) return false;
    this.#records.update((kept) => (kept.rounds = kept.rounds.filter((it) => it.test !== test)));
    byId("pooled").replaceChildren();
    byId("start-round").focus();
    return true;
  }

  /** Says what became of each file, and gives the test of the last round. @param {File[]} files */
  async #pool(files) {
    const lines = [];
    /** @type {TestName | undefined} */
    let test;
    for (const file of files) {
      try {
        const rounds = roundsInCsv(await textOf(file));
        lines.push(html("li", {}, `${file.name}: ${this.#add(rounds)}.`));
        test = rounds.at(-1)?.test;
      } catch (error) {
        const cause = /** @type {Error} */ (error).message;
        lines.push(html("li", { class: "wrong" }, `${file.name} was left out: ${cause}.`));
      }
    }
    byId("pooled").replaceChildren(...lines);
    return test;
  }

  /** Adds those that are new, and tells of it. @param {Round[]} rounds */
  #add(rounds) {
    const answersOf = (/** @type {Round} */ { trials }) => trials.map((it) => it.answer).join();
    const known = new Map(this.#records.read().rounds.map((it) => [it.id, answersOf(it)]));
    if (rounds.some((round) => (known.get(round.id) ?? answersOf(round)) !== answersOf(round))) {
      throw new Error("it has a round that is already here, with other answers");
    }
    const fresh = rounds.filter(({ id }) => !known.has(id));
    this.#records.update((kept) => kept.rounds.push(...fresh));
    const added = groupsOf(fresh, ({ test }) => test).map(
      (own) => `${counted(own.length, "round")} of the ${TEST_WORDS[own[0].test]} added`,
    );
    const again = rounds.length - fresh.length;
    return [...added, ...(again > 0 ? [`${counted(again, "round")} already here`] : [])].join("; ");
  }
}

/** @param {File} file @returns {Promise<string>} */
function textOf(file) {
  if (file.size > MOST_FILE_BYTES) throw new Error(`it is over ${MOST_FILE_BYTES / 1e6} MB`);
  // Unlike `file.text()`, this follows a byte-order mark.
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error("it cannot be read; add files, not a folder"));
    reader.readAsText(file);
  });
}
