// Draws labelled points and a perceptron's line, in the style of the course's figures.
// Its styles are in figures.css.
import { show } from "../dom.js";
import { arrowhead, circle, fitInk, square, triangle } from "./shapes.js";

/** @typedef {number[]} Point x₁, x₂ and label */
/** @typedef {number[]} Weights w₁, w₂ and b */
/** @typedef {number[]} View the lowest and highest value on both axes */
/**
 * @typedef {object} Scene
 * @property {Point[]} points
 * @property {View} view
 * @property {Weights} [weights] without them, there is no line and no shading
 * @property {boolean} [fires] the tie rule
 * @property {Point[]} [wrong] points to ring
 * @property {Weights} [before] a dashed line
 * @property {Point} [current] a point to box
 * @property {Point} [picked] a point to box with dashes
 * @property {number} [strip] how far a shaded strip reaches on each side of the line
 * @property {"plain" | "handle"} [arrow] the direction of w
 * @property {Point[][]} [segments] pairs of points to join
 * @property {string[]} [axes] their names, if not x₁ and x₂
 */

const [SIZE, LEFT, TOP, SIDE, ARROW] = [400, 42, 26, 330, 56];
const FRAME = `x="${LEFT}" y="${TOP}" width="${SIDE}" height="${SIDE}"`;
// Further than any corner is from any line that is drawn. The frame clips the rest.
const FAR = 2 * SIDE;
export const UPRIGHT = `M0 ${-FAR}V${FAR}`;
/** The height of the key, and of the name of the x axis. */
export const FOOT = SIZE - 11;

/** @type {(name: string, d: string) => string} */
export const path = (name, d) => `<path class="${name}" d="${d}"/>`;
/** Text centred on the height `y`. @type {(name: string, at: number[], words: string) => string} */
export const text = (name, [x, y], words) =>
  `<text class="${name}" x="${x}" y="${y}" dy="0.36em">${words}</text>`;

export const KEY = [circle, triangle]
  .map((shape, label) => {
    const x = LEFT + 7 + 100 * label;
    return path(`class-${label}`, shape([x, FOOT], 5.3)) + text("start", [x + 13, FOOT], `class ${label}`);
  })
  .join("");
let frames = 0;

/** @type {(X: number[][], y?: (number | boolean)[]) => Point[]} */
export function labelled(X, y) {
  if (X.some((row) => row.length !== 2)) throw new RangeError("It needs examples with two features.");
  return X.map((row, index) => [...row, Number(y?.[index] ?? 0)]);
}

/**
 * @param {Point[]} points
 * @returns {View}
 */
export function viewFor(points) {
  const values = points.flatMap((point) => point.slice(0, 2));
  if (values.length && values.every((value) => value >= -0.5 && value <= 1.5)) return [-0.6, 1.6];
  const reach = Number(Math.max(3.2, ...values.map((value) => Math.abs(value) + 0.2)).toFixed(2));
  return [-reach, reach];
}

/**
 * Where a pointer is, in the plane's own units.
 * @param {Element} svg
 * @param {View} view
 * @param {{clientX: number, clientY: number}} pointer
 * @returns {number[]}
 */
export function locate(svg, [low, high], { clientX, clientY }) {
  const { left, top, width, height } = svg.getBoundingClientRect();
  const scale = SIZE / Math.min(width, height);
  const x = SIZE / 2 + (clientX - left - width / 2) * scale;
  const y = SIZE / 2 + (clientY - top - height / 2) * scale;
  return [(x - LEFT) / SIDE, 1 - (y - TOP) / SIDE].map((share) => low + share * (high - low));
}

/**
 * How far along w the line lies from the middle of the view, in the plane's units.
 * @type {(weights: Weights, view: View) => number}
 */
const offset = ([w1, w2, b], [low, high]) => -(((w1 + w2) * (low + high)) / 2 + b) / Math.hypot(w1, w2);

/** @type {(weights: Weights, view: View) => number[]} */
export function arrowTip(weights, view) {
  const [[w1, w2], [low, high]] = [weights, view];
  const reach = offset(weights, view) + (ARROW / SIDE) * (high - low);
  return [w1, w2].map((w) => (low + high) / 2 + (reach * w) / Math.hypot(w1, w2));
}

/**
 * Only numbers and the names of the axes reach the markup.
 * @param {Element} svg
 * @param {Scene} scene
 * @returns {(point: number[]) => number[]} where a point of the plane is in the picture
 */
export function drawPlane(svg, scene) {
  const { points, view, weights, wrong = [], before, arrow, current, picked, segments = [] } = scene;
  const [[low, high], [across, up]] = [view, scene.axes ?? ["x₁", "x₂"]];
  const scale = SIDE / (high - low);
  /** @type {(point: number[]) => number[]} */
  const at = ([x1, x2]) =>
    [LEFT + (x1 - low) * scale, TOP + (high - x2) * scale].map((n) => Math.round(n * 10) / 10);
  const r = points.length > 40 ? 3.8 : points.length > 12 ? 5.3 : 7.3;
  const power = 10 ** Math.max(0, Math.floor(Math.log10((high - low) / 6.5)));
  const spacing = (high - low) / power > 13 ? 5 * power : power;
  const ticks = [];
  for (let tick = Math.ceil(low / spacing) * spacing; tick <= high; tick += spacing) {
    const [x, y] = at([tick, tick]);
    ticks.push(
      path(tick ? "grid" : "grid zero", `M${x} ${TOP}v${SIDE}M${LEFT} ${y}h${SIDE}`),
      text("tick", [x, TOP + SIDE + 13], show(tick)),
      text("tick end", [LEFT - 7, y], show(tick)),
    );
  }
  frames += 1;
  svg.setAttribute("viewBox", `0 0 ${SIZE} ${SIZE}`);
  svg.innerHTML = [
    ...ticks,
    text("end", [LEFT + SIDE, FOOT], `${across} →`),
    text("start", [LEFT, TOP / 2], `↑ ${up}`),
    `<clipPath id="frame-${frames}"><rect ${FRAME}/></clipPath>`,
    weights ? boundary(weights, scene, scale) : "",
    before ? along(before, view, [path("line before", UPRIGHT)]) : "",
    ...segments.map((ends) => path(`line class-${ends[0][2]}`, `M${ends.map(at).join("L")}`)),
    ...[circle, triangle].map((shape, label) =>
      path(
        `point class-${label}`,
        points.map((point) => (point[2] === label ? shape(at(point), r) : "")).join(""),
      ),
    ),
    path("ring", wrong.map((point) => circle(at(point), 1.9 * r)).join("")),
    current ? path("current", square(at(current), 2.5 * r)) : "",
    picked ? path("picked", square(at(picked), 3.1 * r)) : "",
    weights && arrow ? weightArrow(weights, scene) : "",
    points.length ? KEY : "",
  ].join("");
  fitInk(svg);
  return at;
}

/** @type {(line: Weights) => number} */
const degrees = ([w1, w2]) => (Math.atan2(-w2, w1) * 180) / Math.PI;
/** @type {(line: Weights, view: View) => number[]} */
const atCorners = ([w1, w2, b], view) => view.flatMap((x1) => view.map((x2) => w1 * x1 + w2 * x2 + b));
/** @type {(line: Weights, view: View) => boolean} */
const inView = (line, view) =>
  Math.min(...atCorners(line, view)) < 0 && Math.max(...atCorners(line, view)) > 0;

/**
 * Turn marks that are drawn for an upright line, with w pointing right, onto the real line.
 * @type {(line: Weights, view: View, marks: string[]) => string}
 */
export function along(line, view, marks) {
  if (!inView(line, view)) return "";
  const shift = (offset(line, view) * SIDE) / (view[1] - view[0]);
  const turn = `translate(${LEFT + SIDE / 2} ${TOP + SIDE / 2}) rotate(${degrees(line)}) translate(${shift})`;
  return clipped(`<g transform="${turn}">${marks.join("")}</g>`);
}

/** Cut marks off at the frame of the plane that was drawn last. @type {(marks: string) => string} */
export const clipped = (marks) => `<g clip-path="url(#frame-${frames})">${marks}</g>`;
/** For `along`: a strip beside the line. @type {(name: string, from: number, to?: number) => string} */
export const band = (name, from, to = FAR) => path(name, `M${from} ${-FAR}H${to}V${FAR}H${from}z`);
/** For `along`: a name that stays upright. @type {(line: Weights, at: number[], words: string) => string} */
export const nameBy = (line, at, words) =>
  `<text class="name" dy="0.36em" transform="translate(${at}) rotate(${-degrees(line)})">${words}</text>`;

/** The line and its two sides. @type {(weights: Weights, scene: Scene, scale: number) => string} */
function boundary(weights, { view, fires, strip }, scale) {
  if (!inView(weights, view)) {
    const z = atCorners(weights, view).find(Boolean) ?? 0;
    const label = Number(z > 0 || (z === 0 && Boolean(fires)));
    const why = weights[0] || weights[1] ? "line out of view" : "w = 0, no line";
    return `<rect class="region class-${label}" ${FRAME}/>
      ${text("", [LEFT + SIDE / 2, TOP + 20], `${why}: all class ${label}`)}`;
  }
  return along(weights, view, [
    band("region class-0", -FAR, 0),
    band("region class-1", 0, FAR),
    strip ? band("strip", -strip * scale, strip * scale) : "",
    path("line boundary", UPRIGHT),
  ]);
}

/** @type {(weights: Weights, scene: Scene) => string} */
function weightArrow(weights, { view, arrow }) {
  return along(weights, view, [
    arrow === "handle" ? path("handle", circle([ARROW, 0], 15)) : "",
    path("line arrow", `M0 0h${ARROW}`),
    path("line head", arrowhead([ARROW, 0], 8.5)),
    nameBy(weights, [ARROW + 26, 0], "w"),
  ]);
}
