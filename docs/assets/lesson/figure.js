// A figure or table that a reader's run can redraw. The published parts stay in it, for Reset and print.
import { element, find, findAll, make, scrollingTable } from "../shared/dom.js";
import { paint } from "../shared/drawing/paint.js";
import { lacking } from "./output.js";

/** @typedef {import("./output.js").Result} Result */

export class Figure {
  #body = make("div", "own needs-js");
  #caption = make("div", "own caption needs-js");
  #words = element("span");
  #reset = element("button");
  #note = make("div", "controls origin needs-js", this.#words, this.#reset);
  #swap = make("button", "swap");
  #published;

  /**
   * @param {HTMLElement} root
   * @param {() => void} resetPage
   */
  constructor(root, resetPage) {
    this.root = root;
    this.#published = find(root, "figcaption");
    this.isTable = root.id.startsWith("table-");
    /** The steps that compute the caption's values. */
    this.values = findAll(this.#published, "[data-value]").flatMap(stepsOf);
    this.#swap.onclick = () => this.#preferStill(!root.classList.contains("still"));
    this.#reset.onclick = resetPage;
  }

  get changed() {
    return this.#note.isConnected;
  }

  restore() {
    for (const part of [this.#note, this.#body, this.#caption, this.#swap]) part.remove();
    this.root.classList.remove("redrawn", "recaptioned", "still");
  }

  /**
   * @param {Result} result of the figure's block. Only a changed one, or the one asked for, has contents.
   * @param {(step: number) => Result | undefined} resultOf
   * @param {boolean} edited whether the run had any edits
   * @param {boolean} rewritten whether one of them is in the figure's own block
   */
  show(result, resultOf, edited, rewritten) {
    const ran = "output" in result;
    const fault = ran ? this.#fault(result) : "";
    const recaptioned = !fault && edited && (result.own || this.values.some((step) => resultOf(step)?.own));
    this.restore();
    if (!ran && !recaptioned) return;
    if (recaptioned) {
      this.#caption.replaceChildren(...this.#published.cloneNode(true).childNodes);
      for (const value of findAll(this.#caption, "[data-value]")) recompute(value, resultOf);
      this.#published.before(this.#caption);
      this.root.classList.add("recaptioned");
    }
    const numbers = this.values.length ? "numbers are yours, but its words" : "words";
    const account = recaptioned
      ? `Your run. The caption's ${numbers} describe the original.`
      : "Your run, with the same result as the original.";
    this.#words.textContent = fault ? `This is still the original. ${fault}` : account;
    this.#reset.textContent = edited ? "Reset the page's code" : "Show the original";
    this.root.prepend(this.#note);
    // A control knows nothing of the figure's own code, so after an edit there it may show something else.
    if ((fault || rewritten) && this.root.querySelector(".control")) {
      this.#preferStill(true);
      if (!fault) this.#reset.before(this.#swap);
    }
    if (!ran || fault) return;
    const label = `${find(this.#published, "b").textContent} Drawn by your run.`;
    if (this.isTable) this.#body.replaceChildren(scrollingTable(result.table ?? []));
    else this.#body.replaceChildren(...(result.charts ?? []).map((chart) => paint(chart, label)));
    this.#note.after(this.#body);
    this.root.classList.add("redrawn");
  }

  /** A figure shows its still picture or its control, never both. @param {boolean} still */
  #preferStill(still) {
    this.root.classList.toggle("still", still);
    this.#swap.textContent = still ? "Show the interactive picture" : "Show what your code draws";
  }

  /** @param {Result} result */
  #fault(result) {
    const { table, charts } = result;
    if (failure(result)) return failure(result);
    if (this.isTable) return table ? "" : "Its code no longer ends with a Table.";
    return charts?.length ? "" : "Its code no longer draws a figure.";
  }
}

/** Why a step stopped, if it did. @type {(result?: Result) => string} */
function failure(result) {
  if (result?.needs) return lacking(result.needs);
  if (!result?.error) return "";
  const line = result.error.split("\n").find((line) => /^\w+(\.\w+)*(:|$)/.test(line));
  return `Its code stopped with an error: ${line ?? ""}`;
}

/**
 * Give a control the settings from a reader's run. With no result, it goes back to the published ones.
 * @type {(control: HTMLElement | undefined, result: Result | undefined) => void}
 */
export function showInControl(control, result) {
  // The settings raise a ValueError to say why the control cannot show a run.
  const detail = { text: result?.text, fault: failure(result).replace(/^.*?: ValueError: /, "") };
  control?.dispatchEvent(new CustomEvent("settings", { detail }));
}

/**
 * The steps that compute a block, a figure, a control, a value, or a formula's values.
 * @type {(part: HTMLElement) => number[]}
 */
export function stepsOf({ dataset }) {
  return (dataset.value ?? dataset.step ?? dataset.settingsStep ?? "").split(" ").map(Number);
}

/** @type {(value: HTMLElement, resultOf: (step: number) => Result | undefined) => void} */
function recompute(value, resultOf) {
  const results = stepsOf(value).map(resultOf);
  if (results.every((result) => result && !result.own)) return;
  const texts = results.map((result) => result?.text ?? "?");
  if (value.localName !== "math") value.textContent = texts[0];
  else value.replaceWith(make("s", {}, value.cloneNode(true)), ` (your run has ${texts.join(" and ")})`);
}
