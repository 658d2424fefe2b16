// The level, in metres. X runs to the right, Z down the screen, and Y is height.

/**
 * @import { Block } from "../footpace/walkers.js"
 * @typedef {{ x: number, z: number, width: number, depth: number }} Area
 */

export const EAR_HEIGHT_M = 1.6;
export const LEVEL = { x: 0, z: 0, width: 30, depth: 18 };
export const START = { x: 2.2, z: 10 };
export const STAIRS = { x: 5, z: 0, width: 7, depth: 3.5 };
export const LEDGE = { x: 12, z: 0, width: 10, depth: 3.5, height: 3.6 };
export const POND = { x: 22.5, z: 10.8, radiusX: 4.6, radiusZ: 3.4, deepShare: 0.6 };
export const PATROL = [
  { x: 28.4, z: 16 },
  { x: 15.3, z: 16 },
  { x: 15.3, z: 5.6 },
  { x: 28.4, z: 5.6 },
];

/** The hall is high and bare, so it rings. */
export const ROOMS = [
  { surface: "concrete", x: 0, z: 5, width: 13, depth: 7.5, height: 7, lining: "concrete" },
  { surface: "carpet", x: 0, z: 12.5, width: 6.5, depth: 5.5, height: 2.6 },
  { surface: "wood", x: 6.5, z: 12.5, width: 6.5, depth: 5.5, height: 2.6 },
];
const [HALL] = ROOMS;

/** A later floor lies over an earlier one. */
export const FLOORS = [
  { surface: "concrete", ...LEVEL },
  { surface: "gravel", x: 13, z: 3.5, width: 4.5, depth: 14.5 },
  { surface: "grass", x: 17.5, z: 3.5, width: 12.5, depth: 14.5 },
  ...ROOMS,
  { surface: "wood", ...STAIRS },
  { surface: "metal", ...LEDGE },
];

const THICK_M = 0.3;
export const DOORWAY_HEIGHT_M = 2.1;

/** Along a line from one point to another. @param {number[]} ends @returns {Area} */
function wall([x, z, toX, toZ]) {
  const half_m = THICK_M / 2;
  return { x: x - half_m, z: z - half_m, width: toX - x + THICK_M, depth: toZ - z + THICK_M };
}

export const WALLS = [
  [0, 5, 13, 5],
  [0, 5, 0, 18],
  [0, 18, 13, 18],
  [13, 5, 13, 9],
  [13, 11, 13, 18],
  [0, 12.5, 3.5, 12.5],
  [5.5, 12.5, 13, 12.5],
  [6.5, 12.5, 6.5, 14.5],
  [6.5, 16.5, 6.5, 18],
].map(wall);
export const FRONT_DOORWAY = wall([13, 9, 13, 11]);
const DOORWAYS = [FRONT_DOORWAY, wall([3.5, 12.5, 5.5, 12.5]), wall([6.5, 14.5, 6.5, 16.5])];

/** @param {Area} area @param {number} bottom_m @param {number} top_m @param {string} [surface] @returns {Block} */
export function blockOver({ x, z, width, depth }, bottom_m, top_m, surface) {
  return { from: [x, bottom_m, z], to: [x + width, top_m, z + depth], surface };
}

/** All that sound meets, but the door's leaf. */
export function blocks() {
  /** @param {Area} area */
  const lining = (area) => (area.z < HALL.z + HALL.depth ? HALL.lining : undefined);
  const treads = Array.from({ length: STAIRS.width }, (_, index) => STAIRS.x + index);
  return [
    blockOver(LEVEL, -0.5, -0.05, "grass"),
    blockOver(LEDGE, -0.1, LEDGE.height, "metal"),
    ...treads.map((x) => blockOver({ ...STAIRS, x, width: 1 }, -0.1, heightAt(x, STAIRS.z))),
    ...ROOMS.map((room) => blockOver(room, -0.1, 0, room.surface)),
    ...ROOMS.map((room) => blockOver(room, room.height, room.height + THICK_M, room.lining)),
    ...WALLS.map((area) => blockOver(area, -0.1, HALL.height, lining(area))),
    ...DOORWAYS.map((area) => blockOver(area, DOORWAY_HEIGHT_M, HALL.height, lining(area))),
  ];
}

/** @param {Area} area @param {number} x @param {number} z @param {number} margin_m */
export function contains(area, x, z, margin_m = 0) {
  const outside_m = [area.x - x, x - area.x - area.width, area.z - z, z - area.z - area.depth];
  return Math.max(...outside_m) <= margin_m;
}

/** @param {number} x @param {number} z */
export function heightAt(x, z) {
  if (contains(STAIRS, x, z)) return (LEDGE.height * (x - STAIRS.x)) / STAIRS.width;
  return contains(LEDGE, x, z) ? LEDGE.height : 0;
}

/** Whether a body of this radius is in the level, and clear of its walls. @param {number} x @param {number} z @param {number} radius_m */
export function hasRoomAt(x, z, radius_m) {
  return contains(LEVEL, x, z, -radius_m) && !WALLS.some((it) => contains(it, x, z, radius_m));
}

/** @param {number} x @param {number} z */
export function surfaceAt(x, z) {
  return FLOORS.findLast((floor) => contains(floor, x, z))?.surface;
}

/** @param {number} x @param {number} z @returns {"dry" | "feet" | "waist"} */
export function waterAt(x, z) {
  const share = Math.hypot((x - POND.x) / POND.radiusX, (z - POND.z) / POND.radiusZ);
  if (share > 1) return "dry";
  return share > POND.deepShare ? "feet" : "waist";
}

/** The level in squares, for the guard's routes and for a step's reach. Walls lie between them. */
export const GRID = { square_m: 0.5, columns: 2 * LEVEL.width, rows: 2 * LEVEL.depth };
export const SQUARES = Array.from({ length: GRID.columns * GRID.rows }, (_, index) => ({
  x: ((index % GRID.columns) + 0.5) * GRID.square_m,
  z: (Math.floor(index / GRID.columns) + 0.5) * GRID.square_m,
}));
