// Ties the parts together, and shows one comparison at a time.

const NO_TRACKS = SIDES.map(() => ({ samples: [], marks: [] }));

const player = new Player();
const transport = new Transport(player);
const blindTest = new BlindTest(player, transport);
let shownIndex = 0;
/** @type {Timeline} */
let timeline;
/** @type {DecisionList[]} */
let decisionLists = [];

function listScenarios() {
  DATA.comparisons.forEach(({ name, clips }, index) => {
    const counts = SIDES.map((side) =>
      html("span", { class: `count sighted ${SIDE_CLASSES[side]}` }, String(clips[side].sounds)),
    );
    const button = html(
      "button",
      { title: name },
      html("span", { class: "name" }, name),
      ...counts,
    );
    button.onclick = () => showComparison(index);
    byId("scenario-list").append(html("li", {}, button));
    byId("scenario-menu").append(html("option", { value: index }, name));
  });
}

/** @param {number} index */
function showComparison(index) {
  const comparison = DATA.comparisons[index];
  if (!comparison || blindTest.running) return;
  shownIndex = index;
  showWords(comparison);
  showPlaceInList(comparison.name);
  decisionLists = [];
  timeline = new Timeline(player, comparison, NO_TRACKS);
  blindTest.show(comparison);
  player.load(comparison);
  showCharacter(0);
}

/** @param {Comparison} comparison */
function showWords({ name, listen_for, difference, left_out, clips, characters }) {
  document.title = `${name} · footpace A/B`;
  byId("name").textContent = name;
  byId("listen-for").textContent = listen_for;
  byId("difference").textContent = difference;
  byId("left-out").textContent = left_out.join(" ");
  for (const side of SIDES) {
    const [, rules, tally] = byId(["hear-a", "hear-b"][side]).children;
    rules.textContent = DATA.rules[side];
    tally.textContent = clips[side].tally;
  }
  byId("character").hidden = characters.length < 2;
  byId("character").replaceChildren(
    ...characters.map(({ number, sounds: [inA, inB] }, index) =>
      html("option", { value: index }, `Character ${number}: ${inA} in A, ${inB} in B`),
    ),
  );
  const link = (/** @type {string} */ file) => html("a", { href: fileUrl(file) }, file);
  const [startA, startB] = clips.map((clip) => clockText(clip.reel_start_s, 1));
  byId("files").replaceChildren(
    ...[link(clips[0].file), " · ", link(clips[1].file), " · ", link("reel.wav")],
    `, with A at ${startA} and B at ${startB}`,
  );
}

/** @param {string} name */
function showPlaceInList(name) {
  history.replaceState(null, "", addressOf(name));
  control("scenario-menu").value = String(shownIndex);
  const buttons = byId("scenario-list").querySelectorAll("button");
  buttons.forEach((button, index) =>
    button.setAttribute("aria-current", String(index === shownIndex)),
  );
  buttons[shownIndex].scrollIntoView({ block: "nearest" });
}

/** @param {number} index */
function showCharacter(index) {
  const { characters, speed_unit } = DATA.comparisons[shownIndex];
  const tracks = characters[index]?.tracks ?? NO_TRACKS;
  timeline.setTracks(tracks);
  decisionLists = SIDES.map(
    (side) => new DecisionList(player, side, tracks[side].marks, speed_unit),
  );
  followPlayhead();
}

function followPlayhead() {
  if (!byId("blind").hidden) return;
  timeline.follow();
  for (const list of decisionLists) list.follow();
}

/** @param {boolean} blind */
function setBlind(blind) {
  document.body.classList.toggle("blind", blind);
  byId("blind").hidden = !blind;
  setPressed("mode-blind", blind);
  setPressed("mode-compare", !blind);
  followPlayhead();
}

/** With a bare name, the browser would scroll to any element of that id. @param {string} name */
function addressOf(name) {
  return `#scenario=${encodeURIComponent(name)}`;
}

function indexInAddress() {
  return DATA.comparisons.findIndex(({ name }) => addressOf(name) === location.hash);
}

/** @param {1 | -1} direction */
function stepThroughDecisions(direction) {
  if (byId("blind").hidden) decisionLists[transport.voice === "b" ? 1 : 0].step(direction);
}

function toggleHelp() {
  if (byId("help").toggleAttribute("open")) byId("help").scrollIntoView({ block: "nearest" });
}

bindShortcuts([
  { help: "Play or pause", keys: { " ": () => transport.togglePlay() } },
  {
    help: "Hear A, B or X",
    keys: {
      a: () => transport.hear("a"),
      b: () => transport.hear("b"),
      x: () => transport.hear("x"),
    },
  },
  { help: "Switch to the other", keys: { s: () => transport.hearNext() } },
  {
    help: "Back or forward half a second",
    keys: { ArrowLeft: () => transport.nudge(-1), ArrowRight: () => transport.nudge(1) },
    repeats: true,
  },
  { help: "Back to the start", keys: { r: () => player.seek(0) } },
  { help: "Loop", keys: { l: () => player.toggleLoop() } },
  {
    help: "Previous or next decision",
    keys: { ",": () => stepThroughDecisions(-1), ".": () => stepThroughDecisions(1) },
    repeats: true,
  },
  {
    help: "Previous or next scenario",
    keys: { p: () => showComparison(shownIndex - 1), n: () => showComparison(shownIndex + 1) },
  },
  { help: "Zoom out or in", keys: { "-": () => timeline.zoom(0.5), "+": () => timeline.zoom(2) } },
  { help: "Torso plot", keys: { t: () => timeline.toggleTorso() } },
  {
    help: "Answer that X is A, or B",
    keys: { 1: () => blindTest.answer(0), 2: () => blindTest.answer(1) },
  },
  { help: "This list", keys: { "?": toggleHelp } },
]);

byId("scenario-menu").onchange = () => showComparison(Number(control("scenario-menu").value));
byId("character").onchange = () => showCharacter(Number(control("character").value));
byId("mode-compare").onclick = () => setBlind(false);
byId("mode-blind").onclick = () => setBlind(true);
byId("torso").onclick = () => timeline.toggleTorso();
byId("zoom-out").onclick = () => timeline.zoom(0.5);
byId("zoom-in").onclick = () => timeline.zoom(2);
byId("legend").append(...legendItems());
transport.addEventListener("position", followPlayhead);
addEventListener("hashchange", () => showComparison(indexInAddress()));

listScenarios();
showComparison(Math.max(0, indexInAddress()));
// Drawing changes the height, which the observer must not see within its own callback.
new ResizeObserver(() => requestAnimationFrame(() => timeline.draw())).observe(byId("timeline"));
