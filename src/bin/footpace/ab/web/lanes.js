// The timeline's plots. Each lane draws from its own top edge.

/**
 * @typedef {object} View The stretch of the clip that is on screen.
 * @property {number} from_s
 * @property {number} to_s
 * @property {number} width_px
 * @property {boolean} isNarrow
 * @property {(time_s: number) => number} x
 */
/**
 * @typedef {object} Lane
 * @property {number} height_px
 * @property {Element[]} labels Drawn in the gutter, at negative x.
 * @property {Element[]} shapes Clipped to the plot.
 * @property {Side} [side]
 */

/** The room for labels, left of the plots. */
const GUTTER_PX = 62;
/** Room for a mark at the very edge of the plot. */
const PLOT_BLEED_PX = 6;
const LANE_GAP_PX = 6;
const DIGIT_WIDTH_PX = 7;
/** Frames further apart than this, and than a few samples, are not joined: the character was away. */
const ABSENCE_S = 1;

/** @param {View} view @param {Lane[]} lanes */
function stackLanes(view, lanes) {
  let top_px = 0;
  const groups = lanes.map(({ height_px, labels, shapes, side }) => {
    const width = view.width_px + 2 * PLOT_BLEED_PX;
    const viewBox = `${-PLOT_BLEED_PX} 0 ${width} ${height_px}`;
    const plot = svg("svg", { x: -PLOT_BLEED_PX, width, height: height_px, viewBox }, ...shapes);
    const group = svg("g", { transform: `translate(${GUTTER_PX} ${top_px})` }, ...labels, plot);
    if (side !== undefined) group.classList.add(SIDE_CLASSES[side]);
    top_px += height_px + LANE_GAP_PX;
    return group;
  });
  byId("lanes").setAttribute("height", String(top_px - LANE_GAP_PX));
  byId("lanes").replaceChildren(...groups);
}

/** @param {string} text @param {number} y */
function gutterLabel(text, y, classes = "") {
  return svg("text", { x: -GUTTER_PX, y, class: classes }, text);
}

/** @param {View} view @param {number} y */
function gridLine(view, y) {
  return svg("line", { class: "grid", x2: view.width_px, y1: y, y2: y });
}

/** The first of 1, 2, 5, 10, 20… times a power of ten that is at least this. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {View} view @param {Clock} clock @returns {Lane} */
function axisLane(view, clock) {
  const least_s = ((view.to_s - view.from_s) * 60) / view.width_px;
  const step_s =
    least_s > 20 ? (least_s > 30 ? 60 * roundStep(least_s / 60) : 30) : roundStep(least_s);
  const decimals = clamp(-Math.floor(Math.log10(step_s)), 0, 3);
  const shapes = [];
  let labelsEnd_px = -Infinity;
  for (const { time_s, game_s } of ticks(clock, view, step_s)) {
    const [x, label] = [view.x(time_s), clockText(game_s, decimals)];
    const end_px = x + label.length * DIGIT_WIDTH_PX;
    if (x < labelsEnd_px) continue;
    shapes.push(svg("line", { class: "grid", x1: x, x2: x, y1: 4, y2: 18 }));
    if (end_px > view.width_px + PLOT_BLEED_PX) continue;
    shapes.push(svg("text", { class: "tick", x: x + 4, y: 13 }, label));
    labelsEnd_px = end_px;
  }
  return { height_px: 18, labels: [], shapes };
}

/** The samples on screen, split where the character was away. @param {View} view @param {Sample[]} samples */
function visibleRuns(view, samples) {
  const extent_s = (samples.at(-1)?.[0] ?? 0) - (samples[0]?.[0] ?? 0);
  const longestGap_s = Math.max(ABSENCE_S, (4 * extent_s) / samples.length);
  /** @type {Sample[][]} */
  const runs = [];
  let last_s = -Infinity;
  for (const sample of samples) {
    const [time_s] = sample;
    if (time_s < view.from_s - longestGap_s || time_s > view.to_s + longestGap_s) continue;
    if (time_s - last_s > longestGap_s) runs.push([]);
    runs[runs.length - 1].push(sample);
    last_s = time_s;
  }
  return runs;
}

/**
 * @param {View} view @param {Sample[]} samples @param {2 | 3 | 4} field
 * @param {(value: number) => number} y @param {string} classes
 */
function curve(view, samples, field, y, classes) {
  const pieces = visibleRuns(view, samples).flatMap((run) =>
    run.map((sample, index) => {
      const value = sample[field];
      if (value === null) return "";
      const pen = index > 0 && run[index - 1][field] !== null ? "L" : "M";
      return `${pen}${view.x(sample[0]).toFixed(1)} ${y(value).toFixed(1)}`;
    }),
  );
  return svg("path", { class: `curve ${classes}`, d: pieces.join("") });
}

/** @param {View} view @param {string} title @param {string[]} keys A's, then B's. */
function curveKey(view, title, keys) {
  const parts = SIDES.map((side) =>
    svg("tspan", { class: ["key-a", "key-b"][side], dx: 10 }, keys[side]),
  );
  return svg("text", { x: view.width_px, y: 11, class: "end" }, title, ...parts);
}

/** @param {View} view @param {Subject} subject @returns {Lane} */
function speedLane(view, { comparison, character, tracks }) {
  const [top_px, bottom_px] = [22, 112];
  const highest = tracks
    .flatMap((track) => track.samples)
    .reduce((most, [, , speed, threshold]) => Math.max(most, speed, threshold ?? 0), 1);
  const y = (/** @type {number} */ speed) => bottom_px - (speed / highest) * (bottom_px - top_px);
  const labels = [gutterLabel("Speed", 11, "heading")];
  const shapes = [
    svg("text", { x: 4, y: 11 }, comparison.speed_unit),
    curveKey(view, "threshold", ["··· A", "– – B"]),
  ];
  const step = roundStep(highest / 4);
  for (let line = 0; line * step <= highest; line++) {
    const speed = Number((line * step).toPrecision(3));
    labels.push(svg("text", { x: -8, y: y(speed) + 4, class: "end" }, String(speed)));
    shapes.push(gridLine(view, y(speed)));
  }
  // A's dots go on top, to show where the two coincide.
  for (const side of SIDES.toReversed()) {
    shapes.push(curve(view, tracks[side].samples, 3, y, `threshold ${SIDE_CLASSES[side]}`));
  }
  shapes.push(curve(view, tracks[1].samples, 2, y, "speed"));
  if (character.aspects.includes("speeds"))
    shapes.push(curve(view, tracks[0].samples, 2, y, "speed side-a"));
  return { height_px: bottom_px + 4, labels, shapes };
}

/** A row for each key or state that occurs. @param {View} view @param {Sample[]} samples @returns {Lane[]} */
function stateLanes(view, samples) {
  const runs = visibleRuns(view, samples);
  return DATA.states.flatMap((name, bit) => {
    const holds = (/** @type {Sample | undefined} */ sample) =>
      ((sample?.[1] ?? 0) >> bit) % 2 === 1;
    if (!samples.some(holds)) return [];
    let outline = "";
    for (const run of runs) {
      let from_px = 0;
      run.forEach((sample, index) => {
        if (!holds(sample)) return;
        if (!holds(run[index - 1])) from_px = view.x(sample[0]);
        if (holds(run[index + 1])) return;
        const to_px = Math.max(view.x((run[index + 1] ?? sample)[0]), from_px + 1);
        outline += `M${from_px} 1H${to_px}v9H${from_px}z`;
      });
    }
    const spans = svg("path", { class: "span", "data-state": name, d: outline });
    return [
      { height_px: 11, labels: [gutterLabel(name, 9)], shapes: [gridLine(view, 5.5), spans] },
    ];
  });
}

/** @param {View} view @param {Track[]} tracks @returns {Lane} */
function torsoLane(view, tracks) {
  const y = (/** @type {number} */ moving) => 88 - moving * 68;
  const levels = [0, 0.5, 1];
  return {
    height_px: 92,
    labels: [
      gutterLabel("Torso", 11, "heading"),
      ...levels.map((level) =>
        svg("text", { x: -8, y: y(level) + 4, class: "end" }, String(level)),
      ),
    ],
    shapes: [
      curveKey(view, "moving weight", ["··· A", "— B"]),
      ...levels.map((level) => gridLine(view, y(level))),
      ...SIDES.toReversed().map((side) =>
        curve(view, tracks[side].samples, 4, y, `moving ${SIDE_CLASSES[side]}`),
      ),
    ],
  };
}

/**
 * @param {View} view @param {number[]} peaks @param {number} length_s
 * @param {number} middle_px @param {number} reach_px
 */
function waveformShape(view, peaks, length_s, middle_px, reach_px) {
  const peakAt = (/** @type {number} */ x) =>
    ((view.from_s + (x / view.width_px) * (view.to_s - view.from_s)) / length_s) * peaks.length;
  let strokes = "";
  for (let x = 0; x < view.width_px; x++) {
    const peak = Math.max(0, ...peaks.slice(Math.floor(peakAt(x)), Math.ceil(peakAt(x + 1))));
    const half_px = Math.max(0.3, (peak / 100) * reach_px);
    strokes += `M${x + 0.5} ${(middle_px - half_px).toFixed(1)}v${(2 * half_px).toFixed(1)}`;
  }
  return svg("path", { class: "waveform", d: strokes });
}
