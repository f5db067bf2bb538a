// The textbook rule for a neuron with no bias, and the weights that solve its problem.
import { checked } from "../../shared/perceptron/limits.js";
import { netInput } from "../../shared/perceptron/rule.js";

/** @typedef {import("../../shared/drawing/plane.js").Point} Point */
/** @typedef {{weights: number[], example?: number}} Stop the weights, and the example whose update led to them */

const MOST_UPDATES = 100;

/** @type {(point: Point) => number[]} */
const signed = ([x1, x2, label]) => (label ? [x1, x2] : [-x1, -x2]);
/** Exact, so that a tie is a tie. @type {(weights: number[], point: Point) => number} */
export const score = (weights, point) => netInput([...weights, 0], signed(point));
/** @type {(weights: number[], point: Point) => boolean} */
export const isWrong = (weights, point) => score(weights, point) <= 0;

/** Removes the rounding error of a sum of short decimals. @type {(value: number) => number} */
const tidy = (value) => Number(value.toFixed(9)) + 0;

/**
 * A path that Python made. An update is put down to an example only if it adds that one and no other.
 * @type {(points: Point[], path: number[][]) => Stop[]}
 */
export function follow(points, path) {
  return path.map((weights, update) => {
    const added = weights.map((w, axis) => tidy(w - path[update - 1]?.[axis]));
    const causes = [...points.keys()].filter((row) =>
      signed(points[row]).every((x, axis) => x === added[axis]),
    );
    return {
      weights: weights.map((w) => checked("A weight", tidy(w))),
      example: causes.length === 1 ? causes[0] : undefined,
    };
  });
}

/**
 * The start and every update, visiting the examples in order until none is wrong.
 * @type {(points: Point[], start: number[]) => Stop[]}
 */
export function run(points, start) {
  /** @type {Stop[]} */
  const stops = [{ weights: start }];
  let weights = start;
  for (let visit = 0; stops.length <= MOST_UPDATES && points.some((p) => isWrong(weights, p)); visit++) {
    const example = visit % points.length;
    if (!isWrong(weights, points[example])) continue;
    weights = signed(points[example]).map((x, axis) => tidy(weights[axis] + x));
    stops.push({ weights, example });
  }
  return stops;
}

/**
 * The directions of the weights that get one example right: half a turn, centred on the signed example.
 * @type {(point: Point) => number[] | undefined} the first and last angle; none for an example at the origin
 */
export function halfPlane(point) {
  const [a1, a2] = signed(point);
  return a1 || a2 ? [-0.5, 0.5].map((turn) => Math.atan2(a2, a1) + turn * Math.PI) : undefined;
}

/**
 * The cone in which all the half-planes overlap.
 * @type {(points: Point[]) => number[] | undefined} its first and last angle; none if there is no solution
 */
export function solutions(points) {
  let cone = halfPlane(points[0]);
  for (const half of points.map(halfPlane)) {
    if (!cone || !half) return undefined;
    // Of the angles that name this half-plane, take those nearest to the cone.
    const shift = 2 * Math.PI * Math.round((cone[0] + cone[1] - half[0] - half[1]) / (4 * Math.PI));
    cone = [Math.max(cone[0], half[0] + shift), Math.min(cone[1], half[1] + shift)];
    if (cone[1] - cone[0] < 1e-9) return undefined;
  }
  return cone;
}
