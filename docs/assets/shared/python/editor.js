// CodeMirror, loaded on first use through the page's import map.
import { button, find, intercept } from "../dom.js";
import { downloadAll } from "./boot.js";

const COLOURS = {
  keyword: "keyword",
  string: "string",
  number: "number",
  bool: "keyword",
  comment: "comment",
};
/** @type {ReturnType<typeof download> | undefined} */
let loading;
/** Settles once no mouse button or finger is down. @type {Promise<unknown> | undefined} */
let released;

/** Whether the reader is moving through the page with Tab. An editor must then let them pass. */
let passing = false;

intercept("keydown", ({ key, target }) => {
  if (key === "Tab") passing ||= !(target instanceof Element && target.closest(".cm-editor"));
  else if (key !== "Shift") passing = key === "Escape";
});
intercept("keydown", runOnEnter);
intercept("beforeinput", () => (passing = false));
intercept("pointerdown", () => {
  passing = false;
  released = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel", "contextmenu"])
      addEventListener(type, resolve, { once: true });
  });
});

/** Ctrl+Enter and Shift+Enter press Run, in the plain text area too. @param {KeyboardEvent} event */
function runOnEnter(event) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
  const code = /** @type {Element} */ (event.target).closest(".cm-editor, :is(.block, .script) > textarea");
  const box = code?.closest(".block, form");
  if (box) event.preventDefault(); // CodeMirror then leaves the key alone.
  if (box && !event.repeat) button(box, "run").click();
}

/** The exports of the editor's packages, merged. */
async function download() {
  // A browser remembers a failed import until the page is reloaded, but not a failed fetch.
  await downloadAll(JSON.parse(find(document, 'script[type="importmap"]').textContent).imports);
  const [view, commands, language, python, highlight] = await Promise.all([
    import("@codemirror/view"),
    import("@codemirror/commands"),
    import("@codemirror/language"),
    import("@codemirror/lang-python"),
    import("@lezer/highlight"),
  ]);
  return { ...view, ...commands, ...language, ...python, ...highlight };
}

/**
 * Replace a text area with the editor, keeping its text, selection and focus.
 * @param {HTMLTextAreaElement} area
 * @param {() => void} onChange
 * @returns {Promise<import("@codemirror/view").EditorView>}
 */
export async function upgrade(area, onChange) {
  loading ??= download();
  const cm = await loading.catch((error) => {
    loading = undefined;
    throw error;
  });
  // The click that focused the area has yet to place the caret, or may be dragging a selection.
  await released;
  await new Promise((resolve) => setTimeout(resolve));
  const style = Object.entries(COLOURS).map(([tag, name]) => ({
    tag: cm.tags[/** @type {keyof typeof COLOURS} */ (tag)],
    color: `var(--md-code-hl-${name}-color)`,
  }));
  const view = new cm.EditorView({
    doc: area.value,
    selection: { anchor: area.selectionStart, head: area.selectionEnd },
    extensions: [
      cm.pythonLanguage,
      cm.lineNumbers(),
      cm.history(),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.syntaxHighlighting(cm.HighlightStyle.define(style)),
      cm.keymap.of([
        {
          key: "Tab",
          run: (view) => !passing && cm.indentMore(view),
          shift: (view) => !passing && cm.indentLess(view),
        },
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.EditorView.contentAttributes.of({
        "aria-label": "Your Python code. To leave, press Escape and then Tab.",
        tabindex: "0",
      }),
      cm.EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
  const focused = document.activeElement === area;
  area.replaceWith(view.dom);
  if (focused) view.focus();
  return view;
}
