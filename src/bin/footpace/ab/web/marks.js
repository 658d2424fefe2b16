// How a decision is drawn and put into words.

const MARK_STYLES = {
  sound: { label: "heard, with its volume", path: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
  silent: { label: "silent", path: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
  held: { label: "held or owed", path: "m-5 0l5-5l5 5l-5 5z" },
  dropped: { label: "dropped", path: "m-4-4l8 8m0-8l-8 8" },
  note: { label: "other decision", path: "m0 6v7" },
};

/** @type {Record<string, keyof typeof MARK_STYLES>} */
const STYLE_OF_REASON = {
  quiet: "silent",
  forgiven: "silent",
  "skipped-in-air": "silent",
  held: "held",
  owed: "held",
  dropped: "dropped",
  earned: "dropped",
  forgotten: "dropped",
  "too-many-late": "dropped",
  "plant-too-soon": "dropped",
  "repeated-plant": "dropped",
  "plant-in-air": "dropped",
  "push-off": "silent",
  "jump-in-air": "silent",
};

const MARK_ROW_PX = 26;
const DIGIT_WIDTH_PX = 7;

/** @param {Mark} mark */
function styleOf(mark) {
  return mark.sound ? "sound" : (STYLE_OF_REASON[mark.reason] ?? "note");
}

/** @param {keyof typeof MARK_STYLES} style @param {number} x @param {number} y */
function markShape(style, x, y) {
  return svg("path", { class: `mark ${style}`, d: `M${x} ${y}${MARK_STYLES[style].path}` });
}

/** @param {number} from_px @param {number} to_px @param {number} y @param {boolean} heard */
function linkShape(from_px, to_px, y, heard) {
  const d = `M${from_px} ${y}C${from_px} ${y + 20} ${to_px} ${y + 20} ${to_px} ${y}`;
  return svg("path", { class: heard ? "link" : "link unheard", d });
}

/**
 * One side's decisions, over its waveform.
 * @param {View} view @param {Comparison} comparison @param {Mark[]} marks @param {Side} side
 * @returns {Lane}
 */
function sideLane(view, comparison, marks, side) {
  const height_px = 108;
  const [links, symbols] = [svg("g", {}), svg("g", {})];
  let labelsEnd_px = -Infinity;
  for (const mark of marks) {
    const x = view.x(mark.time_s);
    for (const origin of (mark.from ?? []).map((index) => marks[index])) {
      if (mark.time_s < view.from_s || origin.time_s > view.to_s) continue;
      links.append(linkShape(view.x(origin.time_s), x, MARK_ROW_PX, Boolean(mark.sound)));
    }
    if (mark.time_s < view.from_s || mark.time_s > view.to_s) continue;
    symbols.append(markShape(styleOf(mark), x, MARK_ROW_PX));
    const label = String(mark.sound?.volume ?? "");
    const half_px = (label.length * DIGIT_WIDTH_PX) / 2;
    const middle_px = clamp(x, half_px, view.width_px - half_px);
    if (label && middle_px - half_px >= labelsEnd_px) {
      labelsEnd_px = middle_px + half_px + 2;
      symbols.append(svg("text", { x: middle_px, y: 15, class: "middle" }, label));
    }
  }
  return {
    height_px,
    side,
    labels: [gutterLabel(`${LETTERS[side]} steps`, 30, "heading"), gutterLabel("sound", 78)],
    shapes: [
      svg("rect", {
        class: "backdrop",
        x: -PLOT_BLEED_PX,
        width: "100%",
        height: height_px,
        rx: 6,
      }),
      waveformShape(view, comparison.clips[side].waveform, comparison.length_s, 74, 30),
      links,
      symbols,
    ],
  };
}

function legendItems() {
  const item = (/** @type {Element} */ shape, /** @type {string} */ label) =>
    html("li", {}, svg("svg", { width: 18, height: 18, "aria-hidden": "true" }, shape), label);
  const styles = /** @type {(keyof typeof MARK_STYLES)[]} */ (Object.keys(MARK_STYLES));
  return [
    ...styles.map((style) =>
      item(markShape(style, 9, style === "note" ? 0 : 9), MARK_STYLES[style].label),
    ),
    item(linkShape(2, 16, 1, true), "played late"),
    item(linkShape(2, 16, 1, false), "not played"),
  ];
}

/** What was decided, and why. @param {Mark} mark @param {string} unit */
function markWords({ reason, sound, steps, speed, threshold }, unit) {
  const what = sound
    ? `${sound.kind} on ${sound.surface} at ${sound.volume}`
    : reason.replaceAll("-", " ") + (steps > 1 ? `, ${steps} steps` : "");
  const against = threshold === null ? "" : `, threshold ${threshold}`;
  const reading = speed === null ? "" : ` Speed ${speed}\u00a0${unit}${against}.`;
  return { what, why: DATA.reasons[reason] + reading };
}
