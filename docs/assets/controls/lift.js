// Raise a third feature out of the square, until a flat plane parts the rows.
import { element, show, table } from "../shared/dom.js";
import { KEY, path } from "../shared/drawing/plane.js";
import { circle, triangle } from "../shared/drawing/shapes.js";
import { picture, readout, slider, stage } from "../shared/parts.js";
import { step } from "../shared/perceptron/rule.js";
import { linear, pair } from "../shared/perceptron/words.js";

const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** @type {(value: number) => number} */
const rounded = (value) => Number(value.toPrecision(4));
/** @type {(value: number) => string} */
const brief = (value) => show(rounded(value));

/**
 * @param {HTMLElement} root
 * @param {{X: number[][], y: number[], model: import("../shared/parts.js").Model, z: number[]}} settings
 *   `X` has the two inputs of a gate and then the new feature. `z` is `model.net_input(X)`.
 */
export function mount(root, { X, y, model, z: given }) {
  const weights = [...model.weights, model.bias];
  const isCorner = (/** @type {number[]} */ [x1, x2]) => SQUARE.some(([a, b]) => a === x1 && b === x2);
  if (X.length > SQUARE.length || !X.every((row) => row.length === 3 && isCorner(row)))
    throw new RangeError(
      "It needs four examples at most, each with two inputs of 0 or 1 and one new feature.",
    );
  if (!weights[2]) throw new RangeError("The new feature has a weight of 0, so the plane is upright.");
  const [pose, features] = [{ lift: 1, turn: 25 }, X.map((row) => row[2])];

  const svg = picture(
    "plane",
    "The four examples in three dimensions, and a plane. The table gives the same in numbers.",
  );
  const text = readout();
  const lift = slider("Lift", { min: 0, max: 1, step: 0.05 }, (value) => draw({ lift: value }));
  const turn = slider("Turn", { min: -90, max: 90, step: 5 }, (value) => draw({ turn: value }));

  /** @param {Partial<typeof pose>} changes */
  function draw(changes) {
    Object.assign(pose, changes);
    const rows = X.map(([x1, x2, feature], row) => {
      const lowered = weights[2] * feature * (1 - pose.lift);
      // Rounding must not break a tie.
      const z = lowered ? Number((given[row] - lowered).toFixed(9)) : given[row];
      const at = [x1, x2, pose.lift * feature];
      return { at, label: Number(y[row]), z, output: step(z, model.fire_at_zero) };
    });
    drawSpace(svg, rows, features, weights, pose.turn);
    lift.set(pose.lift);
    turn.set(pose.turn, `${show(pose.turn)}°`);
    const body = rows.map(({ at, label, z, output }) => {
      const verdict = output === label ? "right" : "wrong";
      return [pair(at), brief(at[2]), brief(z), `${output}`, `${label}`, verdict];
    });
    text.replaceChildren(
      element("div", `x₃ = ${show(pose.lift)} × the new feature`),
      element("div", `z = ${linear(weights.map(rounded), ["x₁", "x₂", "x₃", ""])}`),
      table("rows", [["x", "x₃", "z", "ŷ", "y", "It is"], ...body]),
    );
  }

  stage(root, svg, lift.row, turn.row, text);
  draw({});
}

/**
 * @param {Element} svg
 * @param {{at: number[], label: number, z: number, output: number}[]} rows
 * @param {number[]} features the height of each row when it is fully lifted
 * @param {number[]} weights
 * @param {number} turn degrees from the view across the square's diagonal
 */
function drawSpace(svg, rows, features, [w1, w2, w3, b], turn) {
  const plane = SQUARE.map(([x1, x2]) => [x1, x2, -(w1 * x1 + w2 * x2 + b) / w3]);
  const heights = [0, 1, ...features, ...plane.map((corner) => corner[2])];
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const angle = ((turn - 45) * Math.PI) / 180;
  /** @type {(at: number[]) => number[]} */
  const project = ([x1, x2, x3 = 0]) => {
    const across = (x1 - 0.5) * Math.cos(angle) - (x2 - 0.5) * Math.sin(angle);
    const away = (x1 - 0.5) * Math.sin(angle) + (x2 - 0.5) * Math.cos(angle);
    return [200 + 215 * across, 285 - 75 * away - (190 * (x3 - low)) / (high - low)];
  };
  /** @type {(name: string, corners: number[][]) => string} */
  const shape = (name, corners) => path(name, `M${corners.map(project).join("L")}z`);
  /** @type {(at: number[], words: string, down: number) => string} */
  const caption = (at, words, down) =>
    `<text x="${project(at)[0]}" y="${project(at)[1] + down}">${words}</text>`;
  /** @type {(row: typeof rows[0]) => string} */
  const mark = ({ at, label, output }) =>
    path(`point class-${label}`, [circle, triangle][label](project(at), 10)) +
    (output === label ? "" : path("ring", circle(project(at), 18)));
  const [under, over] = [true, false].map((side) => rows.filter(({ z }) => z * w3 < 0 === side));
  svg.setAttribute("viewBox", "0 0 400 400");
  svg.innerHTML = [
    KEY,
    shape("floor", SQUARE),
    ...plane.map((corner) => shape("post", [corner, corner.slice(0, 2)])),
    ...under.map(mark),
    shape("cut", plane),
    ...rows.map(({ at }) => shape("post", [at, at.slice(0, 2)])),
    ...over.map(mark),
    ...rows.map(({ at }) => caption(at.slice(0, 2), pair(at), 34)),
    ...rows.map(({ at }) => (at[2] ? caption(at, `x₃ = ${brief(at[2])}`, -24) : "")),
  ].join("");
}
