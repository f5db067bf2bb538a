// Trace an epoch by hand, on fresh numbers, with each step checked.
import { action, element, make } from "../shared/dom.js";
import { readNumber } from "../shared/numbers.js";
import { write } from "../shared/parts.js";
import { pair, tieRule } from "../shared/perceptron/words.js";
import { trace } from "../shared/puzzles/generators.js";
import { TRACE_COLUMNS, traceAnswers, traceTask, traceWorking } from "../shared/puzzles/questions.js";
import { read, save, trouble, watch } from "../shared/work/storage.js";
import { TRACE_LABELS, traceWork } from "../shared/work/work.js";

const ROWS = 3;

/**
 * @param {HTMLElement} root
 * @param {{fire_at_zero?: boolean, seed?: number}} settings `seed` picks the opening question. The default has a tie.
 */
export function mount(root, { fire_at_zero: fires = false, seed: opening = 8 }) {
  const id = `edit-trace-${opening}-${fires}`;
  const isSaved = !root.closest(".reveal"); // A trace on a slide is the class's, not the presenter's work.
  let seed = opening;
  let drawn = trace(seed, fires, ROWS);
  const task = make("div", { className: "asked", ariaLive: "polite" });
  const outcome = make("div", { className: "outcome", role: "status" });
  const worked = make("div", "readout");
  const rows = Array.from({ length: ROWS }, (_, row) => ({
    title: element("span"),
    inputs: TRACE_COLUMNS.map((name) =>
      make("input", { ariaLabel: `Example ${row + 1}: ${name}`, placeholder: name }),
    ),
  }));
  const inputs = rows.flatMap((row) => row.inputs);
  const typedSoFar = () => inputs.map(({ value }) => value);
  const reveal = action("Worked answer", () => showWorked(reveal.ariaExpanded !== "true"));

  /** @param {boolean} open */
  function showWorked(open) {
    worked.hidden = !open;
    reveal.ariaExpanded = String(open);
    write(worked, open ? traceWorking(drawn) : []);
  }

  /** @type {(number: number, typed: string[]) => void} */
  function change(number, typed) {
    const work = traceWork(number, typed);
    if (isSaved) save(id, { ...read(id), ...work });
    else showWork(work);
  }

  function unmark() {
    for (const input of inputs) input.removeAttribute("aria-invalid");
    outcome.textContent = isSaved ? trouble(id) : "";
  }

  /** @param {import("../shared/work/work.js").Work} work */
  function showWork({ code = "" }) {
    const lines = code.split("\n");
    const [number, ...typed] = TRACE_LABELS.map(
      (label) => lines.find((line) => line.startsWith(label))?.slice(label.length) ?? "",
    );
    const wanted = /^\d{1,9}$/.test(number) ? Number(number) : opening;
    if (wanted !== seed || !task.textContent) ask(wanted);
    for (const [index, input] of inputs.entries())
      if (input.value !== typed[index]) input.value = typed[index];
    unmark();
  }

  /** @param {number} number */
  function ask(number) {
    seed = number;
    drawn = trace(seed, fires, ROWS);
    task.textContent = traceTask(drawn, fires);
    for (const [index, { row }] of drawn.visits.entries())
      rows[index].title.textContent = `Example ${index + 1}: x = ${pair(row)}, y = ${row[2]}`;
    showWorked(false);
  }

  /** It stops at the first wrong step, since the later ones build on it. */
  function check() {
    unmark();
    const answers = drawn.visits.flatMap(traceAnswers);
    for (const [index, input] of inputs.entries()) {
      if (!input.value.trim()) {
        outcome.textContent = `${index ? "Right so far. Next is" : "Begin with"} ${input.ariaLabel?.toLowerCase()}.`;
        return input.focus();
      }
      const [row, column] = [Math.floor(index / TRACE_COLUMNS.length), index % TRACE_COLUMNS.length];
      const problem = fault(input.value, answers[index], advice(drawn.visits[row], row, fires)[column]);
      input.ariaInvalid = String(Boolean(problem));
      if (problem) {
        outcome.textContent = `${input.ariaLabel}. ${problem}`;
        return input.focus();
      }
    }
    outcome.textContent = "Right: every step follows the rule.";
  }

  // Not random, so that a slide and the speaker's copy of it get the same numbers.
  const fresh = action("New numbers", () => change(seed + 1, []));
  const form = make(
    "form",
    { className: "stage", autocomplete: "off", oninput: () => change(seed, typedSoFar()) },
    task,
    make("div", "cells head", element("span"), ...TRACE_COLUMNS.map((name) => element("b", name))),
    ...rows.map(({ title, inputs }) => make("div", "cells", title, ...inputs)),
    make("div", "buttons", element("button", "Check"), fresh, reveal),
    outcome,
    worked,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    check();
  };
  root.replaceChildren(form);
  showWork(isSaved ? read(id) : {});
  if (isSaved) watch((changed = id) => changed === id && showWork(read(id)));
}

/** @type {(typed: string, answer: number, advice: string) => string} */
function fault(typed, answer, advice) {
  try {
    return readNumber(typed) === answer ? "" : `Not yet. ${advice}`;
  } catch (error) {
    if (error instanceof RangeError) return error.message;
    throw error;
  }
}

/**
 * What to say about each column of a row, when the steps before it are right.
 * @type {(visit: import("../shared/perceptron/rule.js").Visit, row: number, fires: boolean) => string[]}
 */
function advice({ row: [, , label], predicted }, row, fires) {
  const moves = ["rate × (y − ŷ) × x₁", "rate × (y − ŷ) × x₂", "rate × (y − ŷ)"];
  return [
    `Work out w₁x₁ + w₂x₂ + b, with the values ${row ? `after example ${row}` : "at the start"}.`,
    `It is 1 when ${tieRule(fires)}, and otherwise 0.`,
    ...moves.map((move) =>
      label === predicted
        ? "This prediction was right, so there is no update."
        : `Add ${move} to its last value.`,
    ),
  ];
}
