// Draws the table of marks, one cell's answer, and the commonest mistakes. Students' words stay text.
import { element, make } from "../shared/dom.js";
import { counted } from "../shared/perceptron/words.js";
import { verdictOf } from "./feedback.js";
import { answerTo, lateness, latestAt, notesOn, pathsOf } from "./handins.js";
import { addressOf, modelAnswer } from "./models.js";
import { commonestMistakes, scored, total } from "./report.js";

/** @typedef {import("./handins.js").HandIn} HandIn */
/** @typedef {import("./judging.js").Task} Task */

const LOOKS = {
  right: ["✓", "right"],
  wrong: ["✗", "wrong"],
  stopped: ["!", "no verdict"],
  blank: ["–", "not answered"],
  running: ["…", "being marked"],
  unsure: ["?", "latest attempt not known"],
  written: ["¶", "written answer"],
};
const NO_MODEL = "This edition holds the model answer back, or the lesson has none.";

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(task: Task) => HTMLElement} */
function linkTo({ id, url, title }) {
  // In a tab of its own, since leaving this page would lose the marks.
  return make("a", { href: addressOf({ id, url }), title, target: "_blank" }, id.replace(/^\w+-/, ""));
}

/** @type {(handIns: HandIn[], tasks: Task[]) => void} */
export function drawTable(handIns, tasks) {
  const lessons = [...new Set(tasks.map((task) => task.lesson))].map((lesson) => {
    const colSpan = tasks.filter((task) => task.lesson === lesson).length;
    return make("th", { colSpan, scope: "colgroup" }, lesson);
  });
  const corner = ["Student", `Right, of ${scored(tasks).length}`].map((text) =>
    make("th", { rowSpan: 2, scope: "col" }, text),
  );
  const names = tasks.map((task) => make("th", { scope: "col", className: "task-name" }, linkTo(task)));
  const head = make("thead", {}, make("tr", {}, ...corner, ...lessons), make("tr", {}, ...names));
  const notes = notesOn(handIns, tasks);
  const rows = handIns.map((handIn, index) => {
    const [paths, { id }] = [pathsOf(handIn), handIn.files[0].sender];
    const files = paths.length > 1 ? `${paths.length} files` : paths[0] !== handIn.name && paths[0];
    const facts = [id && `ID ${id}`, lateness(handIn) === "yes" && "late", files].filter(Boolean);
    const small = [facts.join(", "), handIn.problem ? "" : notes[index]];
    const student = make("th", { scope: "row" }, `${index + 1}. `, element("bdi", handIn.name));
    student.append(...small.map((text) => element("small", text)));
    const problem = make("td", { colSpan: tasks.length + 1, className: "problem" }, notes[index]);
    return make("tr", {}, student, ...(handIn.problem ? [problem] : ["", ...tasks].map(() => element("td"))));
  });
  byId("marks").replaceChildren(head, make("tbody", {}, ...rows));
  byId("results").hidden = !handIns.length;
  for (const [index, handIn] of handIns.entries()) drawRow(handIn, index, tasks);
  drawMistakes(handIns, tasks);
}

/**
 * Cells that have not changed are left alone, so that they keep the focus.
 * @type {(handIn: HandIn, index: number, tasks: Task[]) => void}
 */
export function drawRow(handIn, index, tasks) {
  if (handIn.problem) return;
  const [, sum, ...places] = /** @type {HTMLTableElement} */ (byId("marks")).tBodies[0].rows[index].cells;
  sum.textContent = String(total(handIn, tasks));
  for (const [at, task] of tasks.entries()) {
    const state = handIn.cells.get(task.id)?.state;
    if (!state || places[at].className === state) continue;
    const [sign, words] = LOOKS[state];
    const ariaLabel = `${task.title}: ${words}`;
    places[at].className = state;
    places[at].replaceChildren(
      state === "blank" || state === "running"
        ? make("span", { role: "img", ariaLabel }, sign)
        : make("button", { type: "button", ariaLabel, onclick: () => openCell(handIn, task) }, sign),
    );
  }
}

/** @type {(handIns: HandIn[], tasks: Task[]) => void} */
export function drawMistakes(handIns, tasks) {
  const items = commonestMistakes(handIns, tasks).map(({ task, reason, count }) =>
    make("li", {}, element("strong", counted(count, "student")), ", ", linkTo(task), `: ${reason}`),
  );
  byId("mistakes").replaceChildren(...(items.length ? items : [element("li", "None so far.")]));
}

/** @param {string[][]} files pairs of a path and why it is not work */
export function drawSetAside(files) {
  const count =
    files.length === 1 ? "1 file is not work, and was" : `${files.length} files are not work, and were`;
  const items = files.map(([path, reason]) => make("li", {}, element("bdi", path), `: ${reason}`));
  byId("set-aside").replaceChildren(element("summary", `${count} set aside`), make("ul", {}, ...items));
  byId("set-aside").hidden = !files.length;
}

/** @type {(handIn: HandIn, task: Task) => void} */
function openCell(handIn, task) {
  const cell = handIn.cells.get(task.id);
  const verdict = make("div", "verdict", element("p", verdictOf(cell)));
  if (!task.written) verdict.dataset.result = cell?.state === "right" ? "pass" : "fail";
  if (cell?.evidence) verdict.append(element("pre", cell.evidence));
  const answers = latestAt(handIn, task.id).flatMap((file) => {
    const answer = answerTo(file, task.id);
    return [
      element("small", file.path),
      make("pre", { className: "answer", tabIndex: 0, hidden: !answer }, answer),
    ];
  });
  byId("answer-title").replaceChildren(element("bdi", handIn.name), `: ${task.title}`);
  byId("answer-body").replaceChildren(verdict, make("div", {}, ...answers));
  if (task.written) {
    const model = make("div", { id: "model" }, element("small", "Model answer"));
    byId("answer-body").append(model);
    modelAnswer(task).then(
      (box) => model.append(...(box?.childNodes ?? [element("p", NO_MODEL)])),
      (error) => model.append(element("p", error.message)),
    );
  }
  /** @type {HTMLDialogElement} */ (byId("answer")).showModal();
}
