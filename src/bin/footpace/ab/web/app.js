// Ties the parts together, and shows one comparison at a time.

const player = new Player();
const transport = new Transport(player);
const timeline = new Timeline(player);
const inspector = new Inspector(player, transport, timeline);
const blindTest = new BlindTest(player, transport, (wanted = test) =>
  wanted === test ? show(here()) : goToMode(wanted),
);
const address = new Address(here, show);
/** Where each scenario was left. @type {Map<string, Place>} */
const placesLeft = new Map();
let subject = subjectOf(DATA.comparisons[0]);
let shownIndex = -1;
/** The blind test that is open, if any. @type {TestName | undefined} */
let test;

/** @returns {Place} */
function here() {
  const { comparison, character, clips } = subject;
  return {
    scenario: comparison.name,
    character: comparison.characters.length > 1 ? character.number : undefined,
    alone: clips !== comparison.clips,
    test,
    ...(!blindTest.running && { hearsB: transport.voice === "b", at_s: player.position_s }),
    ...timeline.place,
  };
}

/** @param {Place} place */
function show(place) {
  const due = place.test === "preference" ? blindTest.scenarioDue : undefined;
  if (due !== undefined && due !== place.scenario) place = { scenario: due, test: place.test };
  const index = Math.max(
    0,
    DATA.comparisons.findIndex(({ name }) => name === place.scenario),
  );
  if (shownIndex >= 0) placesLeft.set(subject.comparison.name, here());
  const loaded = shownIndex >= 0 && subject.clips;
  subject = subjectOf(DATA.comparisons[index], place.character, place.alone);
  if (index !== shownIndex) markScenario(index);
  [shownIndex, test] = [index, place.test];
  showWords(subject, test !== undefined);
  const opening_s = openingTime_s(subject);
  const position_s = place.at_s ?? leadIn_s(opening_s);
  transport.clock = subject.comparison.clock;
  if (subject.clips !== loaded) player.load(subject.clips, position_s);
  showMode();
  if (!blindTest.running) {
    if (Math.abs(position_s - player.position_s) > 0.01) player.seek(position_s);
    transport.offer(test === "preference" ? {} : place.hearsB ? { b: 1, a: 0 } : { a: 0, b: 1 });
  }
  timeline.show(subject, place);
  if ((place.at_s ?? place.from_s) === undefined) {
    timeline.reveal(opening_s, Math.max(0, opening_s - LEAD_IN_S));
  }
  inspector.show(subject);
  followPlayhead();
}

function showMode() {
  document.body.className = test ? `blind ${test}` : "";
  byId("blind").hidden = !test;
  setPressed("mode-compare", !test);
  for (const name of TEST_NAMES) setPressed(`mode-${MODE_OF_TEST[name]}`, name === test);
  blindTest.show(subject, test);
  byId("modes").inert = blindTest.running;
  byId("navigation").inert = blindTest.running || test === "preference";
  // A preference round has no one scenario.
  if (test === "preference" && !blindTest.running) {
    byId("name").textContent = "Listening test";
    byId("who").hidden = true;
  }
}

/** That of the first difference, or else where the character appears. @param {Subject} subject */
function openingTime_s({ tracks }) {
  return differencesOf(tracks, 0)[0]?.mark.time_s ?? tracks[1].samples[0]?.[0] ?? 0;
}

/** @param {number} index */
function goToScenario(index) {
  const scenario = DATA.comparisons[index]?.name;
  if (scenario === undefined || index === shownIndex || byId("navigation").inert) return;
  const { hearsB } = here();
  address.go({ ...placesLeft.get(scenario), scenario, test, hearsB });
}

/** Keeps the position and the view, if that character is there then. @param {string} character */
function goToCharacter(character) {
  const { samples } = subjectOf(subject.comparison, character).tracks[1];
  const { from_s, span_s } = timeline.framing;
  const isThere = samples.some(([time_s]) => time_s >= from_s && time_s <= from_s + span_s);
  const afresh = { at_s: undefined, from_s: undefined, span_s: undefined };
  address.go({ ...here(), ...(isThere ? { span_s } : afresh), character });
}

/** @param {TestName | undefined} wanted */
function goToMode(wanted) {
  if (wanted !== test) address.go({ ...here(), test: wanted });
}

function followPlayhead() {
  if (test) return;
  timeline.follow();
  inspector.follow();
}

/** For keys that act on what a blind test hides. @param {() => void} act */
function sighted(act) {
  return () => test || act();
}

function toggleHelp() {
  if (byId("help").toggleAttribute("open")) byId("help").scrollIntoView({ block: "nearest" });
}

bindShortcuts([
  { help: "Play or pause", keys: { " ": () => transport.togglePlay() } },
  {
    help: "Hear that clip",
    keys: Object.fromEntries(VOICES.map((voice) => [voice, () => transport.hear(voice)])),
  },
  { help: "Switch to the other", keys: { s: () => transport.hearNext() } },
  {
    help: "Back or forward half a second",
    keys: { ArrowLeft: () => transport.nudge(-1), ArrowRight: () => transport.nudge(1) },
    repeats: true,
  },
  { help: "Back to the start", keys: { r: () => player.rewind() } },
  { help: "Loop", keys: { l: () => player.toggleLoop() } },
  {
    help: "Previous or next decision",
    keys: {
      ",": sighted(() => inspector.stepDecision(-1)),
      ".": sighted(() => inspector.stepDecision(1)),
    },
    repeats: true,
  },
  {
    help: "Previous or next difference",
    keys: {
      "<": sighted(() => inspector.stepDifference(-1, true)),
      ">": sighted(() => inspector.stepDifference(1, true)),
    },
    repeats: true,
  },
  {
    help: "Previous or next scenario",
    keys: { p: () => goToScenario(shownIndex - 1), n: () => goToScenario(shownIndex + 1) },
  },
  {
    help: "Zoom out or in",
    keys: {
      "-": sighted(() => timeline.zoom(0.5)),
      "+": sighted(() => timeline.zoom(2)),
      "=": sighted(() => timeline.zoom(2)),
    },
  },
  {
    help: "Earlier or later part of the timeline",
    keys: { "[": sighted(() => timeline.turnPage(-1)), "]": sighted(() => timeline.turnPage(1)) },
    repeats: true,
  },
  { help: "Torso plot", keys: { t: sighted(() => timeline.toggleTorso()) } },
  {
    help: "Give the first, second or third answer",
    keys: Object.fromEntries([0, 1, 2].map((index) => [index + 1, () => blindTest.answer(index)])),
  },
  { help: "This list", keys: { "?": toggleHelp } },
]);

byId("skip").onclick = (click) => {
  // The address holds the view, so the link must not change it.
  click.preventDefault();
  byId(test === "preference" ? "start-round" : "hear-a").focus();
};
byId("character").onchange = () => goToCharacter(control("character").value);
byId("mode-compare").onclick = () => goToMode(undefined);
for (const name of TEST_NAMES) byId(`mode-${MODE_OF_TEST[name]}`).onclick = () => goToMode(name);
byId("alone").onclick = () => address.go({ ...here(), alone: !here().alone });
byId("previous-difference").onclick = () => inspector.stepDifference(-1, false);
byId("next-difference").onclick = () => inspector.stepDifference(1, false);
byId("page-back").onclick = () => timeline.turnPage(-1);
byId("page-on").onclick = () => timeline.turnPage(1);
byId("torso").onclick = () => timeline.toggleTorso();
byId("zoom-out").onclick = () => timeline.zoom(0.5);
byId("zoom-in").onclick = () => timeline.zoom(2);
byId("legend").append(...legendItems());
transport.addEventListener("position", followPlayhead);
player.addEventListener("seek", () => address.noteChange());
timeline.addEventListener("draw", () => address.noteChange());

nameSides();
listSettings();
listScenarios(goToScenario);
keepFocusClear();
show(placeInAddress());
// Drawing changes the height, which the observer must not see within its own callback.
new ResizeObserver(() => requestAnimationFrame(() => timeline.fitWidth())).observe(
  byId("timeline"),
);
