// The two pictures of the weight-space control.
import {
  along,
  band,
  clipped,
  drawPlane,
  FOOT,
  nameBy,
  path,
  text,
  UPRIGHT,
} from "../../shared/drawing/plane.js";
import { circle } from "../../shared/drawing/shapes.js";
import { isWrong, signed } from "./run.js";

/**
 * @typedef {object} Scene
 * @property {import("../../shared/drawing/plane.js").Point[]} points
 * @property {import("./run.js").Stop[]} stops the whole run
 * @property {number} update how many of its updates have been made
 * @property {number[]} [cone] the angles between which the solutions lie
 * @property {number} [example] the one to point out in both pictures
 */

export const LETTERS = "ABCDEFGH";
const [FRINGE, LETTER_PLACE] = [8, [15, 148]]; // Beside an edge: the width of its tint, and its letter.
const [HEAD, DOT] = [11, 6]; // The sizes of an arrow's head and of the point w.

/** @type {(svg: Element, view: number[], scene: Scene) => void} */
export function drawData(svg, view, { points, stops, update, example }) {
  const { weights } = stops[update];
  const at = drawPlane(svg, {
    points,
    view,
    weights: [...weights, 0],
    before: update ? [...stops[update - 1].weights, 0] : undefined,
    wrong: points.filter((point) => isWrong(weights, point)),
    current: example === undefined ? undefined : points[example],
    arrow: "plain",
  });
  const letters = points.map(([x1, x2, label], index) => {
    const [x, y] = at([x1, x2]);
    return text(`name class-${label}`, [x, y + (x2 < 0 || x2 > 0.75 * view[1] ? 34 : -34)], LETTERS[index]);
  });
  svg.insertAdjacentHTML("beforeend", letters.join(""));
}

/** @type {(svg: Element, view: number[], scene: Scene) => void} */
export function drawWeights(svg, view, { points, stops, update, cone, example }) {
  const at = drawPlane(svg, { points: [], view, axes: ["w₁", "w₂"] });
  // The weights that get an example right are on one side of a line, as the inputs that fire a neuron are.
  const halves = points.map((point, index) => {
    const [edge, chosen] = [[...signed(point), 0], index === example];
    const tint = chosen ? band("region half-plane", 0) : band("region", 0, FRINGE);
    const marks = [tint, path(chosen ? "line" : "edge", UPRIGHT), nameBy(edge, LETTER_PLACE, LETTERS[index])];
    return `<g class="class-${point[2]}">${along(edge, view, marks)}</g>`;
  });
  const angles = cone ? [cone[0], (cone[0] + cone[1]) / 2, cone[1]] : [];
  const farOut = angles.map((angle) => [Math.cos(angle), Math.sin(angle)].map((x) => 3 * view[1] * x));
  const places = stops.map(({ weights }) => at(weights));
  const arrows = places.slice(1, update + 1).map((tip, index) => {
    const newest = index === update - 1;
    return path(newest ? "line newest" : "step", arrow(places[index], tip, newest ? DOT : 0));
  });
  const [x, y] = places[update];
  const key = `<tspan class="cone-key">■</tspan> ${cone ? "solutions" : "no solutions"}`;
  const marks = [
    cone ? clipped(path("cone", `M${[[0, 0], ...farOut].map(at).join("L")}z`)) : "",
    ...halves,
    path("step to-come", `M${places.slice(update).join("L")}`),
    path("handle", circle([x, y], 15)),
    ...arrows,
    path("weights", circle([x, y], DOT)),
    text("name", [x + 20, y - 18], "w"),
    text("start", [at([view[0], 0])[0], FOOT], key),
  ];
  svg.insertAdjacentHTML("beforeend", marks.join(""));
}

/** An arrow that stops `gap` short of its tip. @type {(tail: number[], tip: number[], gap: number) => string} */
function arrow(tail, tip, gap) {
  const angle = Math.atan2(tip[1] - tail[1], tip[0] - tail[0]);
  /** @type {(from: number[], length: number, turn: number) => number[]} */
  const behind = ([x, y], length, turn) => [
    x - length * Math.cos(angle + turn),
    y - length * Math.sin(angle + turn),
  ];
  const end = behind(tip, gap, 0);
  return `M${tail}L${end}M${behind(end, HEAD, 0.45)}L${end}L${behind(end, HEAD, -0.45)}`;
}
