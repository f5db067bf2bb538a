// Paints a chart from perceptron_core.plots, as its painter.py does. Python has placed everything.
// Styles are inline, so that a downloaded copy needs nothing from the page.
import { svgElement } from "../dom.js";
import { arrowhead, circle, diamond, EMS_PER_POINT, TEXT_SIZE, triangle } from "./shapes.js";

/**
 * A chart, as `Chart.as_json()` writes it. A box is a panel's left, top, width and height.
 * @typedef {{width: number, height: number, panels: Panel[], boxes: number[][], overlay: Mark[]}} Chart
 * @typedef {{x: Axis, y: Axis, marks: Mark[], frame: string}} Panel
 * @typedef {{limits: number[], ticks: [number, string][], log: boolean, named: boolean}} Axis
 * @typedef {"start" | "middle" | "end"} Anchor
 * @typedef {{points: number[][], colour: string} & (
 *   | {kind: "dots", radius: number, shape: keyof typeof SHAPES, inside: string}
 *   | {kind: "line", width: number, dash: number[], opacity: number}
 *   | {kind: "region", opacity: number}
 *   | {kind: "boxes", size: number[][], opacity: number[], hollow: boolean}
 *   | {kind: "arrow", width: number}
 *   | {kind: "label", text: string, anchor: Anchor, shift: number[], bold: boolean})} Mark
 * @typedef {(point: number[]) => number[]} Place from a panel's units to the chart's points
 * @typedef {Record<string, string | number>} Style
 */

const SHAPES = { circle, triangle, diamond };
const [INK, PAPER, MUTED] = ["#000000", "#ffffff", "#767676"];
const [X_TICK_DROP, Y_TICK_GAP] = [10, 5];
const [GRID_WIDTH, GRID_OPACITY, ZERO_OPACITY] = [0.7, 0.1, 0.28];
const [HALF_CAPITAL, LINE_SPACING] = [0.36, 1.2];

/** @param {string} colour */
const themed = (colour) => (colour === "none" ? colour : `var(--plot-${colour.slice(1)}, ${colour})`);
/** A length that keeps its size on the screen while the chart shrinks. @param {number} points */
const ink = (points) => `calc(${points}px * var(--ink, 1))`;
/** @type {(colour: string, width: number) => Style} */
const stroke = (colour, width) => ({ fill: "none", stroke: themed(colour), "stroke-width": ink(width) });

/**
 * @param {Chart} chart
 * @param {string} label what the picture shows, for a reader who cannot see it
 * @returns {SVGElement}
 */
export function paint({ width, height, panels, boxes, overlay }, label) {
  const attributes = { class: "plot", role: "img", "aria-label": label, "data-painted": "" };
  return svgElement(
    "svg",
    { ...attributes, style: `max-width: ${width * EMS_PER_POINT}em`, viewBox: `0 0 ${width} ${height}` },
    ...panels.flatMap((panel, index) => drawPanel(panel, boxes[index])),
    ...overlay.map((mark) => drawMark(mark, (point) => point)),
  );
}

/** @type {(panel: Panel, box: number[]) => SVGElement[]} */
function drawPanel({ x, y, marks, frame }, [left, top, width, height]) {
  const bottom = top + height;
  /** @type {Place} */
  const place = ([across, up]) => [left + share(x, across) * width, bottom - share(y, up) * height];
  /** @type {(d: string, opacity: number) => SVGElement} */
  const rule = (d, opacity) => path(d, { ...stroke(INK, GRID_WIDTH), "stroke-opacity": opacity });
  /** @type {(axis: Axis, value: number, d: string) => SVGElement[]} */
  const grid = (axis, value, d) => (axis.named ? [] : [rule(d, value ? GRID_OPACITY : ZERO_OPACITY)]);
  /** @type {(axis: Axis, anchor: Anchor) => Style} */
  const tick = (axis, anchor) => ({ fill: themed(axis.named ? INK : MUTED), "text-anchor": anchor });
  return [
    ...x.ticks.flatMap(([value, words]) => {
      const at = left + share(x, value) * width;
      const lines = text(words, [at, bottom + X_TICK_DROP], tick(x, "middle"));
      return [...grid(x, value, `M${at},${top}V${bottom}`), ...lines];
    }),
    ...y.ticks.flatMap(([value, words]) => {
      const at = bottom - share(y, value) * height;
      const lines = text(words, [left - Y_TICK_GAP, at], tick(y, "end"));
      return [...grid(y, value, `M${left},${at}h${width}`), ...lines];
    }),
    ...(frame === "box" ? [rule(`M${left},${top}h${width}V${bottom}H${left}z`, ZERO_OPACITY)] : []),
    ...marks.map((mark) => drawMark(mark, place)),
  ];
}

/** How far along an axis a value is, from 0 to 1. @type {(axis: Axis, value: number) => number} */
function share({ limits, log }, value) {
  const [start, end, at] = [...limits, value].map((number) => (log ? Math.log(number) : number));
  return (at - start) / (end - start);
}

/** @type {(mark: Mark, place: Place) => SVGElement} */
function drawMark(mark, place) {
  const group = svgElement("g", {});
  for (const shape of shapesOf(mark, place)) group.append(shape);
  return group;
}

/** @type {(mark: Mark, place: Place) => SVGElement[]} */
function shapesOf(mark, place) {
  const [points, colour] = [mark.points.map(place), themed(mark.colour)];
  switch (mark.kind) {
    case "dots": {
      const edge = { stroke: mark.inside ? colour : themed(PAPER), "stroke-width": mark.inside ? 0.9 : 0.6 };
      const style = { fill: themed(mark.inside || mark.colour), ...edge };
      const d = SHAPES[mark.shape]([0, 0], mark.radius);
      return points.length ? stamped(growing(d, style), points) : [];
    }
    case "line": {
      const known = mark.points.map(([x]) => x !== null);
      const d = points.map((at, i) => (known[i] ? `${known[i - 1] ? "L" : "M"}${at}` : "")).join("");
      const dash = mark.dash.map(ink).join(" ") || "none";
      return [
        path(d, {
          ...stroke(mark.colour, mark.width),
          "stroke-dasharray": dash,
          "stroke-opacity": mark.opacity,
        }),
      ];
    }
    case "arrow": {
      const [[x1, y1], [x2, y2]] = points;
      const transform = `translate(${x2},${y2}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
      const style = { fill: colour, stroke: colour, "stroke-width": mark.width };
      const head = svgElement("g", { transform }, growing(arrowhead([0, 0], 2.5 + 1.8 * mark.width), style));
      return [path(`M${points.join("L")}`, stroke(mark.colour, mark.width)), head];
    }
    case "region":
      return [path(`M${points.join("L")}z`, { fill: colour, opacity: mark.opacity })];
    case "boxes":
      return mark.points.map((middle, i) => {
        const [[x1, y1], [x2, y2]] = [-0.5, 0.5].map((side) =>
          place(middle.map((value, axis) => value + side * mark.size[i][axis])),
        );
        const style = mark.hollow ? stroke(mark.colour, 0.9) : { fill: colour, opacity: mark.opacity[i] };
        return path(`M${x1},${y1}H${x2}V${y2}H${x1}z`, style);
      });
    case "label": {
      const at = [points[0][0] + mark.shift[0], points[0][1] - mark.shift[1]];
      const style = { fill: colour, "text-anchor": mark.anchor, "font-weight": mark.bold ? 700 : 400 };
      return text(mark.text, at, style);
    }
  }
}

/** @type {(style: Style) => string} */
const css = (style) =>
  Object.entries(style)
    .map((entry) => entry.join(": "))
    .join("; ");

/** @type {(d: string, style: Style) => SVGElement} */
const path = (d, style) => svgElement("path", { d, style: css(style) });

/** A shape at the origin, which grows with `--ink`. @type {(d: string, style: Style) => SVGElement} */
const growing = (d, style) => path(d, { transform: "scale(var(--ink, 1))", ...style });

let stamps = 0;

/**
 * One shape at every point, as an SVG marker. An element for each of many thousands would freeze the page.
 * @type {(shape: SVGElement, points: number[][]) => SVGElement[]}
 */
function stamped(shape, points) {
  const id = `plot-stamp-${++stamps}`;
  return [
    svgElement("marker", { id, markerUnits: "userSpaceOnUse", overflow: "visible" }, shape),
    // Only the middle points get the marker, so the line has an extra point at each end.
    svgElement("polyline", {
      points: [points[0], ...points, points[0]].join(" "),
      fill: "none",
      "marker-mid": `url(#${id})`,
    }),
  ];
}

/** An element for each line, centred on the height `y`. @type {(words: string, at: number[], style: Style) => SVGElement[]} */
function text(words, [x, y], style) {
  return words.split("\n").map((line, row, lines) => {
    const dy = `${HALF_CAPITAL + (row - (lines.length - 1) / 2) * LINE_SPACING}em`;
    return svgElement("text", { x, y, dy, style: css({ "font-size": ink(TEXT_SIZE), ...style }) }, line);
  });
}
