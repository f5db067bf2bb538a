// Draws the table of marks, one cell's answer, and the commonest mistakes. Students' words stay text.
import { element } from "../shared/dom.js";
import { verdictOf } from "./feedback.js";
import { answerTo, notesOn, studentOf } from "./handins.js";
import { commonestMistakes, total } from "./report.js";

/** @typedef {import("./handins.js").HandIn} HandIn */
/** @typedef {import("./judging.js").Task} Task */

const LOOKS = {
  right: ["✓", "right"],
  wrong: ["✗", "wrong"],
  stopped: ["!", "no verdict"],
  blank: ["–", "not answered"],
  running: ["…", "being marked"],
};

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(tag: keyof HTMLElementTagNameMap, properties: object, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, properties, ...children) {
  const made = Object.assign(element(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(task: Task) => HTMLElement} */
function linkTo({ id, url, title }) {
  // In a tab of its own, since leaving this page would lose the marks.
  const href = new URL(`../../${url}#${id}`, import.meta.url);
  return make("a", { href, title, target: "_blank" }, id.replace(/^\w+-/, ""));
}

/** @type {(handIns: HandIn[], tasks: Task[]) => void} */
export function drawTable(handIns, tasks) {
  const lessons = [...new Set(tasks.map((task) => task.lesson))].map((lesson) => {
    const colSpan = tasks.filter((task) => task.lesson === lesson).length;
    return make("th", { colSpan, scope: "colgroup" }, lesson);
  });
  const corner = ["Student", `Right, of ${tasks.length}`].map((text) =>
    make("th", { rowSpan: 2, scope: "col" }, text),
  );
  const head = make(
    "thead",
    {},
    make("tr", {}, ...corner, ...lessons),
    make(
      "tr",
      {},
      ...tasks.map((task) => make("th", { scope: "col", className: "task-name" }, linkTo(task))),
    ),
  );
  const notes = notesOn(handIns);
  const rows = handIns.map((handIn, index) => {
    const small = [handIn.name && handIn.path, handIn.problem ? "" : notes[index]].filter(Boolean);
    const student = make("th", { scope: "row" }, `${index + 1}. `, element("bdi", studentOf(handIn)));
    student.append(...small.map((text) => element("small", text)));
    if (!handIn.problem) return make("tr", {}, student, ...["", ...tasks].map(() => element("td")));
    return make(
      "tr",
      {},
      student,
      make("td", { colSpan: tasks.length + 1, className: "problem" }, notes[index]),
    );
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
    make(
      "li",
      {},
      element("strong", `${count} ${count > 1 ? "students" : "student"}`),
      ", ",
      linkTo(task),
      `: ${reason}`,
    ),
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
  const verdict = make("div", { className: "verdict" }, element("p", verdictOf(cell)));
  verdict.dataset.result = cell?.state === "right" ? "pass" : "fail";
  if (cell?.evidence) verdict.append(element("pre", cell.evidence));
  const answer = answerTo(handIn, task.id);
  byId("answer-title").replaceChildren(element("bdi", studentOf(handIn)), `: ${task.title}`);
  byId("answer-body").replaceChildren(
    verdict,
    make("pre", { className: "answer", tabIndex: 0, hidden: !answer }, answer),
  );
  /** @type {HTMLDialogElement} */ (byId("answer")).showModal();
}
