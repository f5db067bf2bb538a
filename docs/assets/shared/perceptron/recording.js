// A run that Python made, as a control's settings hold it. Nothing here applies the learning rule.
import { exactPoints } from "../parts.js";
import { step } from "./rule.js";

/** @typedef {import("../drawing/plane.js").Point} Point */
/**
 * @typedef {object} Recording
 * @property {number[][]} X
 * @property {number[]} y
 * @property {number} epochs
 * @property {boolean} converged
 * @property {number} rate how far the first update moved the bias; 1 if there was no update
 * @property {{step: number, row: number}[]} updates `step` counts the examples visited, from 1
 * @property {{model: import("../parts.js").Model, z: number[]}[]} neurons at the start and after each
 *   update, with the net input of every example
 */

/**
 * Each state is the neuron after some number of updates, and `cause` is the example of the last one.
 * @param {Recording} run
 */
export function replay({ X, y, rate, updates, neurons }) {
  const [points, fires] = [exactPoints(X, y), neurons[0].model.fire_at_zero];
  const states = neurons.map(({ model, z }, made) => ({
    weights: [...model.weights, model.bias],
    z,
    wrong: points.filter((point, row) => step(z[row], fires) !== point[2]),
    cause: points[updates[made - 1]?.row],
  }));
  return { points, fires, states, rate: Number(rate.toPrecision(9)) };
}
