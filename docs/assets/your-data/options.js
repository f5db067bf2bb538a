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
    return Object.fromEntries(
      set.map(({ name, type, value }) => [name, type === "number" ? Number(value) : value]),
    );
  }

  set values(values) {
    this.box.toggleAttribute("open", false);
    this.offerSheets(values.sheet ? [String(values.sheet)] : []);
    for (const field of this.fields) field.value = String(values[field.name] ?? "");
  }

  /** @param {string[]} names empty for a text file */
  offerSheets(names) {
    const chosen = this.sheet.value;
    const options = names.map((name) => new Option(name, name, false, name === chosen));
    this.sheet.replaceChildren(new Option("the first with a table", ""), ...options);
    for (const label of findAll(this.box, "[data-for]")) {
      label.hidden = (label.dataset.for === "workbook") !== names.length > 0;
    }
    if (names.length > 1) this.reveal();
  }

  reveal() {
    this.box.toggleAttribute("open", true);
  }
}
