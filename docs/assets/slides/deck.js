// Starts reveal.js, which the page has loaded as two classic scripts.
import { answersIn, fieldsOf, showVerdict } from "../shared/answer-form.js";
import { find, findAll, intercept } from "../shared/dom.js";
import { faults } from "../shared/work/answers.js";
import { mirror } from "./mirror.js";

const { Reveal, RevealNotes } = /** @type {any} */ (window);
const deck = find(document, "#__deck");

const credit = /** @type {HTMLTemplateElement} */ (find(document, "#credit"));
for (const slide of deck.children) slide.append(credit.content.cloneNode(true));

// An answer on a slide is the class's, so it is not saved as the presenter's work.
for (const form of findAll(deck, "[data-question]")) {
  form.oninput = () => showVerdict(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    showVerdict(form, faults(fieldsOf(form), answersIn(form)));
  };
}

// A clicker sends these two keys. They turn the slide even if a slider or a field has the focus.
intercept("keydown", (event) => {
  const turn = { PageDown: Reveal.next, PageUp: Reveal.prev }[event.key];
  if (!turn || !deck.contains(document.activeElement)) return;
  event.preventDefault();
  event.stopPropagation();
  turn();
});
// reveal.js ignores every key while an input has the focus, so an input lets go for a key that it has no use for.
intercept("keydown", ({ target, key, ctrlKey, metaKey }) => {
  if (!(target instanceof HTMLInputElement) || ctrlKey || metaKey) return;
  // A text box on a slide takes a number. Space ticks a checkbox or a radio button.
  const unused = { text: /^([bfs]|Escape)$/i, range: /^(.|Escape)$/ }[target.type] ?? /^(\S|Escape)$/;
  if (unused.test(key)) target.blur();
});
// A field on the slide that has gone must not keep the keys.
Reveal.on("slidechanged", () => findAll(deck, ":focus")[0]?.blur());

mirror(deck);

// This class turns off reveal's plain layout for paper, so that slides.css can print whole slides.
document.documentElement.classList.add("print-pdf");

await document.fonts.ready;
Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  center: false,
  controlsTutorial: false,
  hash: true,
  /** Space on a button presses it. @param {KeyboardEvent} event */
  keyboardCondition: ({ key }) => key !== " " || !deck.querySelector(":is(button, summary):focus"),
  progress: false,
  slideNumber: "c/t",
  transition: "none",
  pdfMaxPagesPerSlide: 1,
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});
