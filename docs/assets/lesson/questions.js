// Questions that take a number, a choice or a written answer. None needs Python.
import { answersIn, fieldsOf, showVerdict } from "../shared/answer-form.js";
import { find } from "../shared/dom.js";
import { faults, givenIn } from "../shared/work/answers.js";
import { read, save } from "../shared/work/storage.js";
import { answerOf, changed, isSolved, judged } from "../shared/work/work.js";
import { followSaved, revealVerdict } from "./saved.js";

/** @typedef {import("../shared/work/answers.js").Field} Field */

/** Saved work depends on it. perceptron_course/work/reading.py has it too. */
const WRITTEN_LABEL = "Written answer";

/** @param {HTMLElement} form */
export function enhanceQuestion(form) {
  const id = `question-${form.dataset.question}`;
  const inputs = [...form.querySelectorAll("input")];
  const fields = fieldsOf(form);
  let judgedAnswer = "";

  const { badge, refresh } = followSaved(id, form, (work) => {
    for (const input of inputs) {
      const field = /** @type {Field} */ (fields.find(({ label }) => label === input.name));
      const values = givenIn(field, work.answers ?? []);
      if (input.type !== "text") input.checked = values.includes(input.value);
      else if (input.value !== (values[0] ?? "")) input.value = values[0] ?? "";
    }
    badge.textContent = isSolved(work) ? "✓ Solved" : "";
    if (answerOf(work) !== judgedAnswer) showVerdict(form);
    confirmQuestion(id, fields);
  });
  refresh();

  form.oninput = () => save(id, changed(read(id), { answers: answersIn(form) }));
  form.onsubmit = (event) => {
    event.preventDefault();
    const work = changed(read(id), { answers: answersIn(form) });
    const wrong = faults(fields, answersIn(form));
    judgedAnswer = answerOf(work);
    save(id, judged(work, !wrong.length));
    showVerdict(form, wrong);
    revealVerdict(form);
  };
}

/** A written answer is saved, and never judged. @param {HTMLElement} root */
export function enhanceWrittenAnswer(root) {
  const id = root.dataset.written ?? "";
  const area = /** @type {HTMLTextAreaElement} */ (find(root, "textarea"));
  area.oninput = () => save(id, changed(read(id), { answers: [[WRITTEN_LABEL, area.value]] }));
  followSaved(id, root, ({ answers = [] }) => {
    const text = answers.map(([, value]) => value).join("\n");
    if (area.value !== text) area.value = text;
  }).refresh();
}

/**
 * Make a saved pass agree with the present answer, and with the question as it now stands.
 * @param {string} id
 * @param {Field[]} fields
 */
export function confirmQuestion(id, fields) {
  const work = read(id);
  const right = !faults(fields, work.answers ?? []).length;
  if (work.passed === true || (isSolved(work) && !right)) save(id, judged(work, right));
}
