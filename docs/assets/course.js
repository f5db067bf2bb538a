// Adds the buttons' behaviour. Every page is complete without it.
import "./figures/download.js";
import { findAll } from "./dom.js";
import { enhanceBlocks } from "./lab/blocks.js";
import { enhanceExercise } from "./lab/exercises.js";
import { showProgress } from "./lab/progress.js";
import { enhanceQuestion } from "./lab/questions.js";
import { offerTransfer } from "./lab/transfer.js";

enhanceBlocks(findAll(document, ".block:not([data-exercise])"));
findAll(document, "[data-exercise]").forEach(enhanceExercise);
findAll(document, "[data-question]").forEach(enhanceQuestion);
findAll(document, "#saved-work").forEach(offerTransfer);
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
