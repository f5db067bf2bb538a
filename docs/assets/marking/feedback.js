// What each student is told: the verdict on each task, with the reason and their own answer.
import { fileNamePart } from "../shared/work/workfile.js";
import { answerTo, latestAt, noteOn, pathsOf } from "./handins.js";
import { modelText } from "./models.js";
import { scored, total } from "./report.js";

/** @typedef {import("./handins.js").HandIn} HandIn */
/** @typedef {import("./judging.js").Task} Task */

const VERDICTS = {
  right: "Right.",
  wrong: "Not right.",
  stopped: "No verdict.",
  blank: "Not answered.",
  running: "Not marked yet.",
  unsure: "Not marked: the files have different answers, and it is not known which is the latest.",
  written: "A written answer is not scored here.",
};

/** @type {(cell?: import("./judging.js").Cell) => string} */
export function verdictOf(cell) {
  return [VERDICTS[cell?.state ?? "running"], ...(cell?.reasons ?? [])].join(" ");
}

/**
 * The row's number keeps apart two students who have the same name.
 * @type {(handIns: HandIn[], tasks: Task[]) => Promise<string[][]>} pairs of a file's name and its text
 */
export async function feedbackFiles(handIns, tasks) {
  const models = await Promise.all(tasks.map((task) => (task.written ? modelText(task) : "")));
  return handIns.map((handIn, index) => [
    `${fileNamePart(handIn.name) || "student"}-row-${index + 1}.txt`,
    feedback(handIn, tasks, models),
  ]);
}

/** @type {(handIn: HandIn, tasks: Task[], models: string[]) => string} */
function feedback(handIn, tasks, models) {
  const files = pathsOf(handIn).map((path) => `File: ${path}`);
  const head = [`Feedback for ${handIn.name}`, ...files, noteOn(handIn, tasks)].join("\n").trim();
  if (handIn.problem) return `${head}\n`;
  /** @type {(text: string) => string} */
  const indented = (text) => text.replace(/^(?=.)/gm, "    ");
  const parts = tasks.flatMap((task, index) => {
    const cell = handIn.cells.get(task.id);
    const answers = latestAt(handIn, task.id).map((file) => answerTo(file, task.id));
    return [
      task.lesson !== tasks[index - 1]?.lesson && `${task.lesson}\n${"=".repeat(task.lesson.length)}`,
      `${task.title}\n${verdictOf(cell)}`,
      cell?.evidence && indented(cell.evidence),
      ...answers.map((answer) => answer && `Your answer:\n${indented(answer)}`),
      answers.length && models[index] && `Model answer:\n${indented(models[index])}`,
    ];
  });
  const right = total(handIn, tasks);
  const score = right === "" ? "" : `\nRight: ${right} of ${scored(tasks).length}`;
  return `${[head + score, ...parts.filter(Boolean)].join("\n\n")}\n`;
}
