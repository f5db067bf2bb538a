// What the analysis printed, tabulated and drew. All of it is set as text, never as HTML.
import { element, make, scrollingTable } from "../shared/dom.js";
import { paint } from "../shared/drawing/paint.js";

/** @typedef {{title: string, text: string, table: string[][] | null, charts: any[]}} Section */
/** @typedef {{code: string, sections: Section[], error: string}} Report */

/** @param {string} line */
export function paragraphOf(line) {
  return make("p", line.startsWith("Warning:") ? "printed notice" : "printed", line);
}

/**
 * @param {string[][]} cells the headers, then the rows
 * @param {string} label
 */
export function tableOf(cells, label) {
  return Object.assign(scrollingTable(cells), { role: "group", ariaLabel: label });
}

/** @param {Section} section */
export function sectionOf({ title, text, table, charts }) {
  const section = element("section");
  if (title) section.append(element("h3", title));
  section.append(...text.split("\n").filter(Boolean).map(paragraphOf));
  if (table) section.append(tableOf(table, title || "Table"));
  section.append(...charts.map((chart) => paint(chart, title || "A figure drawn by your code")));
  return section;
}
