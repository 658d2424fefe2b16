// The choices before a round, and the trials that follow from them.

/** The first number of repeats gives a preference round at least so many trials. */
const USUAL_TRIALS = 8;

function chosenScenarios() {
  const boxes = byId("round-scenarios").querySelectorAll("input");
  return [...boxes].filter((box) => box.checked).map((box) => box.value);
}

/** Each trial's scenario. @param {TestName} test @param {Comparison} shown */
function plannedScenarios(test, shown) {
  if (test === "abx") return Array(Number(control("trial-count").value)).fill(shown.name);
  const repeats = Number(control("repeats").value);
  const drawn = chosenScenarios().flatMap((name) =>
    Array.from({ length: repeats }, () => ({ name, lot: Math.random() })),
  );
  return drawn.sort((one, other) => one.lot - other.lot).map(({ name }) => name);
}

/** @param {() => void} onChange */
function offerScenarios(onChange) {
  const showChange = () => (showPlan(), onChange());
  const differs = (/** @type {Comparison} */ { clips }) => clips.first_difference_s !== null;
  const boxes = DATA.comparisons.map((comparison) => {
    const { name } = comparison;
    const box = html("input", { type: "checkbox", value: name, autocomplete: "off" });
    box.toggleAttribute("checked", differs(comparison));
    return html("label", {}, box, differs(comparison) ? name : `${name} (identical)`);
  });
  byId("round-scenarios").append(...boxes);
  byId("choose-none").onclick = () => {
    for (const box of byId("round-scenarios").querySelectorAll("input")) box.checked = false;
    showChange();
  };
  const enough = [1, 2, 4].find((repeats) => repeats * chosenScenarios().length >= USUAL_TRIALS);
  control("repeats").value = String(enough ?? USUAL_TRIALS);
  control("match-loudness").checked = DATA.matches_loudness;
  byId("round-setup").addEventListener("change", showChange);
  showPlan();
}

function showPlan() {
  const scenarios = chosenScenarios().length;
  const trials = scenarios * Number(control("repeats").value);
  byId("plan").textContent =
    trials > 0
      ? `${counted(trials, "trial")}, over ${counted(scenarios, "scenario")}`
      : "No scenario is chosen";
}

/** What brings the louder side down to the other, if both have a loudness. @param {Clips} clips */
function matchingGains({ sides: [{ lufs: a }, { lufs: b }] }) {
  if (a === null || b === null) return null;
  return [a, b].map((lufs) => 10 ** ((Math.min(a, b) - lufs) / 20));
}
