// The stage: a camera over the scenery, the marks and the two characters.

import { LEVEL, WALLS } from "../game/level.js";
import { PLAYER } from "../game/player.js";
import { byId, clamp, say } from "./dom.js";
import { colourOf, COLOURS, Marks } from "./marks.js";
import { Reach } from "./reach.js";
import { drawScenery } from "./scenery.js";

/**
 * @import { Body } from "../game/body.js"
 * @import { Game, Step } from "../game/game.js"
 * @import { Area } from "../game/level.js"
 * @import { Pen } from "./scenery.js"
 */

/** On a smaller stage the camera follows the player. */
const LEAST_PX_PER_M = 24;
const GUARD_LOOKS = {
  patrolling: { sign: "", colour: COLOURS.guard, text: "Guard: on patrol" },
  investigating: { sign: "!", colour: COLOURS.heard, text: "Guard: heard you" },
  listening: { sign: "?", colour: COLOURS.sound, text: "Guard: listening" },
};

export class View {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("level"));
  #pen = /** @type {Pen} */ (this.#canvas.getContext("2d", { alpha: false }));
  #marks = new Marks();
  #reach;
  #scenery = this.#canvas;
  #px_per_m = LEAST_PX_PER_M;
  #fittedTo = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.#reach = new Reach(game.walkers);
  }

  /** @param {Step} step */
  add(step) {
    const { body } = step.character === PLAYER ? this.game.player : this.game.guard;
    this.#marks.add(step, body.heading_rad);
    if (step.character !== PLAYER || !step.event) return;
    this.#reach.follow({ event: step.event, colour: colourOf(step) });
  }

  draw() {
    const { player, guard, door, time_s } = this.game;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    this.#fit(width, height);
    const [pen, scale] = [this.#pen, this.#px_per_m];
    const left = clamp(player.body.x * scale - width / 2, 0, LEVEL.width * scale - width);
    const top = clamp(player.body.z * scale - height / 2, 0, LEVEL.depth * scale - height);
    const [x, y] = [left, top].map((length_px) => -Math.round(length_px * devicePixelRatio));
    pen.resetTransform();
    pen.drawImage(this.#scenery, x, y);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, x, y);
    [pen.textAlign, pen.textBaseline] = ["center", "middle"];

    const view = new DOMRect(left, top, width, height);
    this.#reach.draw(pen, time_s, scale);
    this.#fill([door.area], "#d99a4e");
    this.#fill(WALLS, "#c8ccd4");
    this.#marks.draw(pen, time_s, scale, view);
    if (guard.state === "investigating") this.#drawNoise();
    const { sign, colour, text } = GUARD_LOOKS[guard.state];
    this.#drawBody(guard.body, view, colour, 1, sign);
    this.#drawBody(player.body, view, "#ffffff", player.isCrouched ? 0.72 : 1, "");
    say("door-action", door.isOpening ? "Shut door" : "Open door");
    say("guard", text);
    byId("guard").style.color = colour;
    say("speed", `You: ${player.body.speed_m_per_s.toFixed(1)} m/s`);
  }

  /** @param {Area[]} areas @param {string} colour */
  #fill(areas, colour) {
    const [pen, scale] = [this.#pen, this.#px_per_m];
    pen.fillStyle = colour;
    for (const { x, z, width, depth } of areas)
      pen.fillRect(x * scale, z * scale, width * scale, depth * scale);
  }

  /** Where the guard is going. */
  #drawNoise() {
    const [pen, { x, z }] = [this.#pen, this.game.guard.noise];
    const at = /** @type {const} */ ([x * this.#px_per_m, z * this.#px_per_m]);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = ["#0d1014", COLOURS.heard, 1.5];
    pen.beginPath();
    pen.arc(...at, 9, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
    [pen.fillStyle, pen.font] = [COLOURS.heard, "800 12px system-ui, sans-serif"];
    pen.fillText("?", ...at);
  }

  /** @param {number} width @param {number} height */
  #fit(width, height) {
    const size = [width, height, devicePixelRatio].join();
    if (size === this.#fittedTo) return;
    this.#fittedTo = size;
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    this.#px_per_m = Math.max(LEAST_PX_PER_M, width / LEVEL.width, height / LEVEL.depth);
    this.#scenery = drawScenery(this.#px_per_m * devicePixelRatio);
    this.#marks.forgetLayout();
  }

  /**
   * One who is off the screen is shown small, at its edge.
   * @param {Body} body @param {DOMRect} view @param {string} colour @param {number} size @param {string} sign
   */
  #drawBody(body, view, colour, size, sign) {
    const [pen, scale] = [this.#pen, this.#px_per_m];
    const x = clamp(body.x * scale, view.left + 8, view.right - 8);
    const y = clamp(body.z * scale, view.top + 8, view.bottom - 8);
    const isInView = x === body.x * scale && y === body.z * scale;
    const radius = 0.4 * scale * (isInView ? size * (1 + 0.12 * body.y) : 0.6);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, "#0d1014", 2];
    // A disc that comes to a point in front.
    pen.beginPath();
    pen.arc(x, y, radius, body.heading_rad + Math.PI / 4, body.heading_rad - Math.PI / 4);
    const nose = Math.SQRT2 * radius;
    pen.lineTo(x + nose * Math.cos(body.heading_rad), y + nose * Math.sin(body.heading_rad));
    pen.closePath();
    pen.fill();
    pen.stroke();
    [pen.fillStyle, pen.font] = [
      "#0d1014",
      `800 ${Math.round(1.4 * radius)}px system-ui, sans-serif`,
    ];
    pen.fillText(sign, x, y + 1);
  }
}
