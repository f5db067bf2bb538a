// Reads the form of a question, and shows its verdict. Lessons and slides have the same form.
import { element, find } from "./dom.js";

/** @type {(form: HTMLElement) => import("./work/answers.js").Field[]} */
export const fieldsOf = (form) => JSON.parse(form.dataset.fields ?? "[]");

/** Pairs of a field's label and what is typed or ticked there. @type {(form: HTMLElement) => string[][]} */
export const answersIn = (form) =>
  [...form.querySelectorAll("input")]
    .filter((input) => input.type === "text" || input.checked)
    .map((input) => [input.name, input.value]);

/**
 * @param {HTMLElement} form
 * @param {string[]} [wrong] a sentence for each wrong field. Left out, the verdict is cleared.
 */
export function showVerdict(form, wrong) {
  const verdict = find(form, ".verdict");
  const lines = wrong ? [wrong.length ? "Not yet." : "Right.", ...wrong] : [];
  verdict.replaceChildren(...lines.map((line) => element("p", line)));
  if (wrong) verdict.dataset.result = wrong.length ? "fail" : "pass";
  else delete verdict.dataset.result;
}
