// Shows the playground's state in its form.
import { button, say } from "../shared/dom.js";
import { drawPlane } from "../shared/drawing/plane.js";
import { write } from "../shared/parts.js";
import { CLOUDS } from "../shared/perceptron/data.js";
import { moment } from "../shared/perceptron/rule.js";
import { arithmetic, asPython, ending } from "../shared/perceptron/words.js";
import { drawChart } from "./chart.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("../shared/perceptron/rule.js").Run} Run */

export const WEIGHTS = ["w1", "w2", "b"];
export const form = /** @type {HTMLFormElement} */ (document.getElementById("bench"));
/** @type {(name: string) => HTMLInputElement} */
export const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @type {(name: string) => SVGElement} */
export const part = (name) => /** @type {SVGElement} */ (form.querySelector(`[data-part="${name}"]`));

const CHARTS = /** @type {const} */ ([
  ["updates", "Updates in each epoch"],
  ["errors", "Errors after each epoch"],
]);
const REACHES = [5, 10, 50, 100, 500, 1000];
let reach = REACHES[0];

/** @param {Record<string, number | string>} values */
export function fill(values) {
  for (const [name, value] of Object.entries(values)) field(name).value = String(value);
}

/** A button that cannot act keeps the keyboard's focus. @type {(action: string, able: boolean) => void} */
export function enable(action, able) {
  button(form, action).ariaDisabled = String(!able);
}

/**
 * What stays the same through a run.
 * @param {State} state
 * @param {Run} run
 * @param {boolean} sliding whether a slider is in the reader's hand, and so must keep its scale
 */
export function showSetup({ data, points, rate, tie, order }, run, sliding) {
  fill({
    data: points.length ? data : "empty",
    count: points.length,
    rate,
    tie,
    order,
    python: asPython(run),
  });
  field("count").disabled = !CLOUDS.includes(data);
  field("step").max = String(run.steps);
  field("point").max = String(points.length);
  part("ending").textContent = ending(run);
  if (!sliding) reach = REACHES[0];
}

/**
 * @param {State} state
 * @param {Run} run
 * @param {number} picked the index of the point in the fields that edit one, or −1
 */
export function showStep({ points, view, step }, run, picked) {
  const now = moment(run, step);
  const { weights, wrong, last } = now;
  const marks = { wrong, before: last?.before, current: last?.row, picked: points[picked] };
  drawPlane(part("plane"), { points, view, weights, fires: run.setup.fires, arrow: "plain", ...marks });
  write(part("arithmetic"), arithmetic(run, now));
  const finished = Math.floor(step / points.length);
  for (const [name, title] of CHARTS) {
    const values = run.epochs.map((epoch) => epoch[name]);
    drawChart(part(name), title, values, finished);
  }
  fill({ step });
  part("position").textContent = `Step ${step} of ${run.steps}`;
  showWeights(weights);
  for (const action of ["back", "restart"]) enable(action, step > 0);
  for (const action of ["step", "mistake"]) enable(action, step < run.steps);
  for (const action of ["change", "delete"]) enable(action, picked >= 0);
  enable("play", run.steps > 0);
  say(form, "");
  showProblem("");
}

/** @param {number[]} weights */
function showWeights(weights) {
  const largest = Math.max(reach, ...weights.map(Math.abs));
  reach = REACHES.find((end) => end >= largest) ?? Math.ceil(largest);
  WEIGHTS.forEach((name, index) => {
    const value = weights[index];
    // A slider would round a learned weight to its nearest notch.
    const step = notched(value) === value ? reach / 50 : "any";
    Object.assign(field(`${name}-slider`), { min: -reach, max: reach, step, value });
    fill({ [name]: value });
  });
}

/** The sliders' nearest notch. @type {(value: number) => number} */
export const notched = (value) => (Math.round((value * 50) / reach) * reach) / 50;

/**
 * @param {string} message
 * @param {Element} [control] where it arose; without one, the message heads the form
 */
export function showProblem(message, control) {
  const problem = part("problem");
  form.querySelector("[aria-describedby=problem]")?.removeAttribute("aria-describedby");
  problem.textContent = message;
  if (!message) return;
  const group = control?.closest(".controls > label, .controls, .weight, .picture");
  if (group?.matches(".picture")) group.append(problem);
  else if (group) group.after(problem);
  else form.prepend(problem);
  control?.setAttribute("aria-describedby", "problem");
  problem.scrollIntoView({ block: "nearest" });
}
