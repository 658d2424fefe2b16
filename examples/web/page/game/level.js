// The level, in metres. X runs to the right, Z down the screen, and Y is height.

/** @typedef {{ x: number, z: number, width: number, depth: number }} Area */

export const LEVEL = { x: 0, z: 0, width: 30, depth: 18 };
export const START = { x: 2.5, z: 10 };
export const STAIRS = { x: 5, z: 0, width: 7, depth: 3.5 };
export const LEDGE = { x: 12, z: 0, width: 10, depth: 3.5, height: 3.6 };
export const POND = { x: 22.5, z: 10.8, radiusX: 4.6, radiusZ: 3.4, deepShare: 0.6 };
export const PATROL = [
  { x: 28.4, z: 16 },
  { x: 14, z: 16 },
  { x: 14, z: 5.6 },
  { x: 28.4, z: 5.6 },
];

/** A later floor lies over an earlier one. */
export const FLOORS = [
  { surface: "concrete", ...LEVEL },
  { surface: "gravel", x: 11.5, z: 3.5, width: 5, depth: 14.5 },
  { surface: "grass", x: 16.5, z: 3.5, width: 13.5, depth: 14.5 },
  { surface: "wood", x: 5, z: 6.5, width: 6.5, depth: 11.5 },
  { surface: "carpet", x: 5.8, z: 12.6, width: 4.9, depth: 4.4 },
  { surface: "wood", ...STAIRS },
  { surface: "metal", ...LEDGE },
];

/** @param {Area} area @param {number} x @param {number} z */
function contains(area, x, z) {
  return x >= area.x && x <= area.x + area.width && z >= area.z && z <= area.z + area.depth;
}

/** @param {number} x @param {number} z */
export function heightAt(x, z) {
  if (contains(STAIRS, x, z)) return (LEDGE.height * (x - STAIRS.x)) / STAIRS.width;
  return contains(LEDGE, x, z) ? LEDGE.height : 0;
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
