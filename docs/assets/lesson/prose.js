// Marks the text that describes the published run, wherever a reader's run may have come out differently.
import { findAll } from "../shared/dom.js";
import { stepsOf } from "./figure.js";

const PROSE = "p, ul, ol, dl, blockquote, .scroll, .formula, .admonition, .answers";

/** @param {(step: number) => boolean} differs whether a step's result may not be the published one */
export function markProse(differs) {
  /** @type {Set<Element>} */
  const passages = new Set();
  for (const result of findAll(document, "[data-step]:not(.source > *)")) {
    if (!stepsOf(result).some(differs) && !result.matches(".recaptioned")) continue;
    // The paragraph that introduces it, and the rest of its section, also outside its tab or grid.
    for (
      let part = /** @type {Element | null | undefined} */ (result);
      part;
      part = part.parentElement?.closest(".tabbed-set, .grid")
    ) {
      if (part.previousElementSibling?.matches(PROSE)) passages.add(part.previousElementSibling);
      let next = part.nextElementSibling;
      for (; next && !next.matches("h1, h2, h3, h4, section"); next = next.nextElementSibling) {
        if (next.matches(PROSE)) passages.add(next);
      }
    }
  }
  for (const value of findAll(document, "[data-value]:not(figure *)")) {
    if (stepsOf(value).some(differs)) passages.add(value.closest(PROSE) ?? value);
  }
  for (const passage of new Set([...findAll(document, ".original"), ...passages])) {
    const outer = passage.parentElement?.closest(PROSE);
    passage.classList.toggle("original", passages.has(passage) && !(outer && passages.has(outer)));
  }
}
