// The first and last rows of the table, with buttons that answer a question about them.
import { action, make } from "../shared/dom.js";
import { tableOf } from "./report.js";

/**
 * @param {{rows: [number, string[]][], names?: string[], option?: string, lines?: number[]}} reply
 * @param {import("./script.js").Options} options
 * @param {(options: import("./script.js").Options) => void} answer
 * @returns {HTMLElement[]}
 */
export function rowsOf({ rows, names, option = "", lines = [] }, options, answer) {
  if (!rows.length) return [];
  /** @type {(text: string, value: number | number[]) => HTMLElement} */
  const offer = (text, value) => action(text, () => answer({ ...options, [option]: value }));
  const width = Math.max(...rows.map(([, cells]) => cells.length));
  const headers = ["Line", ...(names ?? Array.from({ length: width }, (_, i) => `column ${i + 1}`))];
  const numbered = rows.map(([line, cells]) => [`${line}`, ...cells]);
  const table = tableOf([headers, ...numbered], "Rows of the table");
  const role = { header_line: "Column names", last_line: "Last example" }[option];
  table.querySelectorAll("tbody tr").forEach((row, index) => {
    const [line] = rows[index];
    row.classList.toggle("doubt", lines.includes(line));
    row.classList.toggle("after-gap", line > rows[index - 1]?.[0] + 1);
    if (role)
      row.children[0].append(Object.assign(offer(role, line), { ariaLabel: `${role}: line ${line}` }));
  });
  const bar = make("div", "controls");
  if (option === "header_line") bar.append(offer("There are no column names", 0));
  if (option === "skip_lines") bar.append(offer("Skip these lines", lines), offer("They are examples", []));
  return [table, bar];
}
