// The guard's way from place to place, round the walls and through the door.

import { RADIUS_M } from "./body.js";
import { GRID, hasRoomAt, heightAt, SQUARES } from "./level.js";

/** @import { Point } from "./body.js" */

const { columns } = GRID;
const NEIGHBOURS = [1, -1, columns, -columns];
/** A longer walk is worth it only if it ends this much nearer, for each square. */
const DETOUR_M = 0.03;

/** The guard keeps to the ground. @param {Point} point */
const isFree = ({ x, z }) => hasRoomAt(x, z, RADIUS_M) && heightAt(x, z) === 0;
/** They never touch the level's edge, so no row runs into the next. */
const FREE_SQUARES = new Set([...SQUARES.keys()].filter((square) => isFree(SQUARES[square])));

/** @param {Point} one @param {Point} other */
export const distance_m = (one, other) => Math.hypot(one.x - other.x, one.z - other.z);

/** @param {number[]} squares @param {(square: number) => number} cost */
const cheapest = (squares, cost) => squares.reduce((a, b) => (cost(b) < cost(a) ? b : a));

/** The corners on the way to the nearest place to `to` that can be reached. @param {Point} from @param {Point} to */
export function routeBetween(from, to) {
  const start = cheapest([...FREE_SQUARES], (square) => distance_m(SQUARES[square], from));
  const walks = new Map([[start, { before: start, squares: 0 }]]);
  // A map's iterator also comes to what is added on the way, so this goes breadth first.
  for (const [square, { squares }] of walks) {
    for (const next of NEIGHBOURS.map((offset) => square + offset)) {
      if (FREE_SQUARES.has(next) && !walks.has(next))
        walks.set(next, { before: square, squares: squares + 1 });
    }
  }
  /** @param {number} square */
  const cost = (square) =>
    distance_m(SQUARES[square], to) + DETOUR_M * (walks.get(square)?.squares ?? 0);
  const squares = [cheapest([...walks.keys()], cost)];
  while (squares[0] !== start) squares.unshift(walks.get(squares[0])?.before ?? start);
  return straightened(
    from,
    squares.map((square) => SQUARES[square]),
  );
}

/** @param {Point} from @param {Point[]} points @returns {Point[]} */
function straightened(from, points) {
  if (points.length === 0) return [];
  const last = Math.max(
    0,
    points.findLastIndex((point) => isClear(from, point)),
  );
  return [points[last], ...straightened(points[last], points.slice(last + 1))];
}

/** @param {Point} from @param {Point} to */
function isClear(from, to) {
  const steps = Math.ceil(distance_m(from, to) / 0.1);
  for (let step = 1; step <= steps; step++) {
    const [x, z] = [
      from.x + ((to.x - from.x) * step) / steps,
      from.z + ((to.z - from.z) * step) / steps,
    ];
    if (!isFree({ x, z })) return false;
  }
  return true;
}
