// Numeric and choice questions. The build computed their answers, so no Python is needed.
import { element, find, findAll } from "../shared/dom.js";
import { faults } from "../shared/work/answers.js";
import { read, save } from "../shared/work/storage.js";
import { answerOf, changed, isSolved, judged } from "../shared/work/work.js";
import { followSaved, revealVerdict } from "./saved.js";

/** @typedef {import("../shared/work/answers.js").Field} Field */

/** @param {HTMLElement} form */
export function enhanceQuestion(form) {
  const id = `question-${form.dataset.question}`;
  const verdict = find(form, ".verdict");
  const inputs = [...form.querySelectorAll("input")];
  const fields = findAll(form, ".field").map(describe);
  const given = () =>
    inputs
      .filter((input) => input.type === "text" || input.checked)
      .map((input) => [input.name, input.value]);
  let judgedAnswer = "";

  const { badge, refresh } = followSaved(id, form, (work) => {
    for (const input of inputs) {
      const values = (work.answers ?? []).filter(([name]) => name === input.name).map(([, value]) => value);
      if (input.type !== "text") input.checked = values.includes(input.value);
      else if (input.value !== (values[0] ?? "")) input.value = values[0] ?? "";
    }
    badge.textContent = isSolved(work) ? "✓ Solved" : "";
    if (answerOf(work) !== judgedAnswer) {
      delete verdict.dataset.result;
      verdict.replaceChildren();
    }
    confirmQuestion(id, fields);
  });
  refresh();

  form.oninput = () => save(id, changed(read(id), { answers: given() }));
  form.onsubmit = (event) => {
    event.preventDefault();
    const work = changed(read(id), { answers: given() });
    const wrong = faults(fields, given());
    judgedAnswer = answerOf(work);
    save(id, judged(work, !wrong.length));
    verdict.replaceChildren(
      ...(wrong.length ? ["Not yet.", ...wrong] : ["Right."]).map((line) => element("p", line)),
    );
    verdict.dataset.result = wrong.length ? "fail" : "pass";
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

/** @type {(field: HTMLElement) => Field} */
function describe(field) {
  const inputs = [...field.querySelectorAll("input")];
  const [{ name: label, type, dataset }] = inputs;
  if (type === "text") return { label, number: Number(dataset.answer) };
  return {
    label,
    options: Object.fromEntries(inputs.map((input) => [input.value, "right" in input.dataset])),
  };
}
