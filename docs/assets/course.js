// Adds the buttons' behaviour. Every page is complete without it.
import "./shared/drawing/download.js";
import { enhanceBlocks } from "./lesson/blocks.js";
import { enhanceExercise } from "./lesson/exercises.js";
import { showProgress } from "./lesson/progress.js";
import { enhanceQuestion, enhanceWrittenAnswer } from "./lesson/questions.js";
import { offerTransfer } from "./lesson/transfer.js";
import { findAll } from "./shared/dom.js";

enhanceBlocks(findAll(document, ".block:not([data-exercise])"));
findAll(document, "[data-exercise]").forEach(enhanceExercise);
findAll(document, "[data-question]").forEach(enhanceQuestion);
findAll(document, "[data-written]").forEach(enhanceWrittenAnswer);
findAll(document, "div#saved-work").forEach(offerTransfer);
showProgress();

// The theme's one-letter shortcuts, such as "n" for the next page, must not fire in mid-task.
for (const area of findAll(document, "article :is(.block, form, #saved-work)")) {
  area.addEventListener("keydown", (event) => event.stopPropagation());
}

// Show each hint once the one before it has been opened.
for (const hint of findAll(document, "details.hint + details.hint")) {
  hint.hidden = true;
  hint.previousElementSibling?.addEventListener("toggle", () => hint.removeAttribute("hidden"));
}

// The theme puts each Copy button in a <nav>. A screen reader would list them all as landmarks.
addEventListener("load", () => {
  for (const holder of findAll(document, ".md-code__nav")) holder.role = "none";
});
