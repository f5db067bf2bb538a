// Marks one hand-in, task by task, in a Python that no other student shares.
import { SECONDS_TO_CHECK, TOO_SLOW } from "../shared/python/limit.js";
import { faults } from "../shared/work/answers.js";
import { latestAt } from "./handins.js";
import { TimeLimit } from "./sandbox.js";

/** @typedef {import("./handins.js").HandIn} HandIn */
/** @typedef {import("./sandbox.js").Sandbox} Sandbox */
/** @typedef {{id: string, title: string, lesson: string, url: string, written?: true, fields?: import("../shared/work/answers.js").Field[]}} Task */
/**
 * @typedef {object} Cell
 * @property {"right" | "wrong" | "stopped" | "blank" | "running" | "unsure" | "written"} state
 *   "stopped" has no verdict, and "unsure" has several answers of which any may be the latest
 * @property {string[]} reasons
 * @property {string} [evidence]
 */

/**
 * Fills in the cells that are not marked yet. It rejects only if stopped, or if Python cannot start.
 * @param {HandIn} handIn
 * @param {Task[]} tasks
 * @param {{startPython: () => Promise<Sandbox>, signal: AbortSignal, onCell: () => void}} context
 */
export async function judge(handIn, tasks, { startPython, signal, onCell }) {
  const { cells } = handIn;
  for (const task of tasks) {
    const cell = cells.get(task.id) ?? withoutPython(handIn, task);
    if (cell) cells.set(task.id, cell);
  }
  onCell();
  const ids = handIn.files.flatMap(({ code }) => Object.keys(code));
  const certain = ids.filter((id) => latestAt(handIn, id).length === 1);
  const answers = JSON.stringify(
    Object.fromEntries(certain.map((id) => [exerciseName(id), latestAt(handIn, id)[0].code[id]])),
  );
  /** @type {Sandbox | undefined} */
  let python;
  for (const { id } of tasks.filter((task) => !cells.has(task.id))) {
    python ??= await startPython();
    cells.set(id, { state: "running", reasons: [] });
    onCell();
    try {
      cells.set(id, asCell(await python.ask(SECONDS_TO_CHECK, "call", "mark", exerciseName(id), answers)));
    } catch (error) {
      python.close();
      python = undefined;
      cells.delete(id);
      signal.throwIfAborted();
      cells.set(id, {
        state: "stopped",
        reasons: [error instanceof TimeLimit ? TOO_SLOW : "The code crashed Python."],
      });
    }
  }
  python?.close();
  onCell();
}

/** @type {(id: string) => string} */
const exerciseName = (id) => id.replace("exercise-", "");

/** @type {(handIn: HandIn, task: Task) => Cell | undefined} */
function withoutPython(handIn, { id, written, fields = [] }) {
  const files = latestAt(handIn, id);
  if (!files.length) return { state: "blank", reasons: [] };
  if (written || files.length > 1) return { state: written ? "written" : "unsure", reasons: [] };
  const [{ code, given, repeated }] = files;
  if (repeated.includes(id)) {
    return { state: "stopped", reasons: ["The file has more than one answer to this task."] };
  }
  if (id in code) return undefined;
  if (!(id in given)) return { state: "blank", reasons: [] };
  const reasons = faults(fields, given[id]).map((reason) => reason.slice(0, 500));
  return { state: reasons.length ? "wrong" : "right", reasons };
}

/**
 * The reply comes from where the student's code ran, so only short text is taken from it.
 * @type {(reply: string) => Cell}
 */
function asCell(reply) {
  const { passed, message, evidence, mistake } = JSON.parse(reply);
  if (mistake === "untouched") return { state: "blank", reasons: [] };
  const reasons = [String(message).slice(0, 500)];
  return { state: passed === true ? "right" : "wrong", reasons, evidence: String(evidence).slice(-10_000) };
}
