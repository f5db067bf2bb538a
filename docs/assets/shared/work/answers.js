// Judges the answers to a question. It needs no page and no Python.
import { readNumber } from "../numbers.js";

/** Pairs of a wrong answer and why it is wrong. @typedef {[string | number, string][]} Reasons */
/** @typedef {{label: string, number?: number, options?: Record<string, boolean>, reasons?: Reasons, renamed?: [string, string][]}} Field as in assets/tasks.json */

/** What was typed or ticked in one field, with a reworded option under its present text. @type {(field: Field, answers: string[][]) => string[]} */
export const givenIn = ({ label, renamed }, answers) =>
  answers.filter(([name]) => name === label).map(([, value]) => new Map(renamed).get(value) ?? value);

/**
 * @param {Field[]} fields
 * @param {string[][]} answers pairs of a field's label and what was typed or ticked
 * @returns {string[]} a sentence for each field that is wrong, so none if all are right
 */
export function faults(fields, answers) {
  return fields.flatMap((field) => {
    const { label, number = Number.NaN, options, reasons = [] } = field;
    const given = givenIn(field, answers);
    const fault = options ? choiceFault(options, given, reasons) : numberFault(number, given, reasons);
    return fault ? [`“${label}”: ${fault}`] : [];
  });
}

/** An answer such as one third may be rounded to two places. @type {(number: number, answer: number) => boolean} */
const isNear = (number, answer) =>
  Math.abs(number - answer) <= (Math.abs(answer - Number(answer.toFixed(4))) < 1e-9 ? 1e-9 : 0.005);

/** @type {(answer: number, given: string[], reasons: Reasons) => string} */
function numberFault(answer, [typed = "", ...more], reasons) {
  if (more.length) return "Give one number.";
  try {
    const given = readNumber(typed);
    if (isNear(given, answer)) return "";
    const reason = reasons.find(([wrong]) => isNear(given, Number(wrong)))?.[1];
    return reason ?? (isNear(-given, answer) ? "Check the sign." : `It is not ${typed.trim()}.`);
  } catch (error) {
    return /** @type {RangeError} */ (error).message;
  }
}

/** @type {(options: Record<string, boolean>, given: string[], reasons: Reasons) => string} */
function choiceFault(options, given, reasons) {
  if (!given.length) return "Choose an answer.";
  const right = Object.keys(options).filter((option) => options[option]);
  const wrong = given.find((option) => !right.includes(option));
  if (wrong !== undefined) return `It is not “${wrong}”. ${new Map(reasons).get(wrong) ?? ""}`.trim();
  return right.every((option) => given.includes(option)) ? "" : "There are more.";
}
