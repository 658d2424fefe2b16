// The box that explains a mark. It stays clear of the player, and within the window.

const TIP_MARGIN_PX = 4;

class Tip {
  #element = byId("tooltip");
  #shownAtScroll_px = 0;

  constructor() {
    // The scroll that brought the mark into view is reported only after the tip is up.
    addEventListener("scroll", () => scrollY === this.#shownAtScroll_px || this.hide());
    addEventListener("pointerdown", () => this.hide());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.hide());
  }

  hide() {
    this.#element.hidden = true;
  }

  /** @param {Subject} subject @param {SideMark[]} marks Of one side. @param {Spot} spot */
  show(subject, marks, { x, top, bottom }) {
    const [tip, clear] = [this.#element, clearArea()];
    tip.hidden = bottom < clear.top || top > clear.bottom;
    tip.replaceChildren(
      ...marks.map((at) => html("p", { class: "decision" }, ...markRow(subject, at))),
    );
    const [width_px, height_px] = [tip.offsetWidth, tip.offsetHeight + TIP_MARGIN_PX];
    // Away from the other side's lane, if there is room.
    const tops_px = [top - height_px, bottom + TIP_MARGIN_PX];
    if (marks[0].side === 1) tops_px.reverse();
    const fitting_px = tops_px.find((y) => y >= clear.top && y + height_px <= clear.bottom);
    const rightmost_px = document.documentElement.clientWidth - width_px - TIP_MARGIN_PX;
    tip.style.left = `${clamp(x - width_px / 2, TIP_MARGIN_PX, rightmost_px)}px`;
    tip.style.top = `${fitting_px ?? Math.max(0, clear.bottom - height_px)}px`;
    this.#shownAtScroll_px = scrollY;
  }
}
