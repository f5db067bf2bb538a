// A run put into words, and into Python.
import { show } from "../dom.js";

/** @typedef {import("./rule.js").Run} Run */

/** @type {(value: number) => string} */
export const term = (value) => (value < 0 ? `(${show(value)})` : show(value));
/** @type {(values: number[]) => string} */
export const pair = ([a, b]) => `[${show(a)}, ${show(b)}]`;
/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(weights: number[]) => string} */
export const neuron = (weights) => `w = ${pair(weights)}, b = ${show(weights[2])}`;
/** @type {(fires: boolean) => string} */
export const tieRule = (fires) => (fires ? "z ≥ 0" : "z > 0");
/** @type {(weights: number[], point: number[]) => string} */
export const weightedSum = ([w1, w2, b], [x1, x2]) =>
  `${term(w1)} × ${term(x1)} + ${term(w2)} × ${term(x2)} + ${term(b)}`;

/**
 * A sum as it is written by hand, such as "x₁ − 2x₂ + 0.5".
 * @param {number[]} factors
 * @param {string[]} names "" for a constant
 * @returns {string}
 */
export function linear(factors, names) {
  const terms = factors.flatMap((factor, index) => {
    const size = Math.abs(factor) === 1 && names[index] ? "" : show(Math.abs(factor));
    return factor ? [`${factor < 0 ? "−" : "+"} ${size}${names[index]}`] : [];
  });
  return terms.join(" ").replace(/^\+ /, "").replace(/^− /, "−") || "0";
}

/**
 * One step, worked out: the net input, the output, and the new weights and bias.
 * @param {import("./rule.js").Visit} visit
 * @param {number} rate
 * @returns {string[]}
 */
export function working({ row, before, after, z, predicted }, rate) {
  const error = row[2] - predicted;
  const move = `${error > 0 ? "+" : "−"} ${show(rate)}`;
  return [
    `z = ${weightedSum(before, row)} = ${show(z)}`,
    `${z ? "" : "A tie. "}ŷ = ${predicted}: ${error ? `wrong, y − ŷ = ${show(error)}` : "right, so there is no update"}`,
    `w = ${error ? `${pair(before)} ${move} × ${pair(row)} = ` : ""}${pair(after)}`,
    `b = ${error ? `${show(before[2])} ${move} = ` : ""}${show(after[2])}`,
  ];
}

/** @type {(run: {setup: {rows: number[][], rate: number}}, now: import("./rule.js").Moment) => string[]} */
export function arithmetic({ setup }, { weights, wrong, last }) {
  const score = `Wrong now: ${wrong.length} of ${setup.rows.length}.`;
  if (!last) return [`Start: ${neuron(weights)}.`, score];
  return [
    `Epoch ${last.epoch}: x = ${pair(last.row)}, y = ${last.row[2]}`,
    ...working(last, setup.rate),
    score,
  ];
}

/** @type {(run: Run) => string} */
export function ending({ setup, outcome, epochs, updates, repeats }) {
  if (outcome === "empty") return "No points yet. Click or tap the picture to add some.";
  if (outcome === "converged") {
    return `This run converges: epoch ${epochs.length} has no mistakes, after ${counted(updates.length, "update")}.`;
  }
  if (outcome === "cycle") {
    const earlier = repeats ? `after epoch ${repeats}` : "at the start";
    return `This run cycles for ever: after epoch ${epochs.length} the weights are the same as ${earlier}.`;
  }
  const cycle = setup.reshuffle === undefined ? ", with no cycle found so far" : "";
  return `Not converged: stopped at ${epochs.length} epochs${cycle}.`;
}

/** @type {(run: Run) => string} */
export function asPython({ setup: { rows, rate, start, fires, reshuffle }, epochs }) {
  if (!rows.length) return "# There are no points yet.\n";
  const given = `X = [${rows.map(([x1, x2]) => `[${x1}, ${x2}]`).join(", ")}]
y = [${rows.map((row) => row[2]).join(", ")}]
start = Perceptron([${start[0]}, ${start[1]}], ${start[2]}, fire_at_zero=${fires ? "True" : "False"})`;
  if (reshuffle === undefined) {
    return `from perceptron_core import Perceptron, train

# The examples, in the order in which they are visited.
${given}
run = train(X, y, learning_rate=${rate}, start=start, max_epochs=${epochs.length})
print(run)
`;
  }
  return `import numpy as np
from perceptron_core import Perceptron, train

${given}

# The playground's own shuffles, joined into one long epoch.
# In your own work, train(X, y, seed=0) shuffles for you.
ticket, visits = ${reshuffle + 1} * 48271**2, []
for epoch in range(${epochs.length}):
    tickets = [ticket := ticket * 48271 % 2147483647 for row in X]
    visits.extend(np.argsort(tickets))
run = train(np.array(X)[visits], np.array(y)[visits], learning_rate=${rate}, start=start, max_epochs=1)
print(run.model, "after", run.mistakes, "updates")
`;
}

/** "= 0.5", or "≈ 0.33". @type {(value: number) => string} */
export function about(value) {
  const rounded = Number(value.toFixed(2));
  return `${Math.abs(rounded - value) < 1e-9 ? "=" : "≈"} ${show(rounded)}`;
}
