// Paints a chart from perceptron_core.plots with Observable Plot. Python has placed every mark.
import { svgElement } from "../dom.js";
import { frames, keyPlaces, LINE, SAMPLE, TICK, tickRoom } from "./layout.js";

/** @import { Axis, Box, Chart, Mark, Panel } from "./layout.js" */
/** @typedef {typeof import("@observablehq/plot")} Library */

const PIXELS_PER_POINT = 1.55; // As for the figures that the build paints.
/** @param {string} colour */
const themed = (colour) => `var(--plot-${colour.slice(1)}, ${colour})`;
const [INK, PAPER, MUTED] = ["#000000", "#ffffff", "#767676"].map(themed);
const TEXT = { fill: INK, lineHeight: LINE / 10 };

/** @type {Promise<Library> | undefined} */
let loading;

/**
 * Start loading the library, so that the first picture need not wait. Never fails.
 * @returns {Promise<unknown>}
 */
export function preload() {
  return library().catch(() => {});
}

/**
 * @param {Chart} chart
 * @param {string} label what the picture shows, for a reader who cannot see it
 * @returns {Promise<SVGElement>}
 */
export async function paint(chart, label) {
  const Plot = await library();
  const svg = svgElement("svg", {
    class: "plot",
    role: "img",
    "aria-label": label,
    "data-painted": "",
    viewBox: `0 0 ${chart.width} ${chart.height}`,
    width: Math.round(chart.width * PIXELS_PER_POINT),
    height: Math.round(chart.height * PIXELS_PER_POINT),
    "font-size": 10,
    "text-anchor": "middle",
  });
  const boxes = frames(chart);
  svg.append(...chart.panels.map((panel, index) => layer(Plot, chart, panel, boxes[index])));
  svg.append(layer(Plot, chart, key(chart), { left: 0, top: 0, width: chart.width, height: chart.height }));
  return svg;
}

function library() {
  loading ??= (async () => {
    const urls = JSON.parse(document.getElementById("bundles")?.textContent ?? "{}");
    if (!("d3" in window)) await script(urls["d3.min.js"]);
    await script(urls["plot.umd.min.js"]);
    return /** @type {Library} */ (Reflect.get(window, "Plot"));
  })().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @param {string} src */
function script(src) {
  return new Promise((onload, reject) => {
    const onerror = () =>
      reject(new Error("The drawing library did not load. Check your connection and try again."));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

/**
 * One panel as a group, with a group inside it for each mark.
 * @param {Library} Plot
 * @param {Chart} chart
 * @param {Panel} panel
 * @param {Box} box
 */
function layer(Plot, { width, height }, panel, box) {
  /** @type {(axis: Axis) => import("@observablehq/plot").ScaleOptions} */
  const scale = (axis) => ({ type: axis.log ? "log" : "linear", domain: axis.limits, axis: null });
  const plot = Plot.plot({
    width,
    height,
    marginLeft: box.left,
    marginTop: box.top,
    marginRight: width - box.left - box.width,
    marginBottom: height - box.top - box.height,
    x: scale(panel.x),
    y: scale(panel.y),
    marks: [...frame(Plot, panel), ...panel.marks.map((mark) => drawn(Plot, mark))],
  });
  const group = svgElement("g", {}, ...plot.querySelectorAll(":scope > g, :scope > line, :scope > rect"));
  // The picture has one label. Plot's names for its parts would only be noise to a screen reader.
  for (const part of group.querySelectorAll("[aria-label]")) {
    part.setAttribute("data-part", part.getAttribute("aria-label") ?? "");
    part.removeAttribute("aria-label");
  }
  return group;
}

/**
 * @param {Library} Plot
 * @param {Panel} panel
 */
function frame(Plot, panel) {
  const edge = { stroke: MUTED, strokeWidth: 0.8 };
  const room = tickRoom(panel);
  /** @param {Axis} axis */
  const ticks = (axis) => ({
    ...TEXT,
    ...edge,
    ticks: axis.ticks.map(([value]) => value),
    text: axis.ticks.map(([, text]) => text),
    tickSize: TICK / 2,
    tickPadding: TICK / 2,
    label: null,
  });
  /** @type {(text: string, options: import("@observablehq/plot").TextOptions) => any} */
  const heading = (text, options) => (text ? Plot.text([text], { ...TEXT, ...options }) : null);
  const middle = { textAnchor: /** @type {const} */ ("middle") };
  return [
    panel.frame === "box" ? Plot.frame(edge) : null,
    panel.frame === "axes" ? Plot.frame({ ...edge, anchor: "left" }) : null,
    panel.frame === "axes" ? Plot.frame({ ...edge, anchor: "bottom" }) : null,
    panel.x.ticks.length ? Plot.axisX(ticks(panel.x)) : null,
    panel.y.ticks.length ? Plot.axisY(ticks(panel.y)) : null,
    heading(panel.title, { frameAnchor: "top", lineAnchor: "bottom", dy: -5 }),
    heading(panel.x.label, { frameAnchor: "bottom", lineAnchor: "top", dy: room.below + 2 }),
    heading(panel.y.label, {
      ...middle,
      frameAnchor: "left",
      lineAnchor: "bottom",
      rotate: -90,
      dx: -room.left - 4,
    }),
  ];
}

/**
 * @param {Library} Plot
 * @param {Mark} mark
 */
function drawn(Plot, mark) {
  const [{ points }, colour] = [mark, themed(mark.colour)];
  const options = { className: "mark" };
  switch (mark.kind) {
    case "dots": {
      const inside = mark.inside === "none" ? "none" : themed(mark.inside || mark.colour);
      return Plot.dot(points, {
        ...options,
        r: mark.radius,
        symbol: mark.shape === "triangle" ? "triangle" : mark.shape === "diamond" ? "square" : "circle",
        rotate: mark.shape === "diamond" ? 45 : 0,
        fill: inside,
        stroke: mark.inside ? colour : PAPER,
        strokeWidth: mark.inside ? 1 : 0.5,
      });
    }
    case "line": {
      const dash = { strokeDasharray: mark.dash.join(" ") || "none", strokeLinecap: "butt" };
      return Plot.line(points, { ...options, ...dash, stroke: colour, strokeWidth: mark.width });
    }
    case "region":
      return Plot.line(points, { ...options, fill: colour, fillOpacity: mark.opacity, stroke: "none" });
    case "boxes": {
      /** @type {(axis: number, side: number) => number[]} */
      const edges = (axis, side) => points.map((centre, i) => centre[axis] + (side * mark.size[i][axis]) / 2);
      const look = mark.hollow
        ? { stroke: colour, strokeWidth: 1 }
        : { fill: colour, fillOpacity: { value: mark.opacity, scale: null } };
      return Plot.rect(points, {
        ...options,
        ...look,
        x1: edges(0, -1),
        x2: edges(0, 1),
        y1: edges(1, -1),
        y2: edges(1, 1),
      });
    }
    case "arrow": {
      const [[x1, y1], [x2, y2]] = points;
      const look = { stroke: colour, strokeWidth: mark.width, headLength: 7.5 / mark.width };
      return Plot.arrow([0], { ...options, ...look, x1, y1, x2, y2 });
    }
    case "label":
      return Plot.text(points, {
        ...options,
        ...TEXT,
        ...(mark.backed && { stroke: PAPER, strokeWidth: 7 }),
        text: [mark.text],
        fill: colour,
        fontSize: mark.size,
        fontWeight: mark.bold ? "bold" : "normal",
        textAnchor: mark.anchor,
        dx: mark.shift[0],
        dy: -mark.shift[1],
      });
  }
}

/**
 * The key, as a panel that covers the chart: a sample of each named mark, then its name.
 * @param {Chart} chart
 * @returns {Panel}
 */
function key(chart) {
  const named = new Map(chart.panels.flatMap((panel) => panel.marks).map((mark) => [mark.name, mark]));
  const marks = keyPlaces(chart).flatMap(({ name, x, y }) => {
    const mark = /** @type {Mark} */ (named.get(name));
    const along = mark.kind === "line" ? [0, SAMPLE] : [SAMPLE / 2];
    const swatch = mark.kind === "boxes" && { size: [[SAMPLE, 7]], opacity: [1] };
    const text = { text: name, anchor: "start", shift: [5, 0], size: 10, colour: "#000000" };
    return /** @type {Mark[]} */ ([
      { ...mark, ...swatch, points: along.map((step) => [x + step, y]) },
      { kind: "label", points: [[x + SAMPLE, y]], ...text },
    ]);
  });
  /** @type {(limits: number[]) => Axis} */
  const axis = (limits) => ({ limits, ticks: [], label: "", log: false });
  return {
    x: axis([0, chart.width]),
    y: axis([chart.height, 0]),
    marks,
    title: "",
    frame: "none",
    equal: false,
  };
}
