// Adds the buttons' behaviour. Every page is complete without it.
import "./shared/drawing/download.js";
import { enhanceBlocks } from "./lesson/blocks.js";
import { enhanceExercise } from "./lesson/exercises.js";
import { showProgress } from "./lesson/progress.js";
import { enhanceQuestion, enhanceWrittenAnswer } from "./lesson/questions.js";
import { offerTransfer } from "./lesson/transfer.js";
import { findAll } from "./shared/dom.js";
import { warmUpWhenSeen } from "./shared/python/python.js";

enhanceBlocks(findAll(document, ".block:not([data-exercise])"));
findAll(document, "[data-exercise]").forEach(enhanceExercise);
findAll(document, "[data-question]").forEach(enhanceQuestion);
findAll(document, "[data-written]").forEach(enhanceWrittenAnswer);
findAll(document, "div#saved-work").forEach(offerTransfer);
showProgress();
warmUpWhenSeen(findAll(document, "[data-runnable], [data-exercise]"));

// The theme's one-letter shortcuts, such as "n" for the next page, must not fire in mid-task.
for (const area of findAll(document, "article :is(.block, .control, form, #saved-work)")) {
  area.addEventListener("keydown", (event) => event.stopPropagation());
}

// Show each hint once the one before it has been opened.
for (const hint of findAll(document, "details.hint + details.hint")) {
  hint.hidden = true;
  hint.previousElementSibling?.addEventListener("toggle", () => hint.removeAttribute("hidden"));
}

for (const search of findAll(document, ".md-search")) {
  search.setAttribute("aria-label", "Search"); // The theme gives this dialog no name.
  // On a phone, the page is fixed while the dialog is open. A link that was followed then could not
  // scroll it, and Back would return to its top. So the link waits until the dialog has closed.
  search.addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    const isFixed = getComputedStyle(document.body).position === "fixed";
    if (!link || !isFixed || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await new Promise((resolve) => setTimeout(resolve, 150)); // The theme frees the page after 100 ms.
    await Promise.allSettled(search.getAnimations({ subtree: true }).map(({ finished }) => finished));
    location.assign(link.href);
  });
}

// The theme puts each Copy button in a <nav>. A screen reader would list them all as landmarks.
addEventListener("load", () => {
  for (const holder of findAll(document, ".md-code__nav")) holder.role = "none";
});
