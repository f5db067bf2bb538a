// The marking page: takes files, shares the hand-ins among the cores, and answers the buttons.
import { button, findAll, make, saveFile, say } from "../shared/dom.js";
import { downloadText } from "../shared/python/boot.js";
import { feedbackFiles } from "./feedback.js";
import { readDrop } from "./handins.js";
import { judge } from "./judging.js";
import { asCsv, isMarked } from "./report.js";
import { preparePython } from "./sandbox.js";
import { byId, drawMistakes, drawRow, drawSetAside, drawTable } from "./screen.js";

const LANES = Math.min(navigator.hardwareConcurrency || 2, 4);
const SECONDS_FOR_FILES = 180;

const root = byId("marker");
const picker = /** @type {HTMLInputElement} */ (byId("files"));
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));

/** @type {import("./judging.js").Task[]} */
let tasks = [];
/** @type {import("./handins.js").HandIn[]} */
let handIns = [];
/** Files that are not work, each with the reason. @type {string[][]} */
let setAside = [];
/** The lessons that have marks which no downloaded CSV holds. @type {Set<string>} */
const unsaved = new Set();
/** Each drop is read, or refused, as a whole. @type {File[][]} */
let drops = [];
/** @type {AbortController | undefined} */
let running;
/** @type {ReturnType<typeof preparePython> | undefined} */
let prepared;

function shown() {
  const ticked = findAll(byId("lessons"), "label:has(:checked)").map((label) => label.textContent);
  return tasks.filter((task) => !ticked.length || ticked.includes(task.lesson));
}
const waiting = () => handIns.filter((handIn) => !isMarked(handIn, tasks));

/** @param {string} [doing] */
function showProgress(doing) {
  const done = handIns.length - waiting().length;
  const unfinished = done < handIns.length || drops.length > 0;
  Object.assign(progress, { max: handIns.length, value: done, hidden: !running });
  button(root, "stop").disabled = !running;
  button(root, "resume").hidden = Boolean(running) || !unfinished;
  button(root, "clear").disabled = !handIns.length && !setAside.length && !unfinished;
  button(root, "feedback").disabled = !handIns.length || unfinished;
  button(root, "csv").disabled = !handIns.length;
  const verb = running ? "Marking" : unfinished ? "Stopped" : "Finished";
  say(root, doing ?? (handIns.length || unfinished ? `${verb}: ${done} of ${handIns.length} hand-ins.` : ""));
}

/** @param {AbortSignal} signal */
async function startPython(signal) {
  if (!prepared) {
    showProgress("Preparing Python.");
    prepared = preparePython(signal);
  }
  try {
    return await (await prepared)(signal);
  } catch (error) {
    await prepared?.catch(() => {
      prepared = undefined;
    });
    throw error;
  }
}

/**
 * Call a function of perceptron_course/marking, in a Python where no student's code has run.
 * @type {(signal: AbortSignal, name: string, ...values: unknown[]) => Promise<any>}
 */
async function callPython(signal, name, ...values) {
  const python = await startPython(signal);
  return python.ask(SECONDS_FOR_FILES, "call", name, ...values).finally(() => python.close());
}

/** @param {AbortSignal} signal */
async function takeDrop(signal) {
  try {
    const found = await readDrop(drops[0], handIns, (...call) => callPython(signal, ...call));
    signal.throwIfAborted();
    handIns = found.handIns;
    setAside = setAside.concat(found.setAside);
    drawTable(handIns, shown());
    drawSetAside(setAside);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    byId("refusal").textContent = `Nothing was added. ${error.message}`;
  }
  signal.throwIfAborted();
  drops.shift();
}

/** @param {AbortSignal} signal */
async function markWaiting(signal) {
  const queue = waiting();
  const lane = async () => {
    // Files dropped meanwhile are read first, so that they show, or are refused, at once.
    for (let next = queue.shift(); next && !drops.length; next = queue.shift()) {
      const handIn = next;
      const onCell = () => {
        signal.throwIfAborted();
        for (const task of tasks) {
          if (handIn.cells.get(task.id)?.state !== "blank") unsaved.add(task.lesson);
        }
        drawRow(handIn, handIns.indexOf(handIn), shown());
        showProgress();
      };
      await judge(handIn, tasks, { startPython: () => startPython(signal), signal, onCell });
      drawMistakes(handIns, shown());
    }
  };
  await Promise.all(Array.from({ length: LANES }, lane));
}

async function work() {
  if (running) return;
  const run = new AbortController();
  running = run;
  byId("refusal").textContent = "";
  showProgress();
  try {
    if (!tasks.length) {
      tasks = JSON.parse(await downloadText(new URL("../tasks.json", import.meta.url), run.signal));
      for (const title of new Set(tasks.map((task) => task.lesson))) {
        byId("lessons").append(make("label", {}, make("input", { type: "checkbox" }), title));
      }
    }
    while (drops.length || waiting().length) await (drops.length ? takeDrop : markWaiting)(run.signal);
  } catch (error) {
    if (!run.signal.aborted) byId("refusal").textContent = /** @type {Error} */ (error).message;
  }
  run.abort();
  running = undefined;
  drawTable(handIns, shown());
  showProgress();
}

/** @param {FileList | null | undefined} files */
function add(files) {
  if (!files?.length) return;
  drops.push([...files]);
  picker.value = "";
  work();
}

picker.onchange = () => add(picker.files);
button(root, "add").onclick = () => picker.click();
// The whole window takes a drop: on a miss the browser would leave the page, and the marks.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  add(event.dataTransfer?.files);
});
byId("lessons").onchange = () => drawTable(handIns, shown());
button(root, "stop").onclick = () => running?.abort();
button(root, "resume").onclick = work;
button(root, "clear").onclick = () => {
  if (unsaved.size && !confirm("Some marks are not in a downloaded CSV. Clear them anyway?")) return;
  running?.abort();
  [handIns, setAside, drops] = [[], [], []];
  unsaved.clear();
  drawSetAside(setAside);
  byId("refusal").textContent = "";
  drawTable(handIns, shown());
  showProgress();
};
button(root, "csv").onclick = () => {
  saveFile("perceptron-marks.csv", new Blob([asCsv(handIns, shown())], { type: "text/csv" }));
  for (const task of shown()) unsaved.delete(task.lesson);
};
button(root, "feedback").onclick = async () => {
  showProgress("Writing the feedback.");
  try {
    const files = await feedbackFiles(handIns, shown());
    const zip = await callPython(new AbortController().signal, "zip_texts", files);
    saveFile("perceptron-feedback.zip", new Blob([zip], { type: "application/zip" }));
  } catch (error) {
    byId("refusal").textContent = /** @type {Error} */ (error).message;
  }
  showProgress();
};
addEventListener("beforeunload", (event) => {
  // Chrome before 119 asks only if returnValue is set.
  if (unsaved.size) Object.assign(event, { returnValue: true }).preventDefault();
});
// The theme listens on the window for single keys, such as "p" for the previous page.
document.addEventListener("keydown", (event) => {
  if (!(/** @type {Element} */ (event.target).closest(".md-search"))) event.stopPropagation();
});
showProgress();
