// Judges the answers to a question. It needs no page and no Python.
import { readNumber } from "../numbers.js";

/** @typedef {{label: string, number?: number, options?: Record<string, boolean>}} Field as in assets/tasks.json */

/**
 * @param {Field[]} fields
 * @param {string[][]} answers pairs of a field's label and what was typed or ticked
 * @returns {string[]} a sentence for each field that is wrong, so none if all are right
 */
export function faults(fields, answers) {
  return fields.flatMap(({ label, number = Number.NaN, options }) => {
    const given = answers.filter(([name]) => name === label).map(([, value]) => value);
    const fault = options ? choiceFault(options, given) : numberFault(number, given);
    return fault ? [`“${label}”: ${fault}`] : [];
  });
}

/** @type {(answer: number, given: string[]) => string} */
function numberFault(answer, [typed = "", ...more]) {
  if (more.length) return "Give one number.";
  // An answer such as one third may be rounded to two places.
  const slack = Math.abs(answer - Number(answer.toFixed(4))) < 1e-9 ? 1e-9 : 0.005;
  try {
    const given = readNumber(typed);
    if (Math.abs(given - answer) <= slack) return "";
    return Math.abs(given + answer) <= slack ? "Check the sign." : `It is not ${typed.trim()}.`;
  } catch (error) {
    return /** @type {RangeError} */ (error).message;
  }
}

/** @type {(options: Record<string, boolean>, given: string[]) => string} */
function choiceFault(options, given) {
  if (!given.length) return "Choose an answer.";
  const right = Object.keys(options).filter((option) => options[option]);
  const wrong = given.find((option) => !right.includes(option));
  if (wrong !== undefined) return `It is not “${wrong}”.`;
  return right.every((option) => given.includes(option)) ? "" : "There are more.";
}
