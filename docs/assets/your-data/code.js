// The page's Python: a plain text area, until the reader reaches for it and the editor loads.
import { upgrade } from "../shared/python/editor.js";

export class Code {
  #area;
  /** @type {import("@codemirror/view").EditorView | undefined} */
  #editor;

  /**
   * @param {HTMLTextAreaElement} area
   * @param {() => void} onChange
   */
  constructor(area, onChange) {
    this.#area = area;
    area.oninput = onChange;
    const load = async () => {
      try {
        this.#editor = await upgrade(area, onChange);
      } catch {
        area.addEventListener("focus", load, { once: true }); // The plain area works meanwhile.
      }
    };
    area.addEventListener("focus", load, { once: true });
  }

  get text() {
    return this.#editor?.state.doc.toString() ?? this.#area.value;
  }

  set text(insert) {
    this.#editor?.dispatch({ changes: { from: 0, to: this.#editor.state.doc.length, insert } });
    Object.assign(this.#area, { value: insert, rows: insert.split("\n").length });
  }
}
