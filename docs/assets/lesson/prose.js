// Marks the text that describes the published run, wherever a reader's run came out differently.
import { element, findAll } from "../shared/dom.js";
import { stepsOf } from "./figure.js";

const PROSE = ":is(p, ul, ol, dl, blockquote, .scroll, .formula, .admonition, .answers):not(.original-note)";

/** @param {Set<number>} steps those whose results are the reader's own */
export function markProse(steps) {
  /** @type {Set<Element>} */
  const passages = new Set();
  for (const result of findAll(document, "[data-step]:not(.source > *)")) {
    if (!steps.has(Number(result.dataset.step)) && !result.matches(".recaptioned")) continue;
    // The paragraph that introduces it, and the rest of its section.
    if (result.previousElementSibling?.matches(PROSE)) passages.add(result.previousElementSibling);
    let next = result.nextElementSibling;
    for (; next && !next.matches("h1, h2, h3, h4, section"); next = next.nextElementSibling) {
      if (next.matches(PROSE)) passages.add(next);
    }
  }
  for (const value of findAll(document, "[data-value]:not(figure *)")) {
    if (stepsOf(value).some((step) => steps.has(step))) passages.add(value.closest(PROSE) ?? value);
  }
  for (const passage of findAll(document, ".original"))
    passage.classList.toggle("original", passages.has(passage));
  for (const passage of passages)
    passage.classList.toggle("original", !passage.parentElement?.closest(".original"));
  for (const note of findAll(document, ".original-note")) note.remove();
  for (const first of findAll(document, ".original:not(.original + *)")) {
    first.before(element("p", "About the original run, not yours", "original-note needs-js"));
  }
}
