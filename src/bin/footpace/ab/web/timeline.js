// Stacks the lanes, and handles zoom, the playhead, seeking and the tooltip.

/** Room for a mark at the very edge of the plot. */
const PLOT_BLEED_PX = 6;
const LANE_GAP_PX = 6;
const SHORTEST_VIEW_S = 0.5;
/** Over a longer stretch the marks run together, so a long clip opens zoomed in. */
const LONGEST_FIRST_VIEW_S = 20;
const POINTER_REACH_PX = 12;

class Timeline {
  #player;
  #comparison;
  #tracks;
  #showsTorso;
  #from_s = 0;
  #span_s;
  #width_px = 1;
  /** @type {{side: Side, top_px: number, bottom_px: number}[]} */
  #sideLanes = [];

  /** @param {Player} player @param {Comparison} comparison @param {Track[]} tracks */
  constructor(player, comparison, tracks) {
    this.#player = player;
    this.#comparison = comparison;
    this.#tracks = tracks;
    this.#showsTorso = comparison.shows_torso;
    this.#span_s = Math.min(comparison.length_s, LONGEST_FIRST_VIEW_S);
    const area = byId("timeline");
    area.onclick = (event) => this.#seekTo(event);
    area.onpointermove = (event) => this.#explain(event);
    area.onpointerleave = () => (byId("tooltip").hidden = true);
    this.draw();
  }

  /** @param {Track[]} tracks */
  setTracks(tracks) {
    this.#tracks = tracks;
    this.draw();
  }

  toggleTorso() {
    this.#showsTorso = !this.#showsTorso;
    this.draw();
  }

  /** Zooms about the playhead. @param {number} factor */
  zoom(factor) {
    const { length_s } = this.#comparison;
    this.#span_s = clamp(this.#span_s / factor, SHORTEST_VIEW_S, length_s);
    this.#scrollTo(this.#player.position_s - this.#span_s / 2);
  }

  /** Moves the playhead, and turns the page when it leaves the view. */
  follow() {
    const { position_s } = this.#player;
    if (position_s < this.#from_s || position_s > this.#from_s + this.#span_s) {
      this.#scrollTo(position_s - this.#span_s / 10);
    }
    this.#placePlayhead(position_s);
  }

  draw() {
    const [comparison, tracks] = [this.#comparison, this.#tracks];
    this.#width_px = Math.max(1, byId("timeline").clientWidth - GUTTER_PX - PLOT_BLEED_PX);
    /** @type {View} */
    const view = {
      from_s: this.#from_s,
      to_s: this.#from_s + this.#span_s,
      width_px: this.#width_px,
      x: (time_s) => this.#x(time_s),
    };
    this.#stack([
      axisLane(view),
      speedLane(view, tracks, comparison.speed_unit),
      ...stateLanes(view, tracks[1].samples),
      ...(this.#showsTorso ? [torsoLane(view, tracks)] : []),
      ...SIDES.map((side) => sideLane(view, comparison, tracks[side].marks, side)),
    ]);
    setPressed("torso", this.#showsTorso);
    control("zoom-out").disabled = this.#span_s >= comparison.length_s;
    control("zoom-in").disabled = this.#span_s <= SHORTEST_VIEW_S;
    byId("tooltip").hidden = true;
    this.#placePlayhead(this.#player.position_s);
  }

  /** @param {number} position_s */
  #placePlayhead(position_s) {
    byId("playhead").style.transform = `translateX(${GUTTER_PX + this.#x(position_s)}px)`;
  }

  /** @param {Lane[]} lanes */
  #stack(lanes) {
    let top_px = 0;
    this.#sideLanes = [];
    const groups = lanes.map(({ height_px, labels, shapes, side }) => {
      const width = this.#width_px + 2 * PLOT_BLEED_PX;
      const viewBox = `${-PLOT_BLEED_PX} 0 ${width} ${height_px}`;
      const plot = svg("svg", { x: -PLOT_BLEED_PX, width, height: height_px, viewBox }, ...shapes);
      const group = svg("g", { transform: `translate(${GUTTER_PX} ${top_px})` }, ...labels, plot);
      if (side !== undefined) {
        group.classList.add(SIDE_CLASSES[side]);
        this.#sideLanes.push({ side, top_px, bottom_px: top_px + height_px });
      }
      top_px += height_px + LANE_GAP_PX;
      return group;
    });
    byId("lanes").setAttribute("height", String(top_px - LANE_GAP_PX));
    byId("lanes").replaceChildren(...groups);
  }

  /** @param {number} from_s */
  #scrollTo(from_s) {
    this.#from_s = clamp(from_s, 0, this.#comparison.length_s - this.#span_s);
    this.draw();
  }

  /** @param {number} time_s */
  #x(time_s) {
    return ((time_s - this.#from_s) / this.#span_s) * this.#width_px;
  }

  /** @param {MouseEvent} event */
  #pointer(event) {
    const { left, top } = byId("timeline").getBoundingClientRect();
    return { x: event.clientX - left - GUTTER_PX, y: event.clientY - top };
  }

  /** @param {MouseEvent} event */
  #seekTo(event) {
    const share = clamp(this.#pointer(event).x / this.#width_px, 0, 1);
    this.#player.seek(this.#from_s + share * this.#span_s);
    // A finger cannot hover.
    this.#explain(event);
  }

  /** Shows the nearest mark, and any that share its spot. @param {MouseEvent} event */
  #explain(event) {
    const { x, y } = this.#pointer(event);
    const lane = this.#sideLanes.find(({ top_px, bottom_px }) => y >= top_px && y <= bottom_px);
    const distance_px = (/** @type {Mark} */ mark) => Math.abs(this.#x(mark.time_s) - x);
    const near = (lane ? this.#tracks[lane.side].marks : []).filter(
      (mark) => distance_px(mark) <= POINTER_REACH_PX,
    );
    const nearest_px = Math.min(...near.map(distance_px));
    const marks = near.filter((mark) => distance_px(mark) <= nearest_px + 2).slice(0, 3);
    const tooltip = byId("tooltip");
    tooltip.hidden = marks.length === 0;
    if (!lane || tooltip.hidden) return;
    tooltip.replaceChildren(
      ...marks.map((mark) => {
        const { what, why } = markWords(mark, this.#comparison.speed_unit);
        const title = html("b", {}, `${clockText(mark.time_s)} ${what}`);
        return html("p", {}, title, html("span", { class: "why" }, why));
      }),
    );
    const room_px = byId("timeline").clientWidth - tooltip.offsetWidth;
    tooltip.style.left = `${clamp(GUTTER_PX + x - tooltip.offsetWidth / 2, 0, room_px)}px`;
    tooltip.style.top = `${Math.max(0, lane.top_px - tooltip.offsetHeight)}px`;
  }
}
