// One side's decisions as a list: the timeline's marks for keyboards and screen readers.

/** A long list shows this many rows, around the playhead. */
const MOST_ROWS = 100;

class DecisionList {
  #list;
  #player;
  #marks;
  #unit;
  #firstRow = 0;
  #current = -1;

  /** @param {Player} player @param {Side} side @param {Mark[]} marks @param {string} unit */
  constructor(player, side, marks, unit) {
    this.#list = byId(["decisions-a", "decisions-b"][side]);
    this.#player = player;
    this.#marks = marks.toSorted((one, other) => one.time_s - other.time_s);
    this.#unit = unit;
    this.#fill();
    this.#list.scrollTop = 0;
  }

  /** Highlights the last decision that the playhead has passed. */
  follow() {
    const { position_s } = this.#player;
    const current = this.#marks.findLastIndex((mark) => mark.time_s <= position_s);
    if (current === this.#current) return;
    this.#current = current;
    const page = Math.floor(Math.max(0, current) / MOST_ROWS);
    if (page * MOST_ROWS !== this.#firstRow) {
      this.#firstRow = page * MOST_ROWS;
      this.#fill();
    }
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.#list.querySelectorAll("button")[current - this.#firstRow];
    row?.setAttribute("aria-current", "true");
    if (row && !this.#list.matches(":hover, :focus-within")) {
      const offset_px = row.getBoundingClientRect().top - this.#list.getBoundingClientRect().top;
      this.#list.scrollTop += offset_px;
    }
  }

  /** Pauses on the next or the previous decision, and says it. @param {1 | -1} direction */
  step(direction) {
    const { position_s } = this.#player;
    const target =
      direction > 0
        ? this.#marks.find((mark) => mark.time_s > position_s)
        : this.#marks.findLast((mark) => mark.time_s < position_s);
    if (!target) return;
    this.#player.setPlaying(false);
    this.#player.seek(target.time_s);
    byId("announcement").textContent = this.#marks
      .filter((mark) => mark.time_s === target.time_s)
      .map((mark) => Object.values(markWords(mark, this.#unit)).join(". "))
      .join(" ");
  }

  #fill() {
    const shown = this.#marks.slice(this.#firstRow, this.#firstRow + MOST_ROWS);
    const rows = shown.map((mark) => this.#row(mark));
    const total = this.#marks.length;
    const range = `${this.#firstRow + 1} to ${this.#firstRow + shown.length} of ${total}`;
    const notice =
      total === 0 ? "None." : total > MOST_ROWS ? `${range}. The list follows the playhead.` : "";
    this.#list.replaceChildren(...rows, html("li", { class: "notice" }, notice));
  }

  /** @param {Mark} mark */
  #row(mark) {
    const { what, why } = markWords(mark, this.#unit);
    const button = html(
      "button",
      {},
      html("span", { class: "time" }, clockText(mark.time_s)),
      html(mark.sound ? "b" : "span", {}, what),
      html("span", { class: "why" }, why),
    );
    button.onclick = () => this.#player.seek(mark.time_s);
    return html("li", {}, button);
  }
}
