// The controls that pick the label, its classes and the features.
import { element, find, make } from "../shared/dom.js";

/**
 * See `Offer` in perceptron_course/your_data/suggestions.py.
 * @typedef {object} Column
 * @property {string} name
 * @property {[string, number][]} classes each with its number of rows
 * @property {string} positive
 * @property {number | null} threshold null if the label cannot be split at a number
 * @property {boolean} usable
 * @property {boolean} suggested
 * @property {string} remark
 * @property {string} option
 * @property {number | null} copies
 */

/**
 * What the reader has set. Everything else follows the suggestions.
 * @typedef {object} Picked
 * @property {string} [label]
 * @property {string} [positive]
 * @property {string} [negative]
 * @property {string} [above]
 * @property {[string, boolean][]} [ticks]
 */

/** No class has an empty name, so this value stands for a select's other choice. */
const OTHERWISE = "";
const NO_LABEL = { name: "", classes: [], positive: "", threshold: null, copies: null };

export class Choices {
  /** It outlives reading the same table again with other options. @type {Picked} */
  picked = {};
  /** @type {{columns: Column[], labels: string[], label: string}} */
  #table = { columns: [], labels: [], label: "" };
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
    this.label.onchange = () => {
      this.picked = { label: this.label.value, ticks: this.picked.ticks };
      this.#offerClasses();
      this.#offerFeatures();
    };
    this.positive.onchange = () => {
      this.#pick({ positive: this.positive.value });
      this.#offerNegatives();
    };
    this.negative.onchange = () => this.#pick({ negative: this.negative.value });
    this.above.oninput = () => this.#pick({ above: this.above.value });
    for (const control of [this.label, this.positive, this.negative, this.list]) {
      control.addEventListener("change", onChange);
    }
    this.above.addEventListener("input", onChange);
  }

  /** @param {{columns: Column[], labels: string[], label: string}} table */
  offer(table) {
    this.#table = table;
    if (!table.labels.includes(this.picked.label ?? "")) this.picked = { ticks: this.picked.ticks };
    this.label.replaceChildren(...table.labels.map((name) => new Option(name, name)));
    if (!table.label) this.label.add(new Option("Choose the column to predict", ""), 0);
    this.label.value = this.picked.label ?? table.label;
    this.#offerClasses();
    this.#offerFeatures();
  }

  get features() {
    return [...this.#boxes].filter(([, box]) => box.checked).map(([name]) => name);
  }

  /** @returns {import("./script.js").Target} */
  get target() {
    const [label, positive, negative] = [this.label.value, this.positive.value, this.negative.value];
    if (!label) return { label };
    if (positive === OTHERWISE) return { label, above: this.above.value ? this.above.valueAsNumber : null };
    return negative === OTHERWISE ? { label, positive } : { label, positive, negative };
  }

  get #column() {
    return this.#table.columns.find(({ name }) => name === this.label.value) ?? NO_LABEL;
  }

  /** A class belongs to its label, so the label is remembered too. @param {Picked} choice */
  #pick(choice) {
    Object.assign(this.picked, { label: this.label.value }, choice);
  }

  #offerClasses() {
    const { classes, positive, threshold } = this.#column;
    this.positive.replaceChildren(...classes.map(option));
    if (threshold !== null) this.positive.add(new Option("above a number", OTHERWISE));
    choose(this.positive, this.picked.positive, positive);
    this.above.value = this.picked.above || String(threshold ?? "");
    this.#offerNegatives();
  }

  #offerNegatives() {
    const byNumber = this.label.value !== "" && this.positive.value === OTHERWISE;
    const others = this.#column.classes.filter(([name]) => name !== this.positive.value);
    this.negative.replaceChildren(new Option("all the others", OTHERWISE), ...others.map(option));
    choose(this.negative, this.picked.negative, OTHERWISE);
    show(this.negative, !byNumber && others.length > 1);
    show(this.positive, this.label.value !== "");
    show(this.above, byNumber);
    this.above.disabled = !byNumber;
  }

  #offerFeatures() {
    const [label, ticks] = [this.#column, new Map(this.picked.ticks)];
    this.#boxes.clear();
    this.list.replaceChildren();
    for (const { name, usable, suggested, remark, copies } of this.#table.columns) {
      if (name === label.name) continue;
      const isCopy = copies !== null && copies === label.copies;
      const checked = usable && (ticks.get(name) ?? (suggested && !isCopy));
      const box = make("input", { type: "checkbox", checked, disabled: !usable });
      box.onchange = () => {
        this.picked.ticks = [...ticks.set(name, box.checked)];
      };
      this.#boxes.set(name, box);
      const reason = isCopy ? "A copy of the label: it would give the answer away." : remark;
      this.list.append(make("label", {}, box, element("span", name), " ", element("small", reason)));
    }
  }
}

/** @param {[string, number]} entry */
function option([name, rows]) {
  return new Option(`${name} (${rows.toLocaleString("en")})`, name);
}

/** @type {(select: HTMLSelectElement, wanted: string | undefined, otherwise: string) => void} */
function choose(select, wanted, otherwise) {
  select.value = [...select.options].find(({ value }) => value === wanted)?.value ?? otherwise;
}

/** @type {(control: HTMLElement, shown: boolean) => void} */
function show(control, shown) {
  control.closest("label")?.toggleAttribute("hidden", !shown);
}
