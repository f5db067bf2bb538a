// From pen strokes to the 64 pixels of the digits data, and from pixels to scores. Needs no page.

/** @typedef {[number, number]} Point x and y, each from 0 to DOTS */
/** @typedef {Point[]} Stroke */

export const DOTS = 32;
export const BLOCK = 4;
export const SIDE = DOTS / BLOCK;
export const PEN_RADIUS = 1.5;
// The data's digits fill the grid's height, and most reach into six of its eight columns.
const WIDTH = 20;

/**
 * The drawing as it stands, in the pad's own pen.
 * @param {Stroke[]} strokes
 * @returns {number[]} inked dots in each block, row by row
 */
export function asDrawn(strokes) {
  return countBlocks(distances(strokes), PEN_RADIUS);
}

/**
 * The drawing centred, scaled, and traced with a pen that leaves about `ink` dots.
 * @param {Stroke[]} strokes
 * @param {number} ink
 * @returns {number[]} inked dots in each block, row by row
 */
export function likeTheData(strokes, ink) {
  if (!strokes.length) return asDrawn(strokes);
  let radius = PEN_RADIUS;
  /** @type {number[]} */
  let away = [];
  // The room left for the line depends on the pen, and the pen on the line's length.
  for (let round = 0; round < 3; round++) {
    away = distances(fitted(strokes, radius));
    radius = [...away].sort((a, b) => a - b)[Math.round(ink)];
  }
  return countBlocks(away, radius);
}

/**
 * @param {number[][]} weights a row for each digit, with its bias last
 * @param {number[]} pixels
 * @returns {number[]}
 */
export function scores(weights, pixels) {
  return weights.map((row) => [...pixels, 1].reduce((sum, x, index) => sum + row[index] * x, 0));
}

/**
 * @param {Stroke[]} strokes
 * @param {number} radius of the pen, which must stay inside the grid
 * @returns {Stroke[]}
 */
function fitted(strokes, radius) {
  const [across, down] = [0, 1].map((axis) => {
    const values = strokes.flat().map((point) => point[axis]);
    const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    return { middle: (low + high) / 2, size: Math.max(high - low, 1e-6) };
  });
  const tall = (DOTS - 2 * radius) / down.size;
  // Squeeze but never widen, or the wobble in a 1 would become a zigzag.
  const wide = Math.min((WIDTH - 2 * radius) / across.size, tall);
  return strokes.map((stroke) =>
    stroke.map(([x, y]) => [DOTS / 2 + (x - across.middle) * wide, DOTS / 2 + (y - down.middle) * tall]),
  );
}

/**
 * @param {Stroke[]} strokes
 * @returns {number[]} from each dot's centre to the nearest stroke, row by row
 */
function distances(strokes) {
  const squared = new Array(DOTS * DOTS).fill(Infinity);
  for (const stroke of strokes) {
    stroke.forEach(([endX, endY], index) => {
      const [startX, startY] = stroke[Math.max(index - 1, 0)];
      const [runX, runY] = [endX - startX, endY - startY];
      const length = runX ** 2 + runY ** 2 || 1;
      for (let dot = 0; dot < squared.length; dot++) {
        const x = (dot % DOTS) + 0.5 - startX;
        const y = Math.floor(dot / DOTS) + 0.5 - startY;
        const along = Math.min(Math.max((x * runX + y * runY) / length, 0), 1);
        squared[dot] = Math.min(squared[dot], (x - along * runX) ** 2 + (y - along * runY) ** 2);
      }
    });
  }
  return squared.map(Math.sqrt);
}

/**
 * @param {number[]} away each dot's distance from the line
 * @param {number} radius
 * @returns {number[]}
 */
function countBlocks(away, radius) {
  const pixels = new Array(SIDE * SIDE).fill(0);
  away.forEach((distance, dot) => {
    const block = SIDE * Math.floor(dot / DOTS / BLOCK) + Math.floor((dot % DOTS) / BLOCK);
    // Rounding must not ink one side of a straight line and leave the other.
    if (distance <= radius + 1e-9) pixels[block] += 1;
  });
  return pixels;
}
