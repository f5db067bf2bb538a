// The "Your data" page. Python reads the table and trains: see perceptron_course/your_data.
import { button, copy, find, findAll, say } from "../shared/dom.js";
import { CodeField } from "../shared/python/code-field.js";
import { runPython, warmUp } from "../shared/python/python.js";
import { Choices } from "./choices.js";
import { ReadingOptions } from "./options.js";
import { paragraphOf, sectionOf } from "./report.js";
import { rowsOf } from "./rows.js";
import { withChoices } from "./script.js";
import { forget, keepTable, keepWork, kept } from "./session.js";
import { listenForTables, TYPED } from "./sources.js";

/** @typedef {import("./report.js").Report} Report */

const MOST_BYTES = 50e6;
const form = /** @type {HTMLFormElement} */ (find(document, "#analysis"));
const part = (/** @type {string} */ name) => find(form, `[data-part="${name}"]`);
const code = new CodeField(/** @type {HTMLTextAreaElement} */ (find(form, ".script textarea")), changed);
const choices = new Choices(form, writeChoices);
const options = new ReadingOptions(part("options"));
const box = /** @type {HTMLTextAreaElement} */ (find(form, '[name="pasted"]'));

/** The reader's file, null for the penguins, or undefined before either. @type {File | null | undefined} */
let source;
/** The same, as Python gets it. @type {{table: string | null, upload?: Blob, excel?: boolean} | undefined} */
let loaded;
/** The rows as they were read, if they came from the box. @type {string | undefined} */
let typed;
const isEdited = () => typed !== undefined && typed !== box.value;
let original = "";
/** The code that Reset replaced. @type {string | undefined} */
let undo;
/** The report that is shown. @type {Report | undefined} */
let report;
/** Reading and running share this, so that only the newest job can show anything. */
let job = new AbortController();

/** @param {string} text */
function filledIn(text) {
  const { features, target } = choices;
  return withChoices(text, { file: source?.name, options: options.values, features, target });
}

function writeChoices() {
  const undone = undo && filledIn(undo); // Or Undo would bring back the earlier choices.
  code.text = filledIn(code.text);
  undo = undone;
  changed();
}

function changed() {
  part("report").classList.toggle("outdated", Boolean(report && (report.code !== code.text || isEdited())));
  if (code.text !== filledIn(original)) undo = undefined;
  button(form, "reset").textContent = undo === undefined ? "Reset" : "Undo reset";
  keepWork({ options: options.values, picked: choices.picked, code: code.text, report });
}

/**
 * Stop the current job and begin another, whose progress shows in `bar`.
 * @param {HTMLElement} bar
 * @param {(ask: (request: object) => Promise<any>, signal: AbortSignal) => Promise<string>} work gives the status
 * @param {(message: string) => void} fail
 */
async function begin(bar, work, fail) {
  job.abort();
  job = new AbortController();
  const { signal } = job;
  const progress = /** @type {HTMLProgressElement} */ (find(bar, "progress"));
  /** @type {(message: string, busy: boolean) => void} */
  const tell = (message, busy) => {
    say(bar, message);
    const [, step, steps] = /(\d+) of (\d+)/.exec(message) ?? [];
    if (steps) progress.value = (Number(step) - 0.5) / Number(steps);
    else progress.removeAttribute("value");
    progress.hidden = !busy;
    button(form, "stop").disabled = !busy;
  };
  const onProgress = (/** @type {string} */ text) => signal.aborted || tell(`${text}…`, true);
  const stopped = () => tell("Stopped.", false);
  signal.addEventListener("abort", stopped);
  onProgress("Starting");
  try {
    const status = await work(
      (request) => runPython(request, { signal, onProgress, onOutput: onProgress }),
      signal,
    );
    if (!signal.aborted) tell(status, false);
  } catch (error) {
    if (signal.aborted) return;
    tell("", false);
    fail(/** @type {Error} */ (error).message);
  } finally {
    signal.removeEventListener("abort", stopped);
  }
}

/**
 * Copy the file's content, so that saving the file again does not break later runs.
 * @param {File | null} file
 * @param {AbortSignal} signal
 */
async function load(file, signal) {
  if (!file) {
    keepTable(null);
    return { table: null };
  }
  if (file.size > MOST_BYTES) {
    throw new Error(`The file is over ${MOST_BYTES / 1e6} MB: keep fewer rows or columns.`);
  }
  const content = await file.arrayBuffer().catch(() => {
    throw new Error("The file has changed, or cannot be opened. Choose it again.");
  });
  signal.throwIfAborted();
  const bytes = new Uint8Array(content);
  keepTable(file, bytes);
  if (file.name === TYPED) typed = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const excel = String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04"; // It is a zip archive.
  return { table: file.name, upload: new Blob([content]), excel };
}

/** @param {import("./session.js").Work | null} [earlier] the work from before the reader left the page */
function read(earlier) {
  const file = source;
  if (file === undefined) return;
  part("source").hidden = false;
  part("table").hidden = button(form, "reread").hidden = true;
  part("name").textContent = file?.name ?? "Penguins";
  for (const name of ["unreadable", "notes", "rows", "failure", "report"]) part(name).replaceChildren();
  report = undefined;
  return begin(
    part("reading"),
    async (ask, signal) => {
      loaded ??= await load(file, signal);
      signal.throwIfAborted();
      if (earlier) keepWork(earlier);
      const reply = await ask({ ...loaded, options: options.values });
      options.offerSheets(reply.sheets);
      if ([reply, ...(reply.columns ?? [])].some(({ option }) => option)) options.reveal();
      part("rows").replaceChildren(...rowsOf(reply, options.values, answer));
      if (reply.error) throw new Error(reply.error);
      original = reply.script;
      part("notes").replaceChildren(...reply.notes.map(paragraphOf));
      choices.offer(reply);
      code.text ||= original;
      if (!earlier) writeChoices();
      say(part("running"), "");
      part("table").hidden = false;
      if (earlier?.report) showReport(earlier.report);
      changed();
      if (earlier === undefined) part("source").scrollIntoView({ block: "start" });
      return reply.size;
    },
    (message) => {
      part("unreadable").textContent = message;
      button(form, "reread").hidden = false;
      part("source").scrollIntoView({ block: "nearest" });
    },
  );
}

/** @param {import("./script.js").Options} values */
function answer(values) {
  options.values = values;
  part("name").focus();
  read();
}

/** @param {Report} made */
function showReport(made) {
  part("report").replaceChildren(...made.sections.map(sectionOf));
  part("failure").textContent = made.error;
  report = made;
  changed();
}

function run() {
  const text = code.text;
  part("failure").replaceChildren();
  part("running").scrollIntoView({ block: "start" });
  begin(
    part("running"),
    async (ask, signal) => {
      const { sections, error } = await ask({ ...loaded, code: text });
      signal.throwIfAborted();
      showReport({ code: text, sections, error });
      return error ? "Stopped with an error." : "Finished.";
    },
    (message) => part("failure").replaceChildren(`${message} Press Run to try again.`),
  );
}

/**
 * @param {File | null} file
 * @param {import("./session.js").Work | null} [earlier]
 */
function open(file, earlier) {
  // A new version of the same table keeps the choices, but its last lines may have moved.
  const { last_line, skip_lines, ...top } = options.values;
  const hasSameTop = file?.name === TYPED && typed?.split("\n")[0] === box.value.split("\n")[0];
  options.values = earlier?.options ?? (hasSameTop ? top : {});
  choices.picked = earlier?.picked ?? (file && file.name === source?.name ? choices.picked : {});
  [source, loaded, typed] = [file, undefined, undefined];
  if (earlier) code.text = earlier.code;
  else if (earlier === undefined) forget();
  const reading = read(earlier);
  if (earlier === undefined) part("source").scrollIntoView({ block: "nearest" });
  return reading;
}

listenForTables(form, open, changed);
part("options").onchange = button(form, "reread").onclick = () => read();
button(form, "remove").onclick = () => {
  job.abort();
  forget();
  source = loaded = typed = report = undefined;
  part("source").hidden = part("table").hidden = true;
  button(form, "choose").focus();
};
button(form, "stop").onclick = () => {
  job.abort();
  button(form, "run").focus();
};
button(form, "copy").onclick = async () => say(part("editing"), await copy(code.text));
button(form, "reset").onclick = () => {
  const [before, after] = [code.text, undo ?? filledIn(original)];
  const undone = undo === undefined && before !== after ? before : undefined;
  code.text = after;
  undo = undone;
  changed();
};
form.onsubmit = async (event) => {
  event.preventDefault();
  if (isEdited()) await open(new File([box.value], TYPED));
  if (!part("table").hidden && form.reportValidity()) run();
};
for (const control of findAll(form, ".drop :is(textarea, button)")) {
  control.addEventListener("focus", warmUp, { once: true });
}
const before = kept();
if (before) open(before.file, before.work);
