// The controls that pick the label, its classes and the features.
import { element, find } from "../shared/dom.js";

/**
 * See `_describe` in perceptron_course/your_data.py.
 * @typedef {object} Column
 * @property {string} name
 * @property {[string, number][]} classes each with its number of rows
 * @property {number | null} median null if the column is not numbers
 * @property {string} remark
 * @property {boolean} suggested
 */

/** No class has an empty name, so this value stands for a select's other choice. */
const OTHERWISE = "";

export class Choices {
  /** @type {Column[]} */
  #columns = [];
  /** @type {Map<string, HTMLInputElement>} */
  #boxes = new Map();

  /**
   * @param {HTMLFormElement} form
   * @param {() => void} onChange
   */
  constructor(form, onChange) {
    const select = (/** @type {string} */ name) =>
      /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
    this.label = select("label");
    this.positive = select("positive");
    this.negative = select("negative");
    this.above = /** @type {HTMLInputElement} */ (form.elements.namedItem("above"));
    this.list = find(form, '[data-part="features"]');
    this.label.onchange = () => this.#offerClasses();
    this.positive.onchange = () => this.#offerNegatives();
    for (const control of [this.label, this.positive, this.negative, this.list]) {
      control.addEventListener("change", onChange);
    }
    this.above.addEventListener("input", onChange);
  }

  /** @param {{columns: Column[], labels: string[], label: string}} table */
  offer({ columns, labels, label }) {
    this.#columns = columns;
    this.#boxes.clear();
    this.label.replaceChildren(...labels.map((name) => new Option(name, name, false, name === label)));
    this.list.replaceChildren(...columns.map((column) => this.#feature(column)));
    this.#offerClasses();
  }

  get features() {
    return [...this.#boxes].filter(([, box]) => box.checked && !box.disabled).map(([name]) => name);
  }

  /** @returns {import("./script.js").Target} */
  get target() {
    const [label, positive, negative] = [this.label.value, this.positive.value, this.negative.value];
    if (positive === OTHERWISE) return { label, above: this.above.valueAsNumber };
    return negative === OTHERWISE ? { label, positive } : { label, positive, negative };
  }

  get #column() {
    return /** @type {Column} */ (this.#columns.find(({ name }) => name === this.label.value));
  }

  /** @param {Column} column */
  #feature({ name, remark, suggested }) {
    const box = Object.assign(element("input"), { type: "checkbox", checked: suggested });
    this.#boxes.set(name, box);
    const label = element("label");
    label.append(box, element("span", name), " ", element("small", remark));
    return label;
  }

  #offerClasses() {
    const { name: label, classes, median } = this.#column;
    const byNumber = median !== null && classes.length !== 2;
    this.positive.replaceChildren(...classes.map(option));
    if (byNumber) this.positive.add(new Option("above a number", OTHERWISE));
    this.positive.selectedIndex = this.positive.length - 1;
    this.above.value = String(median ?? "");
    for (const { name, median } of this.#columns) {
      const box = /** @type {HTMLInputElement} */ (this.#boxes.get(name));
      box.disabled = name === label || median === null;
      show(box, name !== label);
    }
    this.#offerNegatives();
  }

  #offerNegatives() {
    const byNumber = this.positive.value === OTHERWISE;
    const others = this.#column.classes.filter(([name]) => name !== this.positive.value);
    this.negative.replaceChildren(new Option("all the others", OTHERWISE), ...others.map(option));
    show(this.negative, !byNumber && others.length > 1);
    show(this.above, byNumber);
    this.above.disabled = !byNumber;
  }
}

/** @param {[string, number]} entry */
function option([name, rows]) {
  return new Option(`${name} (${rows.toLocaleString("en")})`, name);
}

/** @type {(control: HTMLElement, shown: boolean) => void} */
function show(control, shown) {
  control.closest("label")?.toggleAttribute("hidden", !shown);
}
