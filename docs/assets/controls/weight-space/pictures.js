// The two pictures of the weight-space control.
import { circle, drawPlane, FOOT, path, text } from "../../shared/drawing/plane.js";
import { halfPlane, isWrong } from "./run.js";

/**
 * @typedef {object} Scene
 * @property {import("../../shared/drawing/plane.js").Point[]} points
 * @property {import("./run.js").Stop[]} stops the whole run
 * @property {number} update how many of its updates have been made
 * @property {number[]} [cone] the angles between which the solutions lie
 * @property {number} [example] the one to point out in both pictures
 */

export const LETTERS = "ABCDEFGH";
const FRINGE = 0.05; // The width of the tint along an edge, as a share of the view's reach.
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
  const letters = points.map((point, index) => {
    const [x, y] = at(point);
    return text(
      `name class-${point[2]}`,
      [x, y + (point[1] < 0 || point[1] > 0.75 * view[1] ? 34 : -34)],
      LETTERS[index],
    );
  });
  svg.insertAdjacentHTML("beforeend", letters.join(""));
}

/** @type {(svg: Element, view: number[], scene: Scene) => void} */
export function drawWeights(svg, view, { points, stops, update, cone, example }) {
  const at = drawPlane(svg, { points: [], view, axes: ["w₁", "w₂"] });
  const reach = view[1];
  /** @type {(places: number[][]) => string} */
  const through = (places) => `M${places.map(at).join("L")}`;
  /** Where the ray from the origin at this angle leaves the view. @type {(angle: number, share?: number) => number[]} */
  const rim = (angle, share = 1) => {
    const direction = [Math.cos(angle), Math.sin(angle)];
    return direction.map((x) => (x * share * reach) / Math.max(...direction.map(Math.abs)));
  };
  /** The part of the view between two angles. @type {(angles: number[]) => string} */
  const wedge = ([from, to]) => {
    const corners = [];
    const first = (Math.ceil(from / (Math.PI / 2) - 0.5) + 0.5) * (Math.PI / 2);
    for (let angle = first; angle < to; angle += Math.PI / 2) corners.push(rim(angle));
    return `${through([[0, 0], rim(from), ...corners, rim(to)])}z`;
  };

  const [under, over] = [[""], [""]];
  for (const [index, point] of points.entries()) {
    const half = halfPlane(point);
    if (!half) continue;
    const inward = [-Math.sin(half[0]), Math.cos(half[0])].map((x) => x * reach * FRINGE);
    /** @type {(place: number[], fringes: number) => number[]} */
    const inside = (place, fringes) =>
      place.map((x, axis) => Math.max(-reach, Math.min(reach, x + fringes * inward[axis])));
    const ends = half.map((angle) => rim(angle));
    const fringe = `${through([...ends, ...ends.toReversed().map((end) => inside(end, 1))])}z`;
    const [kind, chosen] = [`class-${point[2]}`, index === example];
    under.push(
      path(`region ${kind}${chosen ? " half-plane" : ""}`, chosen ? wedge(half) : fringe),
      path(`${chosen ? "line" : "edge"} ${kind}`, through(ends)),
    );
    over.push(text(`name ${kind}`, at(inside(rim(half[0], 0.86), 1.7)), LETTERS[index]));
  }
  if (cone) under.push(path("cone", wedge(cone)));

  const places = stops.map(({ weights }) => at(weights));
  const arrows = places.slice(1, update + 1).map((tip, index) => {
    const newest = index === update - 1;
    return path(newest ? "line newest" : "step", arrow(places[index], tip, newest ? DOT : 0));
  });
  const [x, y] = places[update];
  const key = `<tspan class="cone-key">■</tspan> ${cone ? "solutions" : "no solutions"}`;
  svg.insertAdjacentHTML(
    "beforeend",
    [
      ...under,
      path("step to-come", `M${places.slice(update).join("L")}`),
      path("handle", circle([x, y], 15)),
      ...arrows,
      path("weights", circle([x, y], DOT)),
      ...over,
      text("name", [x + 20, y - 18], "w"),
      text("start", [at([-reach, 0])[0], FOOT], key),
    ].join(""),
  );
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
