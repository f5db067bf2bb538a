// The ways to give the page a table: choose a file, drop one, or paste or type its rows.
import { button, find } from "../shared/dom.js";

/** More pasted characters than this would make a text area slow, so they are not shown. */
const MOST_SHOWN = 20_000;

/**
 * @param {HTMLFormElement} form
 * @param {(file: File | null) => void} open null stands for the penguins
 */
export function listenForTables(form, open) {
  const input = /** @type {HTMLInputElement} */ (find(form, '[name="file"]'));
  const area = /** @type {HTMLTextAreaElement} */ (find(form, '[name="pasted"]'));
  const openText = (/** @type {string} */ text) => open(new File([text], "pasted.csv"));

  button(form, "choose").onclick = () => input.click();
  button(form, "example").onclick = () => open(null);
  button(form, "typed").onclick = () => (area.value.trim() ? openText(area.value) : area.focus());
  input.onchange = () => {
    if (input.files?.[0]) open(input.files[0]);
    input.value = ""; // So that choosing the same file again, after editing it, is noticed.
  };
  // Several pasted lines are a whole table, which replaces the one before.
  area.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\r\n]/.test(text.trim())) return;
    event.preventDefault();
    area.value = text.length > MOST_SHOWN ? "" : text;
    openText(text);
  };
  for (const type of ["dragover", "drop"]) {
    document.addEventListener(
      type,
      (event) => {
        const dragged = /** @type {DragEvent} */ (event).dataTransfer;
        if (!dragged?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation(); // The editor would insert the file's text.
        if (type === "drop" && dragged.files[0]) open(dragged.files[0]);
      },
      true,
    );
  }
}
