// Picks a decision, by pointer, row or key, and shows it on the timeline, in its list and in the tip.

const MOST_MARKS_IN_TIP = 3;

class Inspector {
  #player;
  #transport;
  #timeline;
  #tip = new Tip();
  #subject = subjectOf(DATA.comparisons[0]);
  /** @type {DecisionList[]} */
  #lists = [];
  /** @type {SideMark | null} */
  #picked = null;

  /** @param {Player} player @param {Transport} transport @param {Timeline} timeline */
  constructor(player, transport, timeline) {
    this.#player = player;
    this.#transport = transport;
    this.#timeline = timeline;
    player.addEventListener("seek", () => this.#unpick());
    timeline.addEventListener("draw", () => this.#tip.hide());
    bindGestures(timeline, (event) => this.#click(event));
    const area = byId("timeline");
    area.onpointermove = (event) => event.buttons || this.#explain(timeline.marksAt(event));
    // A finger leaves as it lifts, and its tip should stay until the next touch.
    area.onpointerleave = ({ pointerType }) => pointerType === "touch" || this.#tip.hide();
  }

  /** @param {Subject} subject */
  show(subject) {
    this.#subject = subject;
    this.#lists = SIDES.map((side) => new DecisionList(subject, side, (at) => this.#pick(at)));
    this.#unpick();
  }

  follow() {
    for (const list of this.#lists) list.follow(this.#position_s);
  }

  /** To the next or previous decision of the side that is heard. @param {1 | -1} direction */
  stepDecision(direction) {
    const side = this.#heardSide;
    const mark = this.#lists[side].neighbour(direction, this.#position_s);
    if (mark) this.#stepTo({ side, mark }, true);
  }

  /** After the last comes the first. @param {1 | -1} direction @param {boolean} withRow */
  stepDifference(direction, withRow) {
    const differences = differencesOf(this.#subject.tracks, this.#heardSide);
    if (direction < 0) differences.reverse();
    const picked = this.#picked?.mark;
    const current = picked?.time_s === this.#position_s ? picked.difference : undefined;
    const isAhead = (/** @type {SideMark} */ { mark }) =>
      current
        ? ((mark.difference ?? 0) - current) * direction > 0
        : mark.time_s >= this.#position_s === direction > 0;
    const next = differences.find(isAhead) ?? differences[0];
    if (next) this.#stepTo(next, withRow);
  }

  /** @returns {Side} */
  get #heardSide() {
    return this.#transport.voice === "b" ? 1 : 0;
  }

  /** As marks have it, so that the end of the clip is not short of its last. */
  get #position_s() {
    return Math.round(this.#player.position_s * 1e3) / 1e3;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const timeline = this.#timeline;
    const [marks, time_s, side] = [
      timeline.marksAt(event),
      timeline.timeAt(event),
      timeline.sideAt(event),
    ];
    if (marks.length > 0) {
      this.#pick(marks[0]);
      this.#lists[marks[0].side].scrollToCurrent();
      this.#explain(marks);
    } else if (time_s !== null) this.#player.seek(time_s);
    else if (side !== undefined) this.#transport.hear(side === 0 ? "a" : "b");
  }

  /** @param {SideMark} at */
  #pick(at) {
    // First, so that the list does not follow the playhead away from under the pointer.
    this.#lists[at.side].pick(at.mark);
    this.#player.seek(at.mark.time_s);
    this.#picked = at;
    this.#timeline.setPicked(at);
    this.#showCount();
  }

  #unpick() {
    this.#picked = null;
    this.#timeline.setPicked(null);
    this.#tip.hide();
    this.#showCount();
  }

  /**
   * Pauses on a decision, and says it.
   * @param {SideMark} at @param {boolean} withRow Whether the page may scroll on to its row.
   */
  #stepTo(at, withRow) {
    const { side, mark } = at;
    this.#player.setPlaying(false);
    this.#pick(at);
    this.#timeline.reveal(mark.time_s, originOf(this.#subject.tracks[side], mark).time_s);
    this.#lists[side].scrollToCurrent();
    const lane = this.#timeline.spotOf(side, mark.time_s);
    const rowBand = () => this.#lists[side].currentRow?.getBoundingClientRect() ?? lane;
    const both = { top: lane.top, bottom: rowBand().bottom };
    if (!withRow) bringIntoView(lane);
    else if (!isInView(rowBand())) bringIntoView(fitsInView(both) ? both : lane);
    if (!isInView(rowBand())) this.#explain([at]);
    const lines = markLines(this.#subject, at).map((line) =>
      line.textContent?.replace(/\.?$/, "."),
    );
    byId("announcement").textContent = lines.join(" ");
  }

  /** @param {SideMark[]} marks */
  #explain(marks) {
    if (marks.length === 0) return this.#tip.hide();
    const [{ side, mark }] = marks;
    // A late step gives its cause itself.
    const told = marks.filter((other) => other.mark.reason !== mark.wait?.cause);
    const spot = this.#timeline.spotOf(side, mark.time_s);
    this.#tip.show(this.#subject, told.slice(0, MOST_MARKS_IN_TIP), spot);
  }

  #showCount() {
    const [total, current] = [this.#subject.character.differences, this.#picked?.mark.difference];
    byId("difference-count").textContent = current
      ? `Difference ${current} of ${total}`
      : total > 0
        ? counted(total, "difference")
        : "Same decisions";
    for (const id of ["previous-difference", "next-difference"]) setDisabled(id, total === 0);
  }
}

/**
 * A mark for each difference, in order: a sound if there is one, and that side's if both have one.
 * @param {Track[]} tracks @param {Side} heardSide
 */
function differencesOf(tracks, heardSide) {
  const rank = (/** @type {SideMark} */ { side, mark }) =>
    2 * prominence(mark) + Number(side === heardSide);
  const number = (/** @type {SideMark} */ { mark }) => mark.difference ?? 0;
  return SIDES.flatMap((side) => tracks[side].marks.map((mark) => ({ side, mark })))
    .filter(number)
    .sort((one, other) => number(one) - number(other) || rank(other) - rank(one))
    .filter((at, index, all) => index === 0 || number(at) !== number(all[index - 1]));
}
