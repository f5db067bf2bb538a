// What the marks add up to: totals, the commonest mistakes, and the CSV.
import { lateness, notesOn, pathsOf } from "./handins.js";

/** @typedef {import("./handins.js").HandIn} HandIn */
/** @typedef {import("./judging.js").Task} Task */

const COLUMNS = ["Row", "Student", "ID", "Late", "File", "Right", "Out of", "Note"];
/** @type {Record<string, number | string>} */
const MARKS = { right: 1, wrong: 0, stopped: 0, blank: "", running: "not marked", unsure: "not marked" };

/** @type {(tasks: Task[]) => Task[]} */
export const scored = (tasks) => tasks.filter((task) => !task.written);

/** @type {(handIn: HandIn, tasks: Task[]) => boolean} */
export function isMarked({ cells, problem }, tasks) {
  return Boolean(problem) || tasks.every(({ id }) => (cells.get(id)?.state ?? "running") !== "running");
}

/** @type {(handIn: HandIn, tasks: Task[]) => number | ""} no total until every task is marked */
export function total(handIn, tasks) {
  if (handIn.problem || !isMarked(handIn, tasks)) return "";
  const states = tasks.map(({ id }) => handIn.cells.get(id)?.state);
  return states.includes("unsure") ? "" : states.filter((state) => state === "right").length;
}

/**
 * A file that was handed in twice counts once.
 * @type {(handIns: HandIn[], tasks: Task[]) => {task: Task, reason: string, count: number}[]}
 */
export function commonestMistakes(handIns, tasks) {
  const distinct = handIns.filter(
    (one) => one === handIns.find((other) => other.name === one.name && other.text === one.text),
  );
  return tasks
    .flatMap((task) => {
      const cells = distinct.flatMap(({ cells }) => cells.get(task.id) ?? []);
      const reasons = cells.flatMap(({ state, reasons }) => (state === "right" ? [] : reasons));
      return [...new Set(reasons)].map((reason) => ({
        task,
        reason,
        count: reasons.filter((r) => r === reason).length,
      }));
    })
    .sort((a, b) => b.count - a.count)
    .slice(0, 10);
}

/** @type {(handIns: HandIn[], shown: Task[]) => string} */
export function asCsv(handIns, shown) {
  const [notes, tasks] = [notesOn(handIns, shown), scored(shown)];
  const rows = handIns.map((handIn, index) => {
    const cells = tasks.map(({ id }) => handIn.cells.get(id));
    const stops = cells.flatMap((cell, at) =>
      cell?.state === "stopped" ? [`${tasks[at].id}: ${cell.reasons}`] : [],
    );
    const marks = cells.map((cell) => (handIn.problem ? "" : MARKS[cell?.state ?? "running"]));
    const note = [notes[index], ...stops].join(" ").trim();
    const who = [index + 1, handIn.name, handIn.files[0].sender.id, lateness(handIn)];
    return [...who, pathsOf(handIn).join(" | "), total(handIn, tasks), tasks.length, note, ...marks];
  });
  const head = [...COLUMNS, ...tasks.map(({ id }) => id)];
  // The byte order mark tells Excel that this is UTF-8.
  return `\uFEFF${[head, ...rows].map((row) => `${row.map(field).join(",")}\r\n`).join("")}`;
}

/**
 * A spreadsheet would read "=1+1" as a formula and "007" as a number, so text that does not start
 * with a letter gets an apostrophe. So does text after a semicolon, where some locales split.
 * A plain whole number is left alone, so that a gradebook can match an ID.
 * @type {(value: string | number) => string}
 */
function field(value) {
  if (typeof value === "number" || !value || /^[1-9]\d*$/.test(value)) return String(value);
  const text = value.replace(/\p{Cc}/gu, " ").replace(/(^|;)(?!\s*\p{L}|$)/gu, "$1'");
  return `"${text.replaceAll('"', '""')}"`;
}
