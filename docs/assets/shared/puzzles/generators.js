// The numbers in each kind of question. A seed must give the same ones in every release, so a
// change here needs a new kind, with a stream of its own. Each draws until it has a fair question.
import { generator } from "../perceptron/data.js";
import { netInput, train, visit } from "../perceptron/rule.js";

/** @typedef {import("../drawing/plane.js").Point} Point */
/** @typedef {import("../drawing/plane.js").Weights} Weights */

const STREAMS = 16;
// The weights and bias that a bound starts from have a whole length: 3, 7, 9 and 9.
const WHOLE_LENGTHS = ["1 2 2", "2 3 6", "1 4 8", "4 4 7"].map((triple) => triple.split(" ").map(Number));

/** @param {number} seed @param {number} stream */
function dice(seed, stream) {
  const random = generator(seed * STREAMS + stream);
  /** @type {(reach: number) => number} */
  const whole = (reach) => Math.floor(random() * (2 * reach + 1)) - reach;
  /** @type {<T>(options: T[]) => T} */
  const pick = (options) => options[Math.floor(random() * options.length)];
  /** @type {(reach: number) => number} */
  const nonzero = (reach) => pick([-1, 1]) * (1 + Math.floor(random() * reach));
  /** @type {(count: number) => number[][]} */
  const places = (count) => until(() => Array.from({ length: count }, () => [whole(3), whole(3)]), spread);
  return { whole, pick, nonzero, places };
}

/** @type {<T>(draw: () => T, fair: (drawn: T) => boolean) => T} */
function until(draw, fair) {
  for (;;) {
    const drawn = draw();
    if (fair(drawn)) return drawn;
  }
}

/** @type {(values: unknown[]) => number} */
const kinds = (values) => new Set(values).size;
/** No two in one place, none at the origin, and all on the printed grid. @type {(points: number[][]) => boolean} */
const spread = (points) =>
  kinds(points.map(([x1, x2]) => `${x1} ${x2}`)) === points.length &&
  points.every(([x1, x2]) => (x1 || x2) && Math.max(Math.abs(x1), Math.abs(x2)) <= 3);
/** @type {(weights: Weights, places: number[][]) => Point[]} */
const labelled = (weights, places) => places.map((place) => [...place, Number(netInput(weights, place) > 0)]);
/** Two rows or more in each class, and none on the line. @type {(drawn: {weights: Weights, points: Point[]}) => boolean} */
const cleanCut = ({ weights, points }) =>
  points.every((point) => netInput(weights, point)) &&
  [0, 1].every((label) => points.filter((point) => point[2] === label).length >= 2);

/**
 * A neuron and three inputs: one on each side of its line, and one on it.
 * @type {(seed: number) => {weights: Weights, points: number[][]}}
 */
export function outputs(seed) {
  const { nonzero, places } = dice(seed, 0);
  return until(
    () => ({ weights: [nonzero(4), nonzero(4), nonzero(4)], points: places(3) }),
    ({ weights, points }) =>
      weights[0] !== weights[1] && kinds(points.map((point) => Math.sign(netInput(weights, point)))) === 3,
  );
}

/**
 * A neuron whose line is easy to draw, with a slope and an intercept that cannot be confused.
 * @type {(seed: number) => Weights}
 */
export function boundary(seed) {
  const { nonzero, pick } = dice(seed, 1);
  return until(
    () => [nonzero(6), pick([-4, -2, -1, 1, 2, 4]), nonzero(8)],
    ([w1, w2, b]) =>
      kinds([w1, w2, b].map(Math.abs)) === 3 &&
      [w1, b].every((n) => Math.abs(n / w2) <= 3 && (2 * n) % w2 === 0),
  );
}

/**
 * One epoch that has a right answer and both kinds of mistake.
 * @param {number} seed
 * @param {boolean} fires the tie rule
 * @param {number} count how many rows, at least three
 * @returns {{start: Weights, rate: number, visits: import("../perceptron/rule.js").Visit[]}}
 */
export function trace(seed, fires, count) {
  const { whole, pick, places } = dice(seed, 2);
  const rate = pick([1, 1, 2, 0.5]);
  return until(
    () => {
      const start = [whole(2), whole(2), whole(2)];
      const rows = places(count).map((place) => [...place, pick([0, 1])]);
      const run = train({ rows, rate, start, fires });
      return { start, rate, visits: rows.map((_, index) => visit(run, index + 1)) };
    },
    ({ visits }) => kinds(visits.map(({ row, predicted }) => row[2] - predicted)) === 3,
  );
}

/**
 * Five points, and the proof of their kind: a separating line, or a segment of each class and
 * the place where the two cross.
 * @typedef {{points: Point[], weights: Weights} | {points: Point[], segments: Point[][], crossing: number[]}} Puzzle
 */

/** Two sets of points, each as likely to be separable as not. @type {(seed: number) => Puzzle[]} */
export function separability(seed) {
  const { whole, pick, nonzero, places } = dice(seed, 3);
  const separable = () => {
    const weights = [nonzero(3), nonzero(3), whole(3)];
    return { weights, points: labelled(weights, places(5)) };
  };
  /** Whether a threshold on one input would do. @type {(points: Point[]) => boolean} */
  const obvious = (points) =>
    [0, 1].some((axis) => {
      const [zeros, ones] = [0, 1].map((label) => points.filter((p) => p[2] === label).map((p) => p[axis]));
      return Math.max(...zeros) < Math.min(...ones) || Math.max(...ones) < Math.min(...zeros);
    });
  const crossed = () => {
    const crossing = [whole(2), whole(2)];
    const segments = [0, 1].map((label) => {
      const [across, up] = [whole(2), whole(2)];
      return [1, pick([-1, -2])].map((k) => [crossing[0] + k * across, crossing[1] + k * up, label]);
    });
    return { crossing, segments, points: [...segments.flat(), [...places(1)[0], pick([0, 1])]] };
  };
  /** @type {(segments: Point[][]) => boolean} */
  const parallel = ([[a, b], [c, d]]) => (b[0] - a[0]) * (d[1] - c[1]) === (b[1] - a[1]) * (d[0] - c[0]);
  return [0, 1].map(() => {
    const puzzle = pick([true, false])
      ? until(separable, (drawn) => cleanCut(drawn) && !obvious(drawn.points))
      : until(crossed, ({ points, segments }) => spread(points) && !parallel(segments));
    // Sorted, so that their order does not give the proof away.
    return { ...puzzle, points: puzzle.points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]) };
  });
}

/**
 * Four rows and a neuron that separates them, with a margin that is a simple fraction.
 * @type {(seed: number) => {weights: Weights, points: Point[]}}
 */
export function bound(seed) {
  const { pick, places } = dice(seed, 4);
  const [sizes, first] = [pick(WHOLE_LENGTHS), pick([0, 1, 2])];
  const weights = sizes.map((_, index) => pick([-1, 1]) * sizes[(first + index) % 3]);
  const length = Math.round(Math.hypot(...weights));
  return until(
    () => ({ weights, points: labelled(weights, places(4)) }),
    (drawn) => {
      const lowest = Math.min(...drawn.points.map((point) => Math.abs(netInput(weights, point))));
      return cleanCut(drawn) && lowest < length && 4 * lowest >= length && (length < 9 || lowest % 3 > 0);
    },
  );
}
