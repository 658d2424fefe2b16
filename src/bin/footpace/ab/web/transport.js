// The play, loop and position controls, and the buttons that choose what is heard.

/** @typedef {"a" | "b" | "x" | "y"} Voice */
/** @typedef {Partial<Record<Voice, Side>>} Voices The side behind each button that is offered. */

/** @type {Voice[]} */
const VOICES = ["a", "b", "x", "y"];

const SEEK_STEP_S = 0.5;
/** A playhead that stands this long is waiting for an audio output. */
const STALL_MS = 3000;
const STALL_NOTICE =
  "No sound is playing. Check that the browser has an audio output, and may use it. ";

/** Sends `position` whenever the playhead should be redrawn. */
class Transport extends EventTarget {
  /** @type {Voice} */
  voice = "a";
  clock = DATA.comparisons[0].clock;
  #player;
  /** @type {Voices} */
  #voices = {};
  #animation = 0;
  #lastMove = { to_s: 0, at_ms: 0 };

  /** @param {Player} player */
  constructor(player) {
    super();
    this.#player = player;
    player.addEventListener("change", () => this.#showState());
    byId("play").onclick = () => this.togglePlay();
    byId("loop").onclick = () => player.toggleLoop();
    control("position").oninput = () => player.seek(control("position").valueAsNumber);
    for (const voice of VOICES) byId(`hear-${voice}`).onclick = () => this.hear(voice);
  }

  togglePlay() {
    if (this.#offered.length > 0) this.#player.setPlaying(!this.#player.playing);
  }

  /** @param {number} steps */
  nudge(steps) {
    this.#player.seek(this.#player.position_s + steps * SEEK_STEP_S);
  }

  /** @param {Voice} voice */
  hear(voice) {
    const side = this.#voices[voice];
    if (side === undefined) return;
    this.voice = voice;
    if ("x" in this.#voices) this.#player.hearAfterBreak(side);
    else this.#player.hear(side);
    for (const other of VOICES) setPressed(`hear-${other}`, other === voice);
    document.body.dataset.voice = voice;
  }

  hearNext() {
    const offered = this.#offered;
    this.hear(offered[(offered.indexOf(this.voice) + 1) % offered.length]);
  }

  /** Offers these, and switches to the first. With none there is no player. @param {Voices} voices */
  offer(voices) {
    this.#voices = voices;
    for (const voice of VOICES) byId(`hear-${voice}`).hidden = !(voice in voices);
    byId("player").hidden = this.#offered.length === 0;
    if (this.#offered.length === 0) this.#player.setPlaying(false);
    else this.hear(this.#offered[0]);
  }

  get #offered() {
    return /** @type {Voice[]} */ (Object.keys(this.#voices));
  }

  #showState() {
    const player = this.#player;
    byId("play").textContent = player.playing ? "Pause" : "Play";
    setPressed("loop", player.looping);
    control("position").max = String(player.length_s);
    for (const id of ["play", "loop"]) setDisabled(id, player.hasFailed);
    this.#lastMove.at_ms = performance.now();
    this.#showPosition();
  }

  #showNotice() {
    const { position_s, playing, ready, notice, hasFailed } = this.#player;
    const now_ms = performance.now();
    if (position_s !== this.#lastMove.to_s) this.#lastMove = { to_s: position_s, at_ms: now_ms };
    const isStalled = playing && ready && now_ms - this.#lastMove.at_ms > STALL_MS;
    setText("player-notice", (isStalled ? STALL_NOTICE : "") + notice);
    byId("player-notice").classList.toggle("warning", isStalled || hasFailed);
  }

  #showPosition() {
    const { position_s, length_s, playing } = this.#player;
    const game_s = gameTime_s(this.clock, position_s);
    control("position").value = String(position_s);
    control("position").ariaValueText = clockText(game_s, playing ? 0 : 2);
    setText("elapsed", clockText(game_s));
    // Where game time goes back, it says nothing of how much is left.
    const length =
      this.clock.stretches.length > 1
        ? ` (${clockText(position_s, 0)} of ${clockText(length_s, 0)})`
        : ` / ${clockText(gameTime_s(this.clock, length_s))}`;
    setText("length", length);
    this.#showNotice();
    this.dispatchEvent(new Event("position"));
    cancelAnimationFrame(this.#animation);
    if (playing) this.#animation = requestAnimationFrame(() => this.#showPosition());
  }
}
