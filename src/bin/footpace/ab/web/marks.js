// How a decision is drawn.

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
const BAND_PX = 14;

/** @param {Mark} mark */
function styleOf(mark) {
  return mark.sound ? "sound" : (STYLE_OF_REASON[mark.reason] ?? "note");
}

/** 2 for a sound, 1 for what else befalls a step, and 0 for a note. @param {Mark} mark */
function prominence(mark) {
  return mark.sound ? 2 : Number(styleOf(mark) !== "note");
}

/** Behind a decision that differs. @param {number} x @param {number} y */
function differenceBand(x, y) {
  return svg("rect", {
    class: "differs",
    x: x - BAND_PX / 2,
    y: y - 9,
    width: BAND_PX,
    height: 24,
    rx: 4,
  });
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

/** As many as have room, beginning with those that differ. @param {View} view @param {Mark[]} marks */
function volumeLabels(view, marks) {
  const shown = marks.filter(
    ({ sound, time_s }) => sound && time_s >= view.from_s && time_s <= view.to_s,
  );
  shown.sort((one, other) => Number(!one.difference) - Number(!other.difference));
  /** @type {{x: number, half_px: number, text: string}[]} */
  const labels = [];
  for (const { sound, time_s } of shown) {
    const text = String(sound?.volume);
    const half_px = (text.length * DIGIT_WIDTH_PX) / 2 + 1;
    const x = clamp(view.x(time_s), half_px, view.width_px - half_px);
    const hasRoom = labels.every((other) => Math.abs(other.x - x) >= other.half_px + half_px);
    if (hasRoom) labels.push({ x, half_px, text });
  }
  return labels.map(({ x, text }) => svg("text", { x, y: 14, class: "middle" }, text));
}

/**
 * One side's decisions, over its waveform.
 * @param {View} view @param {Subject} subject @param {Side} side @param {Mark} [picked]
 * @returns {Lane}
 */
function sideLane(view, { clips, tracks }, side, picked) {
  const { marks } = tracks[side];
  const reach_px = view.isNarrow ? 13 : 30;
  const [middle_px, height_px] = [44 + reach_px, 48 + 2 * reach_px];
  const [bands, links, symbols] = [svg("g", {}), svg("g", {}), svg("g", {})];
  for (const mark of marks) {
    const x = view.x(mark.time_s);
    for (const origin of (mark.from ?? []).map((index) => marks[index])) {
      if (mark.time_s < view.from_s || origin.time_s > view.to_s) continue;
      links.append(linkShape(view.x(origin.time_s), x, MARK_ROW_PX, Boolean(mark.sound)));
    }
    if (mark.time_s < view.from_s || mark.time_s > view.to_s) continue;
    if (mark.difference) bands.append(differenceBand(x, MARK_ROW_PX));
    if (mark === picked)
      symbols.append(svg("circle", { class: "picked", cx: x, cy: MARK_ROW_PX, r: 8 }));
    symbols.append(markShape(styleOf(mark), x, MARK_ROW_PX));
  }
  return {
    height_px,
    side,
    labels: [
      gutterLabel(`${LETTERS[side]} steps`, 30, "heading"),
      gutterLabel("sound", middle_px + 4),
    ],
    shapes: [
      svg("rect", {
        class: "backdrop",
        x: -PLOT_BLEED_PX,
        width: "100%",
        height: height_px,
        rx: 6,
      }),
      waveformShape(view, clips.sides[side].waveform, clips.length_s, middle_px, reach_px),
      bands,
      links,
      symbols,
      ...volumeLabels(view, marks),
    ],
  };
}

function legendItems() {
  const item = (/** @type {Element} */ shape, /** @type {string} */ label) =>
    html("li", {}, svg("svg", { width: 18, height: 18, "aria-hidden": "true" }, shape), label);
  const styles = /** @type {(keyof typeof MARK_STYLES)[]} */ (Object.keys(MARK_STYLES));
  return [
    item(differenceBand(9, 6), "differs"),
    ...styles.map((style) =>
      item(markShape(style, 9, style === "note" ? 0 : 9), MARK_STYLES[style].label),
    ),
    item(linkShape(2, 16, 1, true), "played late"),
    item(linkShape(2, 16, 1, false), "not played"),
  ];
}
