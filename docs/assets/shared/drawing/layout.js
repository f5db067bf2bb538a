// Where a chart's panels and key go. Lengths are in points, from the top left of the chart.

/**
 * A chart, as `Chart.as_json()` in perceptron_core/plots/marks.py writes it.
 * @typedef {{width: number, height: number, columns: number, panels: Panel[], key: string[][]}} Chart
 * @typedef {{x: Axis, y: Axis, marks: Mark[], title: string, frame: string, equal: boolean}} Panel
 * @typedef {{limits: number[], ticks: [number, string][], label: string, log: boolean}} Axis
 * @typedef {{points: number[][], colour: string, name: string} & (
 *   | {kind: "dots", radius: number, shape: string, inside: string}
 *   | {kind: "line", width: number, dash: number[]}
 *   | {kind: "region", opacity: number}
 *   | {kind: "boxes", size: number[][], opacity: number[], hollow: boolean}
 *   | {kind: "arrow", width: number}
 *   | {kind: "label", text: string, anchor: "start" | "middle" | "end", shift: number[],
 *      size: number, bold: boolean, backed: boolean})} Mark
 * @typedef {{left: number, top: number, width: number, height: number}} Box
 */

export const LINE = 12;
const LETTER = 6; // Enough for the widest common fonts, so the layout holds in a downloaded copy.
const EDGE = 4;
export const TICK = 7;
export const SAMPLE = 20;

/** @param {string} text */
const heightOf = (text) => (text ? text.split("\n").length * LINE : 0);
/** @param {string} text */
const widthOf = (text) => LETTER * Math.max(...text.split("\n").map((line) => line.length));
/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * How far the ticks and their text reach below a panel, and to its left.
 * @param {Panel} panel
 */
export function tickRoom({ x, y }) {
  const widths = y.ticks.map(([, text]) => TICK + widthOf(text));
  return { below: x.ticks.length ? TICK + LINE : 0, left: Math.max(0, ...widths) };
}

/**
 * The frame of each panel. All have the same size, unless their equal scales need another shape.
 * @param {Chart} chart
 * @returns {Box[]}
 */
export function frames(chart) {
  const { panels, columns } = chart;
  const rows = Array.from({ length: Math.ceil(panels.length / columns) }, (_, row) =>
    panels.slice(row * columns, (row + 1) * columns),
  );
  const above = rows.map((row) => EDGE + Math.max(...row.map((p) => heightOf(p.title))));
  const below = rows.map((row) => 2 + Math.max(...row.map((p) => tickRoom(p).below + heightOf(p.x.label))));
  const left = EDGE + Math.max(...panels.map((p) => tickRoom(p).left + heightOf(p.y.label)));
  const cell = chart.width / columns;
  const tall = (chart.height - keyHeight(chart) - sum(above) - sum(below)) / rows.length;

  return panels.map((panel, index) => {
    const row = Math.floor(index / columns);
    const top = sum(above.slice(0, row + 1)) + sum(below.slice(0, row)) + row * tall;
    const wide = cell - left - Math.max(EDGE, overhang(panel.x, cell - left));
    const [across, up] = [panel.x, panel.y].map(({ limits }) => Math.abs(limits[1] - limits[0]));
    const width = panel.equal ? Math.min(wide, (tall * across) / up) : wide;
    const height = panel.equal ? (width * up) / across : tall;
    return {
      left: (index % columns) * cell + left + (wide - width) / 2,
      top: top + (tall - height) / 2,
      width,
      height,
    };
  });
}

/**
 * The name of each entry in the key, and the point where its sample starts.
 * @param {Chart} chart
 */
export function keyPlaces(chart) {
  const widths = chart.key.map((names) => SAMPLE + 14 + Math.max(0, ...names.map(widthOf)));
  const [left, top] = [(chart.width - sum(widths)) / 2 + 7, chart.height - keyHeight(chart) + 4];
  return chart.key.flatMap((names, column) =>
    names.map((name, row) => ({
      name,
      x: left + sum(widths.slice(0, column)),
      y: top + sum(names.slice(0, row).map(entryHeight)) + entryHeight(name) / 2,
    })),
  );
}

/** @param {string} name */
const entryHeight = (name) => heightOf(name) + 3;

/** @param {Chart} chart */
function keyHeight({ key }) {
  return key.flat().length ? 6 + Math.max(...key.map((names) => sum(names.map(entryHeight)))) : 0;
}

/**
 * How far the last tick's text reaches past the end of an axis of this length.
 * @param {Axis} axis
 * @param {number} length
 */
function overhang({ limits, ticks, log }, length) {
  const [value, text] = ticks.at(-1) ?? [limits[0], ""];
  const [start, end, at] = [...limits, value].map((v) => (log ? Math.log(v) : v));
  return widthOf(text) / 2 + 2 - (length * (end - at)) / (end - start);
}
