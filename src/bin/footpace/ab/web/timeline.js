// Stacks the lanes, and keeps the stretch of the clip that they show.

const SHORTEST_VIEW_S = 0.5;
const FIRST_VIEW_S = { shortest: 1.5, longest: 20 };
/** Marks closer than this run together. */
const MARK_ROOM_PX = 14;
const POINTER_REACH_PX = 14;
/** Below this the sides' lanes are lower and come first, so that both are in view. */
const NARROW_PLOT_PX = 440;

/** @typedef {{x: number, top: number, bottom: number}} Spot A mark and its lane, in the window. */
/** @typedef {{from_s: number, span_s: number, torso: boolean}} Framing */

/** Sends `draw` whenever it is redrawn. */
class Timeline extends EventTarget {
  #player;
  /** @type {Subject} */
  #subject = subjectOf(DATA.comparisons[0]);
  /** @type {Framing} */
  framing = { from_s: 0, span_s: 1, torso: false };
  /** @type {SideMark | null} */
  #picked = null;
  #lastPosition_s = 0;
  /** Until the listener zooms, the span follows the width. */
  #isZoomed = false;
  #drawnWidth_px = 0;

  /** @param {Player} player */
  constructor(player) {
    super();
    this.#player = player;
    player.addEventListener("seek", () => this.reveal(player.position_s));
  }

  /** @param {Subject} subject @param {Partial<Framing>} framing */
  show(subject, { from_s, span_s, torso }) {
    this.#subject = subject;
    this.#picked = null;
    this.#lastPosition_s = this.#player.position_s;
    this.framing.torso = torso ?? subject.comparison.shows_torso;
    this.#isZoomed = span_s !== undefined;
    span_s ??= this.#roomySpan_s();
    this.#frame(from_s ?? this.#player.position_s - span_s / 10, span_s);
  }

  /** What `show` needs to come back here. @returns {Partial<Framing>} */
  get place() {
    return { ...this.framing, span_s: this.#isZoomed ? this.framing.span_s : undefined };
  }

  fitWidth() {
    if (this.#width_px === this.#drawnWidth_px) return;
    const showedPlayhead = this.#shows(this.#player.position_s);
    this.#frame(this.framing.from_s, this.place.span_s ?? this.#roomySpan_s());
    if (showedPlayhead) this.reveal(this.#player.position_s);
  }

  toggleTorso() {
    this.framing.torso = !this.framing.torso;
    this.draw();
  }

  /** Keeps a time in its place: the playhead's, if that is in view. @param {number} factor @param {number} [about_s] */
  zoom(factor, about_s) {
    const [{ from_s, span_s }, { position_s }] = [this.framing, this.#player];
    about_s ??= this.#shows(position_s) ? position_s : from_s + span_s / 2;
    this.#isZoomed = true;
    const newSpan_s = this.#allowedSpan_s(span_s / factor);
    this.#frame(about_s - ((about_s - from_s) * newSpan_s) / span_s, newSpan_s);
  }

  /** Gives whether the view moved. @param {number} distance_px */
  pan(distance_px) {
    const { from_s, span_s } = this.framing;
    this.#frame(from_s + (distance_px / this.#width_px) * span_s);
    return this.framing.from_s !== from_s;
  }

  /** @param {1 | -1} direction */
  turnPage(direction) {
    this.pan(direction * 0.9 * this.#width_px);
  }

  /** Brings a time into view, with an earlier one that explains it. @param {number} time_s */
  reveal(time_s, cause_s = time_s) {
    if (this.#shows(time_s) && this.#shows(cause_s)) return;
    const span_s = Math.max(this.framing.span_s, (time_s - cause_s) / 0.8);
    this.#frame(cause_s - span_s / 10, span_s);
  }

  /** Moves the playhead, and turns the page as it leaves. A view moved elsewhere stays there. */
  follow() {
    const { position_s } = this.#player;
    if (this.#shows(this.#lastPosition_s)) this.reveal(position_s);
    this.#lastPosition_s = position_s;
    this.#placePlayhead();
  }

  /** Rings a mark. @param {SideMark | null} picked */
  setPicked(picked) {
    if (picked === this.#picked) return;
    this.#picked = picked;
    this.draw();
  }

  draw() {
    const { comparison, tracks, clips } = this.#subject;
    const { from_s, span_s, torso } = this.framing;
    const [to_s, width_px] = [from_s + span_s, this.#width_px];
    this.#drawnWidth_px = width_px;
    const isNarrow = this.#isNarrow;
    /** @type {View} */
    const view = { from_s, to_s, width_px, isNarrow, x: (time_s) => this.#x(time_s, width_px) };
    const movement = [
      speedLane(view, this.#subject),
      ...stateLanes(view, tracks[1].samples),
      ...(torso ? [torsoLane(view, tracks)] : []),
    ];
    const sides = SIDES.map((side) => sideLane(view, this.#subject, side, this.#picked?.mark));
    const lanes = isNarrow ? [...sides, ...movement] : [...movement, ...sides];
    stackLanes(view, [axisLane(view, comparison.clock), ...lanes]);
    setPressed("torso", torso);
    setDisabled("zoom-out", span_s >= clips.length_s);
    setDisabled("zoom-in", span_s <= SHORTEST_VIEW_S);
    setDisabled("page-back", from_s <= 0);
    setDisabled("page-on", from_s >= clips.length_s - span_s);
    this.#placePlayhead();
    this.dispatchEvent(new Event("draw"));
  }

  /** Null over the labels. @param {MouseEvent} event */
  timeAt({ clientX }) {
    const x = clientX - this.#left_px;
    if (x < -PLOT_BLEED_PX) return null;
    return this.framing.from_s + clamp(x / this.#width_px, 0, 1) * this.framing.span_s;
  }

  /** @param {MouseEvent} event */
  sideAt({ clientY }) {
    return SIDES.find((side) => {
      const { top, bottom } = this.spotOf(side, 0);
      return clientY >= top && clientY <= bottom;
    });
  }

  /** The nearest mark, and any that share its spot, sounds first. @param {MouseEvent} event @returns {SideMark[]} */
  marksAt(event) {
    const side = this.sideAt(event);
    if (side === undefined || this.timeAt(event) === null) return [];
    const [x, width_px] = [event.clientX - this.#left_px, this.#width_px];
    const distance_px = (/** @type {Mark} */ mark) => Math.abs(this.#x(mark.time_s, width_px) - x);
    const near = this.#subject.tracks[side].marks.filter(
      (mark) => this.#shows(mark.time_s) && distance_px(mark) <= POINTER_REACH_PX,
    );
    const nearest_px = Math.min(...near.map(distance_px));
    return near
      .filter((mark) => distance_px(mark) <= nearest_px + 2)
      .sort((one, other) => prominence(other) - prominence(one))
      .map((mark) => ({ side, mark }));
  }

  /** @param {Side} side @param {number} time_s @returns {Spot} */
  spotOf(side, time_s) {
    const backdrop = byId("lanes").querySelectorAll(".backdrop")[side];
    const { top, bottom } = backdrop.getBoundingClientRect();
    return { x: this.#left_px + this.#x(time_s), top, bottom };
  }

  /** The longest view in which nine in ten marks have room, or all where a finger must pick them. */
  #roomySpan_s() {
    const gaps_s = this.#subject.tracks.flatMap(({ marks }) => {
      const times_s = marks.filter(prominence).map((mark) => mark.time_s);
      return times_s.slice(1).map((time_s, index) => time_s - times_s[index]);
    });
    const apart_s = gaps_s.filter((gap_s) => gap_s > 0).sort((one, other) => one - other);
    const tight_s = apart_s[this.#isNarrow ? 0 : Math.floor(apart_s.length / 10)] ?? Infinity;
    const { shortest, longest } = FIRST_VIEW_S;
    return clamp((tight_s * this.#width_px) / MARK_ROOM_PX, shortest, longest);
  }

  /** @param {number} span_s */
  #allowedSpan_s(span_s) {
    return clamp(span_s, SHORTEST_VIEW_S, this.#subject.clips.length_s);
  }

  /** @param {number} from_s */
  #frame(from_s, span_s = this.framing.span_s) {
    this.framing.span_s = this.#allowedSpan_s(span_s);
    this.framing.from_s = clamp(from_s, 0, this.#subject.clips.length_s - this.framing.span_s);
    this.draw();
  }

  #placePlayhead() {
    const { position_s } = this.#player;
    const x = GUTTER_PX + this.#x(position_s);
    byId("playhead").hidden = !this.#shows(position_s);
    byId("playhead").style.transform = `translateX(${x}px)`;
  }

  /** @param {number} time_s */
  #shows(time_s) {
    // Rounding must not put the very end of the clip outside the last view.
    return (
      time_s >= this.framing.from_s && time_s <= this.framing.from_s + this.framing.span_s + 1e-6
    );
  }

  /** @param {number} time_s */
  #x(time_s, width_px = this.#width_px) {
    return ((time_s - this.framing.from_s) / this.framing.span_s) * width_px;
  }

  get #isNarrow() {
    return this.#width_px < NARROW_PLOT_PX;
  }

  get #left_px() {
    return byId("timeline").getBoundingClientRect().left + GUTTER_PX;
  }

  /** During a blind test the timeline has no width, and the page's is near enough. */
  get #width_px() {
    const whole_px = byId("timeline").clientWidth || byId("main").clientWidth;
    return Math.max(1, whole_px - GUTTER_PX - PLOT_BLEED_PX);
  }
}
