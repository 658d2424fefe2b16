// The play, loop and position controls, and the A, B and X buttons.

/** @typedef {"a" | "b" | "x"} Voice */

const SEEK_STEP_S = 0.5;

/** Sends `position` whenever the playhead should be redrawn. */
class Transport extends EventTarget {
  /** @type {Voice} */
  voice = "a";
  #player;
  /** What X is, during a trial. @type {Side | null} */
  #hiddenSide = null;
  #animation = 0;

  /** @param {Player} player */
  constructor(player) {
    super();
    this.#player = player;
    player.addEventListener("change", () => this.#showState());
    byId("play").onclick = () => this.togglePlay();
    byId("loop").onclick = () => player.toggleLoop();
    control("position").oninput = () => player.seek(control("position").valueAsNumber);
    for (const voice of /** @type {Voice[]} */ (["a", "b", "x"])) {
      byId(`hear-${voice}`).onclick = () => this.hear(voice);
    }
    this.hear("a");
  }

  togglePlay() {
    this.#player.setPlaying(!this.#player.playing);
  }

  /** @param {number} steps */
  nudge(steps) {
    this.#player.seek(this.#player.position_s + steps * SEEK_STEP_S);
  }

  /** @param {Voice} voice */
  hear(voice) {
    const side = voice === "x" ? this.#hiddenSide : voice === "a" ? 0 : 1;
    if (side === null) return;
    this.voice = voice;
    if (this.#hiddenSide === null) this.#player.hear(side);
    else this.#player.hearAfterBreak(side);
    for (const other of ["a", "b", "x"]) setPressed(`hear-${other}`, other === voice);
    document.body.dataset.voice = voice;
  }

  hearNext() {
    const afterB = this.#hiddenSide === null ? "a" : "x";
    this.hear(this.voice === "a" ? "b" : this.voice === "b" ? afterB : "a");
  }

  /** Offers X as this side and switches to it, or takes X away. @param {Side | null} side */
  setHiddenSide(side) {
    this.#hiddenSide = side;
    byId("hear-x").hidden = side === null;
    this.hear(side === null ? "a" : "x");
  }

  #showState() {
    const player = this.#player;
    byId("play").textContent = player.playing ? "Pause" : "Play";
    setPressed("loop", player.looping);
    control("position").max = String(player.length_s);
    byId("length").textContent = ` / ${clockText(player.length_s)}`;
    if (byId("player-notice").textContent !== player.notice) {
      byId("player-notice").textContent = player.notice;
    }
    this.#showPosition();
  }

  #showPosition() {
    const { position_s, playing } = this.#player;
    control("position").value = String(position_s);
    control("position").ariaValueText = clockText(position_s, playing ? 0 : 2);
    byId("elapsed").textContent = clockText(position_s);
    this.dispatchEvent(new Event("position"));
    cancelAnimationFrame(this.#animation);
    if (playing) this.#animation = requestAnimationFrame(() => this.#showPosition());
  }
}
