// The ways to give the page a table: choose a file, drop one, or paste or type its rows.
import { button, find, intercept } from "../shared/dom.js";
import { keepTyped, keptTyped } from "./session.js";

/** More pasted characters than this would make a text area slow, so they are not shown. */
const MOST_SHOWN = 20_000;
/** The name of the file that holds the rows in the box. */
export const TYPED = "typed rows.csv";

/**
 * @param {HTMLFormElement} form
 * @param {(file: File | null) => void} open null stands for the penguins
 * @param {() => void} onType
 */
export function listenForTables(form, open, onType) {
  const input = /** @type {HTMLInputElement} */ (find(form, '[name="file"]'));
  const area = /** @type {HTMLTextAreaElement} */ (find(form, '[name="pasted"]'));
  const openTyped = () => (area.value.trim() ? open(new File([area.value], TYPED)) : area.focus());

  button(form, "choose").onclick = () => input.click();
  button(form, "example").onclick = () => open(null);
  button(form, "typed").onclick = openTyped;
  input.onchange = () => {
    if (input.files?.[0]) open(input.files[0]);
    input.value = ""; // So that choosing the same file again, after editing it, is noticed.
  };
  area.value = keptTyped();
  area.oninput = () => {
    keepTyped(area.value);
    onType();
  };
  area.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length > MOST_SHOWN) {
      event.preventDefault();
      open(new File([text], "pasted.csv"));
    } else if (/[\r\n]/.test(text.trim())) setTimeout(openTyped); // After the browser has pasted it.
  };
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    intercept(type, (event) => {
      const dragged = event.dataTransfer;
      if (!dragged?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation(); // The editor would insert the file's text.
      if (type === "drop" && dragged.files[0]) open(dragged.files[0]);
    });
  }
}
