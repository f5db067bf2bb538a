// The learning rule, with no drawing. It counts in whole numbers, so that a tie is exactly a tie.
import { shuffled } from "./data.js";

/** @typedef {import("../drawing/plane.js").Point} Point */
/** @typedef {import("../drawing/plane.js").Weights} Weights */
/**
 * @typedef {object} Setup
 * @property {Point[]} rows
 * @property {number} rate
 * @property {Weights} start
 * @property {boolean} fires whether a net input of zero does
 * @property {number} [reshuffle] the number of a shuffle that deals the rows afresh each epoch
 */
/**
 * @typedef {object} Run
 * @property {Setup} setup
 * @property {{step: number, weights: Weights}[]} updates steps count from 1; weights are in units
 * @property {{updates: number, errors: number}[]} epochs
 * @property {number} steps rows visited in all
 * @property {"converged" | "cycle" | "capped" | "empty"} outcome
 * @property {number} [repeats] for a cycle, the earlier epoch that ended on the same weights
 */
/** @typedef {{epoch: number, row: Point, before: Weights, z: number, predicted: number, after: Weights}} Visit */
/** @typedef {{weights: Weights, wrong: Point[], last?: Visit}} Moment */

const MOST_EPOCHS = 500;
// Points have two decimal places and the rate three, so weights have five.
const [POINT, RATE, WEIGHT] = [100, 1000, 100_000];

/** @type {(point: Point) => Point} */
const rowInUnits = ([x1, x2, label]) => [Math.round(x1 * POINT), Math.round(x2 * POINT), label];
/** @type {(weights: Weights) => Weights} */
const weightsInUnits = (weights) => weights.map((weight) => Math.round(weight * WEIGHT));
/** @type {(weights: Weights, row: Point) => number} */
const sum = (w, row) => w[0] * row[0] + w[1] * row[1] + w[2] * POINT;

/** @type {(weights: Weights, point: Point) => number} */
export const netInput = (weights, point) =>
  sum(weightsInUnits(weights), rowInUnits(point)) / (WEIGHT * POINT) + 0;
/** @type {(z: number, fires: boolean) => number} */
export const step = (z, fires) => (z > 0 || (fires && z === 0) ? 1 : 0);

/**
 * @param {Setup} setup
 * @returns {Run}
 */
export function train(setup) {
  const [rows, rate] = [setup.rows.map(rowInUnits), Math.round(setup.rate * RATE)];
  /** @type {Run} */
  const run = { setup, updates: [], epochs: [], steps: 0, outcome: "capped" };
  if (!rows.length) return { ...run, outcome: "empty" };
  let w = weightsInUnits(setup.start);
  /** @type {(row: Point) => number} */
  const errorOn = (row) => row[2] - step(sum(w, row), setup.fires);
  const seen = new Map([[w.join(), 0]]);

  while (run.epochs.length < MOST_EPOCHS) {
    const before = run.updates.length;
    for (const row of inEpoch(rows, setup, run.epochs.length)) {
      run.steps += 1;
      const move = rate * errorOn(row);
      if (!move) continue;
      w = [w[0] + move * row[0], w[1] + move * row[1], w[2] + move * POINT];
      run.updates.push({ step: run.steps, weights: w });
    }
    const updates = run.updates.length - before;
    run.epochs.push({ updates, errors: rows.filter(errorOn).length });
    if (!updates) return { ...run, outcome: "converged" };
    if (setup.reshuffle !== undefined) continue;
    // The order is fixed, so the same weights must lead to the same epochs for ever.
    if (seen.has(w.join())) return { ...run, outcome: "cycle", repeats: seen.get(w.join()) };
    seen.set(w.join(), run.epochs.length);
  }
  return run;
}

/** @type {(rows: Point[], setup: Setup, epoch: number) => Point[]} */
function inEpoch(rows, { reshuffle }, epoch) {
  return reshuffle === undefined ? rows : shuffled(reshuffle, rows.length, epoch).map((index) => rows[index]);
}

/**
 * The arithmetic of one step.
 * @param {Run} run
 * @param {number} count the step, from 1
 * @returns {Visit}
 */
export function visit({ setup, updates }, count) {
  const [before, after] = [count - 1, count].map(
    (steps) =>
      updates.findLast((u) => u.step <= steps)?.weights.map((weight) => weight / WEIGHT) ?? setup.start,
  );
  const epoch = Math.ceil(count / setup.rows.length);
  const row = inEpoch(setup.rows, setup, epoch - 1)[(count - 1) % setup.rows.length];
  const z = netInput(before, row);
  return { epoch, row, before, z, predicted: step(z, setup.fires), after };
}

/**
 * The neuron after `count` steps.
 * @param {Run} run
 * @param {number} count
 * @returns {Moment}
 */
export function moment(run, count) {
  const { rows, start, fires } = run.setup;
  const last = count ? visit(run, count) : undefined;
  const weights = last?.after ?? start;
  return { weights, last, wrong: rows.filter((row) => step(netInput(weights, row), fires) !== row[2]) };
}

/** @type {(run: {updates: {step: number}[], steps: number}, count: number) => number} */
export const nextMistake = (run, count) =>
  run.updates.find((update) => update.step > count)?.step ?? run.steps;
