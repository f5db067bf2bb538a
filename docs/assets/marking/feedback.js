// What each student is told: the verdict on each task, with the reason and their own answer.
import { fileNamePart } from "../shared/work/workfile.js";
import { answerTo, studentOf } from "./handins.js";
import { total } from "./report.js";

/** @typedef {import("./handins.js").HandIn} HandIn */
/** @typedef {import("./judging.js").Task} Task */

const VERDICTS = {
  right: "Right.",
  wrong: "Not right.",
  stopped: "No verdict.",
  blank: "Not answered.",
  running: "Not marked yet.",
};

/** @type {(cell?: import("./judging.js").Cell) => string} */
export function verdictOf(cell) {
  return [VERDICTS[cell?.state ?? "running"], ...(cell?.reasons ?? [])].join(" ");
}

/**
 * The row's number keeps apart two students who have the same name.
 * @type {(handIns: HandIn[], tasks: Task[]) => string[][]} pairs of a file's name and its text
 */
export function feedbackFiles(handIns, tasks) {
  return handIns.map((handIn, index) => [
    `${fileNamePart(studentOf(handIn)) || "student"}-row-${index + 1}.txt`,
    feedback(handIn, tasks),
  ]);
}

/** @type {(handIn: HandIn, tasks: Task[]) => string} */
function feedback(handIn, tasks) {
  const head = `Feedback for ${studentOf(handIn)}\nFile: ${handIn.path}`;
  if (handIn.problem) return `${head}\nNot marked. ${handIn.problem}\n`;
  /** @type {(text: string) => string} */
  const indented = (text) => text.replace(/^(?=.)/gm, "    ");
  const parts = tasks.flatMap((task, index) => {
    const [cell, answer] = [handIn.cells.get(task.id), answerTo(handIn, task.id)];
    return [
      task.lesson !== tasks[index - 1]?.lesson && `${task.lesson}\n${"=".repeat(task.lesson.length)}`,
      `${task.title}\n${verdictOf(cell)}`,
      cell?.evidence && indented(cell.evidence),
      answer && `Your answer:\n${indented(answer)}`,
    ];
  });
  const score = `Right: ${total(handIn, tasks)} of ${tasks.length}`;
  return `${[`${head}\n${score}`, ...parts.filter(Boolean)].join("\n\n")}\n`;
}
