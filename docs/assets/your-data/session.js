// Keeps the table and the work on it while the tab is open, so that a link and Back lose nothing.
import { store } from "../shared/work/store.js";

/**
 * @typedef {object} Work
 * @property {import("./script.js").Options} options
 * @property {import("./choices.js").Picked} picked
 * @property {string} code
 * @property {import("./report.js").Report} [report]
 */

const KEY = `perceptron-course@${location.pathname}#`;
/** Browsers allow about five million characters, and base64 adds a third. */
const MOST_BYTES = 3e6;
const session = store("sessionStorage");
let isTableKept = false;

const get = (/** @type {string} */ name) => session.get(KEY + name);
/** @type {(name: string, value: unknown) => boolean} */
const put = (name, value) => session.put(KEY + name, JSON.stringify(value));

// A larger table cannot be kept, so the browser asks before the reader leaves it behind.
const askFirst = (/** @type {Event} */ event) => event.preventDefault();

/** @param {File | null} file null stands for the penguins */
export function keepTable(file, bytes = new Uint8Array()) {
  forget();
  isTableKept =
    bytes.length <= MOST_BYTES && put("table", file && { name: file.name, base64: toBase64(bytes) });
  if (!isTableKept) addEventListener("beforeunload", askFirst);
}

/** @param {Work} work */
export function keepWork(work) {
  if (isTableKept && !put("work", work)) put("work", { ...work, report: undefined });
}

/** The text in the box of rows, which stays when another table is opened. @param {string} text */
export function keepTyped(text) {
  window.onbeforeunload = put("typed", text) ? null : askFirst;
}

export const keptTyped = () => get("typed") ?? "";

/** @returns {{file: File | null, work: Work | null} | undefined} */
export function kept() {
  const file = get("table");
  if (file === undefined) return undefined;
  const bytes = Uint8Array.from(atob(file?.base64 ?? ""), (letter) => letter.charCodeAt(0));
  return { file: file && new File([bytes], file.name), work: get("work") ?? null };
}

export function forget() {
  removeEventListener("beforeunload", askFirst);
  isTableKept = false;
  for (const name of ["table", "work"]) delete session.all()[KEY + name];
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
