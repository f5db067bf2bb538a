// Narrow the margin, and watch the mistakes and their bound. The lesson's Python gives every number.
import { drawPlane, labelled, path, text, viewFor } from "../shared/drawing/plane.js";
import { circle } from "../shared/drawing/shapes.js";
import { picture, readout, slider, stage, write } from "../shared/parts.js";

/**
 * @typedef {object} Stage one data set
 * @property {number[][]} X
 * @property {number[]} y
 * @property {import("../shared/parts.js").Model} model the line of widest margin
 * @property {number} margin
 * @property {number} radius
 * @property {number} bound
 * @property {number} mistakes the most that any run made
 */

/** @type {(value: number) => string} */
const whole = (value) => Math.round(value).toLocaleString("en");

/**
 * @param {HTMLElement} root
 * @param {{stages: Stage[]}} settings widest first
 */
export function mount(root, { stages }) {
  const clouds = stages.map(({ X, y }) => labelled(X, y));
  const view = viewFor(clouds.flat());
  const svg = picture("plane", "Two clouds, with the line of widest margin and the empty strip along it.");
  const chart = picture(
    "curves",
    "The bound and the worst run, against the margin. Both axes step by factors of ten.",
  );
  const numbers = readout();
  // The widest is on the right, as it is in the chart.
  const width = slider("Margin", { min: 1 - stages.length, max: 0, step: 1 }, (value) => draw(-value));

  /** @param {number} index */
  function draw(index) {
    const { model, margin, radius, bound, mistakes } = stages[index];
    drawPlane(svg, {
      points: clouds[index],
      view,
      weights: [...model.weights, model.bias],
      strip: margin / Math.hypot(...model.weights),
    });
    drawCurves(chart, stages, index);
    width.set(-index, margin.toFixed(3));
    write(numbers, [
      `Margin γ ≈ ${margin.toFixed(3)}, radius R ≈ ${radius.toFixed(2)}`,
      `Bound (R/γ)² ≈ ${whole(bound)}`,
      `Mistakes in the worst run: ${whole(mistakes)}`,
    ]);
  }

  stage(root, svg, width.row, chart, numbers);
  draw(0);
}

/** @type {(svg: Element, stages: Stage[], index: number) => void} */
function drawCurves(svg, stages, index) {
  const [left, right, top, base] = [62, 312, 12, 150];
  const powers = stages.map(({ margin }) => Math.log10(margin));
  const [least, most] = [Math.floor(Math.min(...powers)), Math.max(0, ...powers) + 0.1];
  const decades = Math.ceil(
    Math.log10(Math.max(10, ...stages.flatMap(({ bound, mistakes }) => [bound, mistakes]))),
  );
  /** @type {(power: number) => number} */
  const x = (power) => left + ((power - least) / (most - least)) * (right - left);
  /** @type {(count: number) => number} */
  const y = (count) => base - (Math.log10(Math.max(1, count)) / decades) * (base - top);
  const marks = [];
  for (let power = 0; power <= decades; power++) {
    marks.push(path("grid", `M${left} ${y(10 ** power)}H${right}`));
    marks.push(text("tick end", [left - 6, y(10 ** power)], whole(10 ** power)));
  }
  for (let power = least; power <= most; power++) {
    marks.push(path("grid", `M${x(power)} ${top}V${base}`));
    marks.push(text("tick", [x(power), base + 13], `${Number(`1e${power}`)}`));
  }
  for (const key of /** @type {const} */ (["bound", "mistakes"])) {
    const corners = stages.map((each, number) => [x(powers[number]), y(each[key])]);
    const [endX, endY] = corners[corners.length - 1];
    const [label, at] = key === "bound" ? ["bound", [endX + 34, endY + 2]] : ["worst run", [endX, endY - 12]];
    marks.push(`<g class="${key}">${path("line", `M${corners.join("L")}`)}${path("now", circle(corners[index], 4.5))}
      <text x="${at[0]}" y="${at[1]}" text-anchor="start">${label}</text></g>`);
  }
  svg.setAttribute("viewBox", "0 0 320 190");
  svg.innerHTML = `${marks.join("")}<text class="end" x="${right}" y="185">margin γ →</text>`;
}
