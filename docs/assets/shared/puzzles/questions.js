// Each kind of question in words, with its worked answer.
import { show } from "../dom.js";
import { netInput, step, train } from "../perceptron/rule.js";
import {
  about,
  counted,
  linear,
  neuron,
  pair,
  term,
  tieRule,
  weightedSum,
  working,
} from "../perceptron/words.js";
import * as generate from "./generators.js";

/** @typedef {import("../drawing/plane.js").Point} Point */
/**
 * @typedef {object} Question
 * @property {string[]} asked
 * @property {string[]} worked
 * @property {{head: string[], given: string[][], answers: string[][]}} [table] to fill in
 * @property {Omit<import("../drawing/plane.js").Scene, "view">[]} [drawings] the sheet has an empty grid for each
 */

export const TRACE_COLUMNS = ["z", "ŷ", "w₁", "w₂", "b"];

/** @type {(visit: import("../perceptron/rule.js").Visit) => number[]} */
export const traceAnswers = ({ z, predicted, after }) => [z, predicted, ...after];
/** @type {(points: Point[]) => string} */
const byClass = (points) =>
  [0, 1]
    .map(
      (label) =>
        `Class ${label}: ${points
          .filter((point) => point[2] === label)
          .map(pair)
          .join(", ")}.`,
    )
    .join(" ");
/** @type {(values: number[]) => string} */
const list = (values) => values.map(show).join(", ");

/** @type {(seed: number, fires: boolean) => Question} */
function outputs(seed, fires) {
  const { weights, points } = generate.outputs(seed);
  const z = points.map((point) => netInput(weights, point));
  return {
    asked: [`A neuron has ${neuron(weights)}. Find its net input z and its output ŷ for each x.`],
    table: {
      head: ["x", "z", "ŷ"],
      given: points.map((point) => [pair(point)]),
      answers: z.map((value) => [value, step(value, fires)].map(show)),
    },
    worked: points.map((point, index) => {
      const side = ["below zero", "a tie", "above zero"][Math.sign(z[index]) + 1];
      return `z = ${weightedSum(weights, point)} = ${show(z[index])}. That is ${side}, so ŷ = ${step(z[index], fires)}.`;
    }),
  };
}

/** @type {(seed: number) => Question} */
function boundary(seed) {
  const weights = generate.boundary(seed);
  const [w1, w2, b] = weights;
  return {
    asked: [
      `A neuron has ${neuron(weights)}. Write its boundary as x₂ = slope × x₁ + intercept.`,
      "Draw the line, and shade the side on which the neuron fires.",
    ],
    drawings: [{ points: [], weights, arrow: "plain" }],
    worked: [
      `Set z to zero: ${linear(weights, ["x₁", "x₂", ""])} = 0.`,
      `So x₂ = ${linear([-w1 / w2, -b / w2], ["x₁", ""])}: slope ${show(-w1 / w2)}, intercept ${show(-b / w2)}.`,
      w2 > 0
        ? "As w₂ is positive, z grows upwards: it fires above the line."
        : "As w₂ is negative, z grows downwards: it fires below the line.",
    ],
  };
}

/** @type {(seed: number, fires: boolean) => Question} */
function trace(seed, fires) {
  const drawn = generate.trace(seed, fires, 4);
  return {
    asked: [traceTask(drawn, fires)],
    table: {
      head: ["x", "y", ...TRACE_COLUMNS],
      given: drawn.visits.map(({ row }) => [pair(row), show(row[2])]),
      answers: drawn.visits.map((visit) => traceAnswers(visit).map(show)),
    },
    worked: traceWorking(drawn),
  };
}

/** @type {(drawn: ReturnType<typeof generate.trace>, fires: boolean) => string} */
export const traceTask = ({ start, rate }, fires) =>
  `Start from ${neuron(start)}, with learning rate ${show(rate)}. The neuron fires when ${tieRule(fires)}. ` +
  "For each example in turn, find z and ŷ, and then the new weights and bias.";

/** @type {(drawn: ReturnType<typeof generate.trace>) => string[]} */
export const traceWorking = ({ visits, rate }) =>
  visits.map((visit, index) => [`Example ${index + 1}`, ...working(visit, rate)].join("\n"));

/** @type {(seed: number) => Question} */
function separability(seed) {
  const puzzles = generate.separability(seed);
  return {
    asked: [
      "Plot each set. If it is linearly separable, give weights and a bias that separate it. If not, show why.",
      ...puzzles.map(({ points }, index) => `(${"ab"[index]}) ${byClass(points)}`),
    ],
    drawings: puzzles,
    worked: puzzles.map((puzzle, index) => `(${"ab"[index]}) ${proof(puzzle)}`),
  };
}

/** @type {(puzzle: import("./generators.js").Puzzle) => string} */
function proof(puzzle) {
  if ("weights" in puzzle) {
    const { points, weights } = puzzle;
    const [zeros, ones] = [0, 1].map((label) =>
      list(points.filter((p) => p[2] === label).map((p) => netInput(weights, p))),
    );
    return `Separable. One of many answers is ${neuron(weights)}. Its z is ${zeros} on class 0, and ${ones} on class 1.`;
  }
  const [zeros, ones] = puzzle.segments.map((ends) => ends.map(pair).join(" to "));
  return `Not separable. Class 0's segment from ${zeros} crosses class 1's from ${ones} at ${pair(puzzle.crossing)}. A separating line would have that point on both of its sides.`;
}

/** @type {(seed: number, fires: boolean) => Question} */
function bound(seed, fires) {
  const { weights, points } = generate.bound(seed);
  const squares = points.map(([x1, x2]) => x1 ** 2 + x2 ** 2 + 1);
  const scores = points.map((point) => (2 * point[2] - 1) * netInput(weights, point));
  const [radiusSquared, lowest, length] = [
    Math.max(...squares),
    Math.min(...scores),
    Math.round(Math.hypot(...weights)),
  ];
  const most = (radiusSquared * length ** 2) / lowest ** 2;
  const made = train({ rows: points, rate: 1, start: [0, 0, 0], fires }).updates.length;
  return {
    asked: [
      `The neuron ${neuron(weights)} separates these examples: ${points.map((point) => `${pair(point)} with y = ${point[2]}`).join("; ")}.`,
      "Count the bias as the weight on a constant input of 1. Find R², and this neuron's margin γ. By Novikoff's theorem with this γ, how many mistakes can a run from zeros make at most?",
    ],
    worked: [
      `With the constant input, the examples' squared lengths are ${list(squares)}. So R² = ${radiusSquared}.`,
      `The examples' scores, z for class 1 and −z for class 0, are ${list(scores)}.`,
      `The length of (w, b) is the square root of ${weights.map((weight) => `${term(weight)}²`).join(" + ")} = ${length ** 2}, which is ${length}. Divide the lowest score by it: γ = ${lowest}/${length}.`,
      `(R/γ)² = ${radiusSquared} × ${length}² / ${lowest}² ${about(most)}, so at most ${Math.floor(most)} mistakes. A run on the examples in this order makes ${counted(made, "mistake")}.`,
    ],
  };
}

/** @type {Record<string, (seed: number, fires: boolean) => Question>} */
export const QUESTIONS = { outputs, boundary, trace, separability, bound };
