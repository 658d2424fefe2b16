// The level's picture. It is drawn in metres, once for each size of the stage.

import { FLOORS, LEDGE, LEVEL, PATROL, POND, STAIRS } from "../game/level.js";

/**
 * @import { Area } from "../game/level.js"
 * @typedef {CanvasRenderingContext2D} Pen
 */

const [SHADE, LIGHT] = ["#0000002e", "#ffffff14"];

/** @type {Record<string, [colour: string, texture: (pen: Pen, area: Area) => void]>} */
const LOOKS = {
  concrete: ["#353b44", (pen, area) => tiles(pen, area, 2.5, 2, 0)],
  wood: ["#523d2d", (pen, area) => tiles(pen, area, 2.6, 0.5, 0.37)],
  metal: ["#4b5866", (pen, area) => (tiles(pen, area, 2.5, 1.75, 0), specks(pen, area, 0.35, 0))],
  gravel: ["#4a4740", (pen, area) => specks(pen, area, 0.2, 1)],
  grass: ["#28422f", (pen, area) => specks(pen, area, 0.42, 1, 3)],
  carpet: ["#542c3b", (pen, area) => [0.4, 0.6].forEach((inset) => border(pen, area, inset))],
};

/** @type {[text: string, x: number, z: number][]} */
const NAMES = [
  ["the hall, which rings", 6.5, 5.8],
  ["concrete", 6.5, 6.4],
  ["carpet", 3.2, 17],
  ["wood", 9.75, 17],
  ["gravel", 15.3, 17.1],
  ["grass", 23, 17.1],
  ["water", POND.x, POND.z + 2.7],
  ["deep", POND.x, POND.z + 1.3],
  ["stairs up →", 8.5, 2.8],
  [`metal ledge, ${LEDGE.height} m`, 17, 2.8],
];

/** @param {number} px_per_m */
export function drawScenery(px_per_m) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [LEVEL.width * px_per_m, LEVEL.depth * px_per_m].map(Math.ceil);
  const pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
  pen.scale(px_per_m, px_per_m);
  pen.lineWidth = 0.04;
  for (const floor of FLOORS) {
    const [colour, texture] = LOOKS[floor.surface];
    pen.save();
    pen.beginPath();
    pen.rect(floor.x, floor.z, floor.width, floor.depth);
    pen.fillStyle = colour;
    pen.fill();
    pen.clip();
    if (floor.x === STAIRS.x && floor.z === STAIRS.z) treads(pen);
    else texture(pen, floor);
    pen.restore();
  }
  pond(pen);
  ledgeShadow(pen);
  patrolRoute(pen);
  names(pen, px_per_m);
  return canvas;
}

/** From 0 to 1, and the same in every drawing. @param {number} x @param {number} z */
const noise = (x, z) => Math.abs(Math.sin(x * 127.1 + z * 311.7) * 43758.5) % 1;

/** @param {Pen} pen @param {Area} area @param {number} width @param {number} depth @param {number} shift */
function tiles(pen, area, width, depth, shift) {
  pen.strokeStyle = SHADE;
  for (let row = 0, z = area.z; z < area.z + area.depth; row++, z += depth) {
    for (let x = area.x - ((row * shift) % 1) * width; x < area.x + area.width; x += width) {
      pen.fillStyle = `rgb(255 255 255 / ${noise(x, z) * 0.035})`;
      pen.fillRect(x, z, width, depth);
      pen.strokeRect(x, z, width, depth);
    }
  }
}

/** @param {Pen} pen @param {Area} area @param {number} apart_m @param {number} scatter From 0 to 1. */
function specks(pen, area, apart_m, scatter, tallness = 1) {
  for (let z = area.z; z < area.z + area.depth; z += apart_m) {
    for (let x = area.x; x < area.x + area.width; x += apart_m) {
      const [dx, dz] = [noise(x, z), noise(z, x)].map((share) => share * scatter * apart_m);
      const size_m = 0.08 / Math.sqrt(tallness);
      pen.fillStyle = noise(x + 1, z) * scatter > 0.6 ? SHADE : LIGHT;
      pen.fillRect(x + dx, z + dz, size_m, size_m * tallness);
    }
  }
}

/** @param {Pen} pen @param {Area} area @param {number} inset_m */
function border(pen, { x, z, width, depth }, inset_m) {
  pen.strokeStyle = "#e8b98a38";
  pen.strokeRect(x + inset_m, z + inset_m, width - 2 * inset_m, depth - 2 * inset_m);
}

/** @param {Pen} pen */
function treads(pen) {
  for (let x = 0; x < STAIRS.width; x += 0.5) {
    pen.fillStyle = `rgb(255 225 190 / ${(0.14 * x) / STAIRS.width})`;
    pen.fillRect(STAIRS.x + x, STAIRS.z, 0.5, STAIRS.depth);
    pen.fillStyle = SHADE;
    pen.fillRect(STAIRS.x + x + 0.38, STAIRS.z, 0.12, STAIRS.depth);
  }
}

/** @param {Pen} pen */
function pond(pen) {
  /** @type {[share: number, colour: string][]} */
  const rings = [
    [1.05, "#1f3327"],
    [1, "#27566b"],
    [0.82, "#245066"],
    [POND.deepShare, "#193c56"],
  ];
  for (const [share, colour] of rings) {
    pen.beginPath();
    pen.ellipse(POND.x, POND.z, POND.radiusX * share, POND.radiusZ * share, 0, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
  }
}

/** @param {Pen} pen */
function ledgeShadow(pen) {
  const [right, edge, length_m] = [LEDGE.x + LEDGE.width, LEDGE.z + LEDGE.depth, 0.8];
  pen.fillStyle = "#00000055";
  pen.fill(
    new Path2D(
      `M${STAIRS.x} ${edge} H${right} V0 h${length_m} V${edge + length_m} H${LEDGE.x + length_m} Z`,
    ),
  );
  pen.strokeStyle = "#c9a648";
  pen.lineWidth = 0.1;
  pen.setLineDash([0.35, 0.25]);
  pen.stroke(new Path2D(`M${LEDGE.x} ${edge - 0.05} H${right - 0.05} V0`));
}

/** @param {Pen} pen */
function patrolRoute(pen) {
  pen.strokeStyle = "#ffffff24";
  pen.lineWidth = 0.05;
  pen.setLineDash([0.2, 0.3]);
  pen.stroke(new Path2D(`M${PATROL.map(({ x, z }) => `${x} ${z}`).join(" L")} Z`));
}

/** In pixels, since browsers round a font's size. @param {Pen} pen @param {number} px_per_m */
function names(pen, px_per_m) {
  pen.resetTransform();
  pen.font = `600 ${0.36 * px_per_m}px system-ui, sans-serif`;
  pen.letterSpacing = `${0.04 * px_per_m}px`;
  [pen.textAlign, pen.textBaseline, pen.fillStyle] = ["center", "middle", "#ffffff8c"];
  for (const [text, x, z] of NAMES) pen.fillText(text.toUpperCase(), x * px_per_m, z * px_per_m);
}
