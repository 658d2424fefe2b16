// One side's decisions as a list: the timeline's marks for keyboards and screen readers.

/** A long list shows this many rows at a time. */
const MOST_ROWS = 100;
/** Of those, this many come before the playhead when the list moves on. */
const EARLIER_ROWS = 10;

class DecisionList {
  #list;
  #subject;
  #side;
  #marks;
  #onPick;
  #firstRow = 0;
  #current = -1;
  #isPicked = false;

  /** @param {Subject} subject @param {Side} side @param {(at: SideMark) => void} onPick */
  constructor(subject, side, onPick) {
    this.#list = byId(["decisions-a", "decisions-b"][side]);
    this.#subject = subject;
    this.#side = side;
    this.#marks = subject.tracks[side].marks.toSorted((one, other) => one.time_s - other.time_s);
    this.#onPick = onPick;
    this.#fill(0);
  }

  get currentRow() {
    return this.#rowOf(this.#current);
  }

  /** Highlights the last decision that the playhead has passed, or the one picked at that time. @param {number} position_s */
  follow(position_s) {
    const passed = this.#marks.findLastIndex((mark) => mark.time_s <= position_s);
    if (this.#marks[passed]?.time_s === this.#marks[this.#current]?.time_s) return;
    this.#isPicked = false;
    this.#highlight(passed);
    if (!this.#list.matches(":hover")) this.scrollToCurrent();
  }

  /** @param {Mark} mark */
  pick(mark) {
    this.#isPicked = true;
    this.#highlight(this.#marks.indexOf(mark));
  }

  /** @param {1 | -1} direction @param {number} position_s @returns {Mark | undefined} */
  neighbour(direction, position_s) {
    if (this.#isPicked && this.#marks[this.#current].time_s >= position_s) {
      return this.#marks[this.#current + direction];
    }
    return direction > 0
      ? this.#marks.find((mark) => mark.time_s >= position_s)
      : this.#marks.findLast((mark) => mark.time_s < position_s);
  }

  /** Starts from the row that led to the current one, as far as there is room. */
  scrollToCurrent() {
    const row = this.currentRow;
    if (!row) return;
    const origin = originOf(this.#subject.tracks[this.#side], this.#marks[this.#current]);
    const first = this.#rowOf(Math.min(this.#marks.indexOf(origin), this.#current - 1)) ?? row;
    const lowest_px = row.offsetTop + row.offsetHeight - this.#list.clientHeight;
    this.#list.scrollTop = Math.min(row.offsetTop, Math.max(first.offsetTop, lowest_px));
  }

  /** @param {number} index @returns {HTMLElement | undefined} */
  #rowOf(index) {
    const rows = /** @type {NodeListOf<HTMLElement>} */ (this.#list.querySelectorAll(".decision"));
    return rows[index - this.#firstRow];
  }

  /** @param {number} index */
  #highlight(index) {
    this.currentRow?.removeAttribute("aria-current");
    this.#current = index;
    if (!this.#rowOf(Math.max(0, index))) this.#fill(index - EARLIER_ROWS);
    this.currentRow?.setAttribute("aria-current", "true");
  }

  /** @param {number} firstRow */
  #fill(firstRow) {
    const total = this.#marks.length;
    this.#firstRow = Math.max(0, firstRow);
    const shown = this.#marks.slice(this.#firstRow, this.#firstRow + MOST_ROWS);
    const later = total - this.#firstRow - shown.length;
    this.#list.replaceChildren(
      ...this.#pageButton(this.#firstRow, "earlier", -1),
      ...shown.map((mark) => this.#row({ side: this.#side, mark })),
      ...this.#pageButton(later, "later", 1),
      html("li", { class: "notice" }, total === 0 ? "None." : ""),
    );
    this.currentRow?.setAttribute("aria-current", "true");
    this.#list.scrollTop = 0;
  }

  /** @param {number} count @param {string} which @param {1 | -1} direction */
  #pageButton(count, which, direction) {
    if (count === 0) return [];
    const button = html("button", { class: "more" }, counted(count, `${which} decision`));
    button.onclick = () => {
      const next = direction > 0 ? this.#firstRow + MOST_ROWS : this.#firstRow - 1;
      this.#fill(this.#firstRow + direction * MOST_ROWS);
      this.#rowOf(next)?.focus();
    };
    return [html("li", {}, button)];
  }

  /** @param {SideMark} at */
  #row(at) {
    const button = html("button", { class: "decision" }, ...markRow(this.#subject, at));
    button.onclick = () => this.#onPick(at);
    return html("li", {}, button);
  }
}
