// The "Your data" page. Python reads the table and does the sums: see perceptron_course/your_data.py.
import { button, copy, find, findAll, say } from "../shared/dom.js";
import { runPython, warmUp } from "../shared/python/python.js";
import { Choices } from "./choices.js";
import { Code } from "./code.js";
import { sectionOf, tableOf } from "./report.js";
import { withChoices } from "./script.js";

const MOST_BYTES = 50e6;
const form = /** @type {HTMLFormElement} */ (find(document, "#analysis"));
const part = (/** @type {string} */ name) => find(form, `[data-part="${name}"]`);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const code = new Code(/** @type {HTMLTextAreaElement} */ (find(form, ".script textarea")), markIfOutdated);
const choices = new Choices(form, writeChoices);

/** The reader's table, or null for the penguins. @type {File | null | undefined} */
let source;
/** The same, as Python gets it. @type {{name: string, base64: string} | null} */
let table = null;
let original = "";
/** The code that Reset replaced. @type {string | undefined} */
let undo;
/** The code whose report is shown. @type {string | undefined} */
let reported;
/** Reading and running share this, so that only the newest job can show anything. */
let job = new AbortController();

/** @returns {import("./script.js").Options} */
function options() {
  const [encoding, decimal, line] = ["encoding", "decimal", "header_line"].map((name) => field(name).value);
  return {
    ...(encoding && { encoding }),
    ...(decimal && { decimal }),
    ...(line && { header_line: Number(line) }),
  };
}

/** @param {string} text */
function filledIn(text) {
  return withChoices(text, {
    file: table?.name,
    options: options(),
    features: choices.features,
    target: choices.target,
  });
}

function writeChoices() {
  code.text = filledIn(code.text);
  markIfOutdated();
}

function markIfOutdated() {
  part("report").classList.toggle("outdated", reported !== undefined && reported !== code.text);
  if (code.text !== filledIn(original)) undo = undefined;
  button(form, "reset").textContent = undo === undefined ? "Reset" : "Undo reset";
}

/**
 * End the job in hand and begin another, whose progress shows in `bar`.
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

/** @type {(file: File) => Promise<string>} */
function base64(file) {
  if (file.size > MOST_BYTES)
    throw new Error(`The file is over ${MOST_BYTES / 1e6} MB: keep fewer rows or columns.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("The file has changed, or cannot be opened. Choose it again."));
    reader.readAsDataURL(file);
  });
}

function read() {
  const file = source;
  if (file === undefined) return;
  part("table").hidden = button(form, "reread").hidden = true;
  for (const name of ["unreadable", "failure", "report"]) part(name).replaceChildren();
  reported = undefined;
  const offerOptions = (/** @type {string} */ message) => {
    if (/set (encoding|decimal|header_line)/.test(message)) part("options").toggleAttribute("open", true);
  };
  begin(
    part("reading"),
    async (ask, signal) => {
      const packed = file && { name: file.name, base64: await base64(file) };
      signal.throwIfAborted();
      const reply = await ask({ table: packed, options: options() });
      if (reply.error) throw new Error(reply.error);
      [table, original] = [packed, reply.script];
      part("head").replaceChildren(tableOf(reply.head, "The first rows"));
      choices.offer(reply);
      offerOptions(part("features").textContent);
      code.text ||= original;
      writeChoices();
      say(part("running"), "");
      part("table").hidden = false;
      return `${file?.name ?? "Penguins"}: ${reply.summary}`;
    },
    (message) => {
      part("unreadable").textContent = message;
      button(form, "reread").hidden = false;
      offerOptions(message);
    },
  );
}

function run() {
  const text = code.text;
  part("failure").replaceChildren();
  part("running").scrollIntoView({ block: "start" });
  begin(
    part("running"),
    async (ask, signal) => {
      const { sections, error } = await ask({ table, code: text });
      const shown = await Promise.all(sections.map(sectionOf));
      signal.throwIfAborted();
      part("report").replaceChildren(...shown);
      part("failure").textContent = error;
      reported = text;
      markIfOutdated();
      return error ? "Stopped with an error." : "Finished.";
    },
    (message) => part("failure").replaceChildren(`${message} Press Run to retry.`),
  );
}

/** @param {File | null} file */
function open(file) {
  source = file;
  for (const name of ["file", "encoding", "decimal", "header_line"]) field(name).value = "";
  read();
}

/** @param {string} text */
function openPasted(text) {
  if (text.trim()) open(new File([text], "pasted.csv"));
}

field("file").onchange = () => {
  const file = field("file").files?.[0];
  if (file) open(file);
};
// A large table would make a text area crawl, and would be added to the one pasted before.
field("pasted").onpaste = (event) => {
  event.preventDefault();
  field("pasted").value = "";
  openPasted(event.clipboardData?.getData("text/plain") ?? "");
};
field("pasted").onchange = () => openPasted(field("pasted").value);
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
part("options").onchange = button(form, "reread").onclick = read;
button(form, "example").onclick = () => open(null);
button(form, "stop").onclick = () => {
  job.abort();
  button(form, "run").focus();
};
button(form, "copy").onclick = async () => say(part("editing"), await copy(code.text));
button(form, "reset").onclick = () => {
  const [before, after] = [code.text, undo ?? filledIn(original)];
  code.text = after;
  undo = undo === undefined && before !== after ? before : undefined;
  markIfOutdated();
};
form.onsubmit = (event) => {
  event.preventDefault();
  if (!part("table").hidden) run();
};
for (const control of findAll(form, ".drop :is(input, textarea, button)")) {
  control.addEventListener("focus", warmUp, { once: true });
}
