// Marks the text that is not known to hold for a reader's run.
import { findAll } from "../shared/dom.js";
import { stepsOf } from "./figure.js";

const HEADING = "h1, h2, h3, h4";
const PROSE = "p, ul, ol, dl, blockquote, .scroll, .formula, .admonition, .answers";
const RESULT = "[data-step], [data-value], [data-settings-step]";
/** An assertion, or an exercise, which uses nothing from the page. */
const CHECK = "template[data-step], [data-exercise], [data-question]";

/**
 * The page between two headings.
 * @typedef {object} Section
 * @property {HTMLElement[]} passages
 * @property {number[]} steps with those just before its heading, which its text may discuss
 * @property {boolean} checked whether something in it says what its text depends on
 */

/**
 * A section is marked if one of its own results differs. Below an edit that has changed other
 * results, so is each section that has no assertion to show that it still holds.
 * @param {(step: number) => boolean} differs whether a step's result may not be the published one
 * @param {number} from the first edited step, or Infinity if the edits have changed nothing else
 */
export function markProse(differs, from) {
  let below = false;
  for (const { passages, steps, checked } of sections()) {
    below ||= steps.some((step) => step >= from);
    const doubtful = steps.some(differs) || (below && !checked);
    for (const passage of passages) passage.classList.toggle("original", doubtful);
  }
}

/** @returns {Section[]} */
function sections() {
  /** @type {Section} */
  let section = { passages: [], steps: [], checked: false };
  const found = [section];
  /** The steps since the last passage. @type {number[]} */
  let undiscussed = [];
  for (const part of findAll(document, `article :is(${HEADING}, ${PROSE}, ${RESULT}, ${CHECK})`)) {
    const nested = part.parentElement?.closest(`${PROSE}, figure, .block, .control, #saved-work`);
    const steps = part.matches(RESULT) ? stepsOf(part) : [];
    if (part.matches(HEADING) && !nested) {
      section = { passages: [], steps: [...undiscussed], checked: false };
      found.push(section);
    } else if (part.matches(PROSE) && !nested) {
      section.passages.push(part);
      undiscussed = [];
    } else if (!part.matches("[data-value]")) undiscussed.push(...steps);
    section.steps.push(...steps);
    section.checked ||= part.matches(CHECK);
  }
  return found;
}
