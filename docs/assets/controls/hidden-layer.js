// Watch a hidden layer learn: the plane of the inputs beside the plane of the hidden outputs.
// The lesson's Python gives every frame.
import { make } from "../shared/dom.js";
import { along, drawPlane, labelled, nameBy, path, text, UPRIGHT } from "../shared/drawing/plane.js";
import { choice, picture } from "../shared/parts.js";
import { player } from "../shared/player.js";

/**
 * `tints` covers the first view, lowest row first, from −10 for p = 0 to 10 for p = 1. `places` and `line` are in the second.
 * @typedef {Record<"neurons" | "tints" | "places", number[][][]> & Record<"line" | "wrong" | "outputs", number[][]>} Frames
 * @typedef {Frames & {views: number[][], steps: number[], losses: number[]}} Run
 */

/** @type {(root: HTMLElement, settings: {X: number[][], y: number[], runs: Record<string, Run>, start: string}) => void} */
export function mount(root, { X, y, runs, start }) {
  let run = runs[start];
  const inputs = picture("plane", "The examples, each hidden neuron's line, and the output as shading.");
  const hidden = picture("plane", "The examples by their hidden outputs, and the output neuron's line.");
  const choices = choice("Run", Object.keys(runs), choose);
  const { row, chart, numbers, load } = player("Step", 190, (index) => {
    const [neurons, tints, places] = [run.neurons[index], run.tints[index], run.places[index]];
    const [line, wrong, outputs] = [run.line[index], run.wrong[index], run.outputs[index]];
    /** @type {(svg: Element, rows: number[][], view: number[], more?: object) => (point: number[]) => number[]} */
    function draw(svg, rows, view, more) {
      const points = labelled(rows, y);
      const at = drawPlane(svg, { points, view, wrong: wrong.map((n) => points[n]), ...more });
      const names = outputs.map((_, n) => {
        const [[x1, x2], [across, down]] = [X[n], at(rows[n])];
        return text("example", [across + (x1 ? 28 : -28), down + (x2 ? -11 : 11)], `${x1}${x2}`);
      });
      svg.insertAdjacentHTML("beforeend", names.join(""));
      return at;
    }
    const [[view, space], past] = [run.views, run.places.slice(0, index + 1)];
    const segments = y.map((label, n) => past.map((frame) => [...frame[n], Number(label)]));
    const axes = ["h₁", neurons.length === 2 ? "h₂" : "the other neurons"];
    draw(hidden, places, space, { weights: line, axes, segments });
    const at = draw(inputs, X, view);
    inputs.insertAdjacentHTML("afterbegin", shading(tints, at([view[0], view[1]]), at([view[1], view[0]])));
    const lines = neurons.map((weights, n) => neuron(weights, view, n));
    inputs.querySelector(".point")?.insertAdjacentHTML("beforebegin", lines.join(""));
    return [wrong.length, ...outputs.map((p, n) => `${X[n].join("")} → ${p.toFixed(2)}`)];
  });

  /** @param {string} name */
  function choose(name) {
    run = runs[name];
    choices.set(name);
    load({ ...run, title: "mean loss" });
  }

  root.replaceChildren(make("div", "stage", choices.row, inputs, hidden, row, chart, numbers));
  choose(start);
}

/** Its name is on the side where its net input is positive. @type {(line: number[], view: number[], n: number) => string} */
function neuron(line, view, n) {
  const name = nameBy(line, [19, n % 2 ? 30 : -30], `h<tspan font-size="70%">${n + 1}</tspan>`);
  return along(line, view, [`<g class="neuron-${n % 3}">${path("line", UPRIGHT)}${name}</g>`]);
}

let blurs = 0;

/** A square for each tint, blurred into its neighbours. @type {(tints: number[][], ...corners: number[][]) => string} */
function shading(tints, [left, top], [right]) {
  const [side, last] = [right - left, tints.length - 1];
  const cells = tints.flatMap((row, j) =>
    row.map(
      (tint, i) =>
        `<path class="class-${+(tint > 0)}" d="M${i} ${last - j}h1v1h-1z" fill-opacity="${Math.abs(tint) / 32}"/>`,
    ),
  );
  return `<svg class="shading" x="${left}" y="${top}" width="${side}" height="${side}" viewBox="0.5 0.5 ${last} ${last}">
    <filter id="blur-${++blurs}" color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="0.5"/></filter><g filter="url(#blur-${blurs})" shape-rendering="crispEdges">${cells.join("")}</g></svg>`;
}
