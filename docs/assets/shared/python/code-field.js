// A reader's Python: a plain text area, until they reach for it and the editor loads.
import { upgrade } from "./editor.js";

export class CodeField {
  /** @type {import("@codemirror/view").EditorView | undefined} */
  editor;

  /**
   * @param {HTMLTextAreaElement} area
   * @param {() => void} onChange
   * @param {(state: "loading" | "ready" | "failed") => void} [onEditor]
   */
  constructor(area, onChange, onEditor) {
    this.area = Object.assign(area, { oninput: onChange, spellcheck: false, wrap: "off" });
    for (const help of ["autocapitalize", "autocorrect"]) area.setAttribute(help, "off");
    const load = async () => {
      onEditor?.("loading");
      this.editor = await upgrade(area, onChange).catch(() => undefined);
      if (!this.editor) area.addEventListener("focus", load, { once: true }); // The plain area works meanwhile.
      onEditor?.(this.editor ? "ready" : "failed");
    };
    area.addEventListener("focus", load, { once: true });
  }

  get text() {
    return this.editor?.state.doc.toString() ?? this.area.value;
  }

  set text(insert) {
    this.editor?.dispatch({ changes: { from: 0, to: this.editor.state.doc.length, insert } });
    Object.assign(this.area, { value: insert, rows: insert.split("\n").length });
  }
}
