// Each step and silence on the level: a print, with its floor and its reach.

import { PLAYER } from "../game/player.js";
import { clamp } from "./dom.js";
import { kindOf, reachOf } from "./log.js";

/**
 * @import { Step } from "../game/game.js"
 * @import { Pen } from "./scenery.js"
 * @typedef {{ x: number, y: number, width: number }} Box In pixels from the level's corner.
 * @typedef {{ step: Step, heading_rad: number, label?: Box | null }} Mark
 */

export const COLOURS = { sound: "#ffc766", silence: "#7fe0d4", heard: "#ff8f80", guard: "#c3c9f5" };
const LIFE_S = { player: 6, guard: 2.5, fade: 0.6 };
const LABEL_PX = { height: 18, padding: 6, gap: 2, offset: 20 };
/** The rows behind and ahead of a print that its label may take, nearest first. */
const LABEL_ROWS = [1, -1, 2, -2, 3, -3];

/** @param {Step} step */
export const colourOf = (step) => COLOURS[step.character === PLAYER ? kindOf(step) : "guard"];

/** @param {Step} step */
const lifeOf_s = ({ character }) => (character === PLAYER ? LIFE_S.player : LIFE_S.guard);

/** @param {Step} step */
const textOf = (step) => (step.event ? `${step.event.surface} · ${reachOf(step)}` : "silent");

/** @param {Step} step @param {number} px_per_m @returns {Box} */
const boxOfPrint = ({ position: [x, , z] }, px_per_m) => ({
  x: x * px_per_m,
  y: z * px_per_m,
  width: 12,
});

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  const isBeside = Math.abs(a.x - b.x) >= (a.width + b.width) / 2 + LABEL_PX.gap;
  return !isBeside && Math.abs(a.y - b.y) < LABEL_PX.height;
}

export class Marks {
  /** Oldest first. @type {Mark[]} */
  #marks = [];

  /** @param {Step} step @param {number} heading_rad */
  add(step, heading_rad) {
    // Of a run of like steps, only the newest keeps its label.
    const last = this.#marks.findLast((mark) => mark.step.character === step.character);
    if (last && textOf(last.step) === textOf(step)) last.label = null;
    this.#marks.push({ step, heading_rad });
  }

  /** For when the scale has changed. */
  forgetLayout() {
    for (const mark of this.#marks) delete mark.label;
  }

  /**
   * @param {Pen} pen @param {number} time_s @param {number} px_per_m
   * @param {DOMRect} view What is on the screen, in pixels from the level's corner.
   */
  draw(pen, time_s, px_per_m, view) {
    this.#marks = this.#marks.filter(({ step }) => time_s - step.time_s < lifeOf_s(step));
    pen.font = "600 11px system-ui, sans-serif";
    const placed = this.#marks.map((mark) => {
      const { x, y } = boxOfPrint(mark.step, px_per_m);
      const age_s = time_s - mark.step.time_s;
      const alpha = Math.min(1, (lifeOf_s(mark.step) - age_s) / LIFE_S.fade);
      if (mark.label === undefined) mark.label = this.#place(pen, mark, px_per_m, view);
      return { mark, x, y, alpha };
    });
    for (const { mark, x, y, alpha } of placed) {
      pen.fillStyle = pen.strokeStyle = colourOf(mark.step);
      pen.globalAlpha = alpha;
      drawPrint(pen, mark, x, y);
    }
    for (const { mark, alpha } of placed) {
      pen.globalAlpha = alpha;
      if (mark.label) drawLabel(pen, mark.step, mark.label);
    }
    pen.globalAlpha = 1;
  }

  /**
   * A free place, or else one that older labels give up.
   * @param {Pen} pen @param {Mark} mark @param {number} px_per_m @param {DOMRect} view
   */
  #place(pen, { step, heading_rad }, px_per_m, view) {
    // What the guard hears is the player's, so only that is labelled.
    if (step.character !== PLAYER) return null;
    const { x, y } = boxOfPrint(step, px_per_m);
    if (x < view.left || x > view.right || y < view.top || y > view.bottom) return null;
    const { height, padding, gap, offset } = LABEL_PX;
    const width = pen.measureText(textOf(step)).width + 2 * padding;
    const behind = Math.sin(heading_rad) < -0.1 ? 1 : -1;
    const boxes = LABEL_ROWS.map((row) => row * behind)
      .map((row) => ({
        x: clamp(x, view.left + width / 2 + gap, view.right - width / 2 - gap),
        y: y + Math.sign(row) * (offset - height / 2) + row * (height + gap),
        width,
      }))
      .filter((box) => box.y > view.top + height && box.y < view.bottom - height);
    /** The newest mark in the way, or -1. @param {Box} box */
    const blocker = (box) =>
      this.#marks.findLastIndex(
        ({ step, label }) =>
          overlap(boxOfPrint(step, px_per_m), box) || (label && overlap(label, box)),
      );
    const [box = null] = boxes.sort((a, b) => blocker(a) - blocker(b));
    for (const mark of this.#marks) {
      if (box && mark.label && overlap(mark.label, box)) mark.label = null;
    }
    return box;
  }
}

/** Filled for a sound and hollow for a silence. @param {Pen} pen @param {Mark} mark @param {number} x @param {number} y */
function drawPrint(pen, { step: { event }, heading_rad, label }, x, y) {
  const aside_px = event ? (event.foot.startsWith("left") ? -4 : 4) : 0;
  const [dx, dy] = [-Math.sin(heading_rad) * aside_px, Math.cos(heading_rad) * aside_px];
  pen.lineWidth = 1.5;
  pen.beginPath();
  pen.ellipse(x + dx, y + dy, 6, 3.5, heading_rad, 0, 2 * Math.PI);
  if (event) pen.fill();
  else pen.stroke();
  if (!label) return;
  pen.globalAlpha *= 0.5;
  pen.fillRect(x + dx - 0.5, y + dy, 1, label.y - y - dy);
}

/** @param {Pen} pen @param {Step} step @param {Box} box */
function drawLabel(pen, step, { x, y, width }) {
  pen.fillStyle = "#0d1014e0";
  pen.beginPath();
  pen.roundRect(x - width / 2, y - LABEL_PX.height / 2, width, LABEL_PX.height, 5);
  pen.fill();
  pen.fillStyle = colourOf(step);
  pen.fillText(textOf(step), x, y + 0.5);
}
