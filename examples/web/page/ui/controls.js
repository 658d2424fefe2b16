// Keys, the stick and the buttons, read as one wish in each tick.

import { byId } from "./dom.js";

/** @import { Pace, Wish } from "../game/player.js" */

/** By place on the keyboard, so that they suit any layout. @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
/** @type {Record<string, Pace>} */
const PACE_KEYS = { Digit1: "creep", Digit2: "walk", Digit3: "run", Digit4: "sprint" };
const STICK_PX = { dead: 8, reach: 36 };

export class Controls {
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Pace} */
  #pace = "run";
  #isCrouchLocked = false;
  /** Each counts for one tick. */
  #presses = { jump: false, door: false };
  #isFocusByKeys = false;
  /** @type {{ pointerId: number, fromX: number, fromY: number, x: number, z: number } | null} */
  #stick = null;

  constructor() {
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#held.clear());
    for (const pace of Object.values(PACE_KEYS)) onPress(pace, () => (this.#pace = pace));
    onPress("crouch", () => (this.#isCrouchLocked = !this.#isCrouchLocked));
    onPress("jump", () => (this.#presses.jump = true));
    onPress("door", () => (this.#presses.door = true));
    clickForSecondFingers();
    this.#listenToStick(byId("stage"), byId("stick"));
    addEventListener("pointerdown", () => (this.#isFocusByKeys = false));
  }

  /** @returns {Wish} */
  read() {
    const towards = { x: this.#stick?.x ?? 0, z: this.#stick?.z ?? 0 };
    for (const [x, z] of [...this.#held].map((code) => DIRECTIONS[code] ?? [0, 0])) {
      towards.x += x;
      towards.z += z;
    }
    const isShifted = this.#held.has("ShiftLeft") || this.#held.has("ShiftRight");
    const pace = isShifted ? "sprint" : this.#pace;
    const crouch = this.#isCrouchLocked || this.#held.has("KeyC");
    const presses = this.#presses;
    this.#presses = { jump: false, door: false };
    for (const other of Object.values(PACE_KEYS)) showPressed(other, other === pace);
    showPressed("crouch", crouch);
    return { towards, pace, crouch, ...presses };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { code } = event;
    // A key that comes up under Meta sends no event.
    if (event.ctrlKey || event.altKey || event.metaKey) return this.#held.clear();
    // A control has Space and the arrows if it was reached with Tab, but not after a click on it.
    this.#isFocusByKeys ||= code === "Tab";
    if (code === "Space" || code.startsWith("Arrow")) {
      const stage = byId("stage");
      if (this.#isFocusByKeys && document.activeElement !== stage) return;
      stage.focus({ preventScroll: true });
    }
    this.#held.add(code);
    this.#pace = PACE_KEYS[code] ?? this.#pace;
    this.#presses.jump ||= code === "Space" && !event.repeat;
    this.#presses.door ||= code === "KeyE" && !event.repeat;
    if (code in DIRECTIONS || code === "Space") event.preventDefault();
  }

  /** The stick appears wherever the level is pressed. @param {HTMLElement} stage @param {HTMLElement} shown */
  #listenToStick(stage, shown) {
    stage.addEventListener("pointerdown", ({ pointerId, button, clientX, clientY }) => {
      if (this.#stick || button !== 0) return;
      stage.setPointerCapture(pointerId);
      this.#stick = { pointerId, fromX: clientX, fromY: clientY, x: 0, z: 0 };
      const { left, top } = stage.getBoundingClientRect();
      shown.style.cssText = `left: ${clientX - left}px; top: ${clientY - top}px`;
      shown.hidden = false;
    });
    stage.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (this.#stick?.pointerId !== pointerId) return;
      const [x, z] = [clientX - this.#stick.fromX, clientY - this.#stick.fromY];
      const length_px = Math.hypot(x, z);
      Object.assign(this.#stick, length_px > STICK_PX.dead ? { x, z } : { x: 0, z: 0 });
      const share = Math.min(1, STICK_PX.reach / length_px);
      shown.style.setProperty("--knob", `${x * share}px ${z * share}px`);
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      stage.addEventListener(type, ({ pointerId }) => {
        if (this.#stick?.pointerId === pointerId) [this.#stick, shown.hidden] = [null, true];
      });
    }
  }
}

/** A second finger makes no click, and a key no `pointerdown`. @param {string} id @param {() => void} act */
function onPress(id, act) {
  byId(id).addEventListener("pointerdown", ({ button }) => button === 0 && act());
  byId(id).addEventListener("click", ({ detail }) => detail === 0 && act());
}

/** While one finger moves the player, a browser makes no click for another. */
function clickForSecondFingers() {
  for (const panel of [byId("panels"), byId("decisions")]) {
    panel.addEventListener("pointerup", ({ isPrimary, pointerType, target }) => {
      const control = /** @type {Element} */ (target).closest(
        "label:not(.slider), button, summary",
      );
      if (pointerType === "touch" && !isPrimary && control instanceof HTMLElement) control.click();
    });
  }
}

/** @param {string} id @param {boolean} isPressed */
function showPressed(id, isPressed) {
  const button = byId(id);
  if (button.ariaPressed !== String(isPressed)) button.ariaPressed = String(isPressed);
}
