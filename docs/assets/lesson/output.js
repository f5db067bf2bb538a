// What a block printed and drew, with a line that says whose code made it.
import { find, make } from "../shared/dom.js";
import { paint } from "../shared/drawing/paint.js";

/**
 * What one step gave. See perceptron_course/runtime/page.py.
 * @typedef {object} Result
 * @property {boolean} [own] whether it differs from the published page's
 * @property {string} [output]
 * @property {string} [error]
 * @property {string} [needs] a name that a failed block above should have made
 * @property {any[]} [charts]
 * @property {string[][]} [table]
 * @property {string} [text] a value, or a control's settings
 */

export class Output {
  /** The code whose run is shown, or nothing for the published output. @type {string | undefined} */
  madeBy;
  #own = false;
  #note = make("p", "origin needs-js");
  #drawings = make("div", "drawings needs-js");
  #pre;
  #text;
  #published;

  /** @param {HTMLElement} pre */
  constructor(pre) {
    this.#pre = pre;
    this.#text = find(pre, "samp");
    this.#published = this.#text.textContent;
    pre.classList.add("live");
    pre.before(this.#note);
    pre.after(this.#drawings);
    if (this.#published) this.#drawings.after(make("pre", "output published", this.#published));
  }

  /**
   * @param {string | undefined} code that gave this result
   * @param {Result} result with no `output`, the published text is shown
   */
  show(code, { own = false, output = this.#published, error = "", needs, charts = [] }) {
    [this.madeBy, this.#own] = [code, own];
    const fault = needs ? lacking(needs) : error;
    this.#text.textContent = output + (fault && output && !output.endsWith("\n") ? "\n" : "") + fault;
    this.#pre.hidden = !this.#text.textContent;
    this.#drawings.replaceChildren(...charts.map((chart) => paint(chart, "A figure drawn by your code.")));
  }

  get text() {
    return this.#text.textContent;
  }

  restore() {
    this.show(undefined, {});
  }

  /** @param {string} text */
  print(text) {
    this.#text.append(text);
    this.#pre.hidden = false;
  }

  /**
   * @param {string} code the block's present code
   * @param {boolean} edited
   */
  label(code, edited) {
    const outdated = this.madeBy === undefined ? edited : this.madeBy !== code;
    let note = this.#own ? "Your run" : "";
    if (outdated)
      note =
        this.madeBy === undefined
          ? "From the original code. Run to see yours."
          : "From before your last change.";
    this.#note.textContent = this.#pre.hidden && !this.#drawings.firstChild ? "" : note;
    this.#note.classList.toggle("outdated", outdated);
  }
}

/** @type {(name: string) => string} */
export function lacking(name) {
  return `This needs “${name}” from a block above, which stopped with an error. Fix or reset that block.`;
}
