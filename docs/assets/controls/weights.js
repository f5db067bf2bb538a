// Drag the bias and the weights, and watch the line.
import { action, element, make } from "../shared/dom.js";
import { arrowTip, drawPlane, locate, viewFor } from "../shared/drawing/plane.js";
import { watchPointer } from "../shared/drawing/pointer.js";
import { exactPoints, picture, readout, slider, stage, write } from "../shared/parts.js";
import { checked } from "../shared/perceptron/limits.js";
import { netInput, step } from "../shared/perceptron/rule.js";
import { about, linear } from "../shared/perceptron/words.js";

/**
 * @param {HTMLElement} root
 * @param {{model: import("../shared/parts.js").Model, X: number[][], outputs?: number[], y?: number[]}} settings
 *   `outputs` is `model.predict(X)`. Without `y`, each point takes the class that the neuron gives it.
 */
export function mount(root, { model, X, outputs: given, y }) {
  const [rows, fires] = [exactPoints(X, y), model.fire_at_zero];
  const start = [...model.weights, model.bias].map((weight) => checked("A weight", weight));
  const view = viewFor(rows);
  const reach = Math.ceil(Math.max(5, ...start.map(Math.abs)));
  /** @type {(value: number) => number} */
  const notched = (value) => Math.max(-reach, Math.min(reach, Math.round(value * 10) / 10));
  let weights = start;

  const svg = picture(
    "plane movable",
    "The points and the line. The text after the sliders gives the same in numbers.",
  );
  const text = readout();
  const sliders = ["w₁", "w₂", "b"].map((name, index) =>
    slider(name, { min: -reach, max: reach, step: 0.1 }, (value) => draw(weights.with(index, value))),
  );

  /** @param {number[]} next */
  function draw(next) {
    weights = next;
    const outputs =
      given && weights === start ? given : rows.map((row) => step(netInput(weights, row), fires));
    const points = y ? rows : rows.map((row, index) => row.with(2, outputs[index]));
    const wrong = points.filter((point, index) => point[2] !== outputs[index]);
    drawPlane(svg, { points, view, weights, wrong, fires, arrow: "handle" });
    for (const [index, { set }] of sliders.entries()) set(weights[index]);
    write(text, [
      `z = ${linear(weights, ["x₁", "x₂", ""])}`,
      line(weights),
      y
        ? `Wrong: ${wrong.length} of ${rows.length}.`
        : `It fires on ${outputs.filter(Boolean).length} of ${rows.length} points.`,
    ]);
  }

  watchPointer(svg, (press) => {
    const [[w1, w2, b], [x1, x2], tip] = [weights, locate(svg, view, press), arrowTip(weights, view)];
    const near = (view[1] - view[0]) / 14;
    if (Math.hypot(x1 - tip[0], x2 - tip[1]) < near) {
      return (pointer) => {
        const [to1, to2] = locate(svg, view, pointer);
        const angle = Math.atan2(w2, w1) + Math.atan2(to2, to1) - Math.atan2(x2, x1);
        draw([...[Math.cos(angle), Math.sin(angle)].map((share) => notched(share * Math.hypot(w1, w2))), b]);
      };
    }
    if (Math.abs(w1 * x1 + w2 * x2 + b) >= near * Math.hypot(w1, w2)) return undefined;
    return (pointer) => {
      const [to1, to2] = locate(svg, view, pointer);
      draw([w1, w2, notched(b - w1 * (to1 - x1) - w2 * (to2 - x2))]);
    };
  });

  const footer = make(
    "div",
    "buttons",
    action("Reset", () => draw(start)),
    element("small", "Or drag the line, or the arrow's tip."),
  );
  stage(root, svg, ...sliders.map(({ row }) => row), text, footer);
  draw(start);
}

/** @type {(weights: number[]) => string} */
function line([w1, w2, b]) {
  if (w2) return `Slope ${about(-w1 / w2)}, intercept ${about(-b / w2)}.`;
  return w1 ? `The line is vertical, at x₁ ${about(-b / w1)}.` : "With no weights there is no line.";
}
