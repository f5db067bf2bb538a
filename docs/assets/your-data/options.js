// The controls for the arguments of `read_table`.
import { find, findAll } from "../shared/dom.js";

/** @typedef {import("./script.js").Options} Options */

export class ReadingOptions {
  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    this.fields = /** @type {HTMLInputElement[]} */ (findAll(box, "[name]"));
    this.sheet = /** @type {HTMLSelectElement} */ (find(box, '[name="sheet"]'));
  }

  /** @returns {Options} those that the reader has set */
  get values() {
    const set = this.fields.filter(({ value }) => value);
    return Object.fromEntries(set.map((field) => [field.name, argumentOf(field)]));
  }

  set values(values) {
    this.box.toggleAttribute("open", false);
    this.offerSheets(values.sheet ? [String(values.sheet)] : []);
    for (const field of this.fields) field.value = [values[field.name] ?? ""].flat().join(", ");
    if (String(values.skip_lines) === "") this.values = { ...values, skip_lines: "none" };
  }

  /** @param {string[]} names empty for a text file */
  offerSheets(names) {
    const chosen = this.sheet.value;
    const options = names.map((name) => new Option(name, name, false, name === chosen));
    this.sheet.replaceChildren(new Option("automatic", ""), ...options);
    for (const label of findAll(this.box, "[data-for]")) {
      label.hidden = (label.dataset.for === "workbook") !== names.length > 0;
    }
    if (names.length > 1) this.reveal();
  }

  reveal() {
    this.box.toggleAttribute("open", true);
  }
}

/** @param {HTMLInputElement} field */
function argumentOf({ name, type, value }) {
  if (type === "number") return Number(value);
  if (name !== "skip_lines" || !/^(none|[\d, ]+)$/i.test(value)) return value; // Python refuses other text.
  return (value.match(/\d+/g) ?? []).map(Number);
}
