// Numeric and choice questions. The build computed their answers, so no Python is needed.
import { answersIn, fieldsOf, showVerdict } from "../shared/answer-form.js";
import { faults } from "../shared/work/answers.js";
import { read, save } from "../shared/work/storage.js";
import { answerOf, changed, isSolved, judged } from "../shared/work/work.js";
import { followSaved, revealVerdict } from "./saved.js";

/** @typedef {import("../shared/work/answers.js").Field} Field */

/** @param {HTMLElement} form */
export function enhanceQuestion(form) {
  const id = `question-${form.dataset.question}`;
  const inputs = [...form.querySelectorAll("input")];
  const fields = fieldsOf(form);
  let judgedAnswer = "";

  const { badge, refresh } = followSaved(id, form, (work) => {
    for (const input of inputs) {
      const values = (work.answers ?? []).filter(([name]) => name === input.name).map(([, value]) => value);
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
