// The textbook rule for a neuron with no bias, and the weights that solve its problem.
import { checked } from "../../shared/perceptron/limits.js";
import { netInput } from "../../shared/perceptron/rule.js";

/** @typedef {import("../../shared/drawing/plane.js").Point} Point */
/** @typedef {{weights: number[], example?: number}} Stop the weights, and the example whose update led to them */

const MOST_UPDATES = 100;

/** @type {(point: Point) => number[]} */
export const signed = ([x1, x2, label]) => (label ? [x1, x2] : [-x1, -x2]);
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
 * The cone in which all the half-planes overlap.
 * @type {(points: Point[]) => number[] | undefined} its first and last angle; none if there is no solution
 */
export function solutions(points) {
  if (points.some(([x1, x2]) => !x1 && !x2)) return undefined; // No weights give the origin a score.
  // An example's half-plane is half a turn wide, and is centred on the signed example.
  const [first, ...others] = points.map(signed).map(([a1, a2]) => Math.atan2(a2, a1));
  const turns = others.map((angle) => Math.atan2(Math.sin(angle - first), Math.cos(angle - first)));
  const cone = [first + Math.max(0, ...turns) - Math.PI / 2, first + Math.min(0, ...turns) + Math.PI / 2];
  return cone[1] - cone[0] < 1e-9 ? undefined : cone;
}
