// Sends jobs to the Python worker, one at a time.
import { find } from "../dom.js";
import { readState, saveState } from "../work/storage.js";
import { downloadAll, downloadError } from "./boot.js";

/**
 * @typedef {object} Watcher
 * @property {AbortSignal} signal stops the job
 * @property {(text: string) => void} onProgress
 * @property {(text: string) => void} onOutput
 * @property {(results: Record<string, any>) => void} [onResults] for a job that runs a page
 * @property {(step: number) => void} [onStep] for the same: this step starts to run
 */

/** How long a stopped job has to end by itself, which keeps Python loaded, in milliseconds. */
const PATIENCE = 3000;
/** How long code must stay on screen before Python starts to load, in milliseconds. */
const MOMENT = 1000;
/** Python's files, in the order in which they are needed. */
const STAGES = [["loader", "glue", "wasm", "lock", "stdlib"], ["numpy"], ["course"]];
const WORKER = new URL("worker.js", import.meta.url);
const USED = "python-used";
/** @type {Promise<Worker> | undefined} */
let python;
let loading = "";
/** @type {(text: string) => void} */
let reportLoading = () => {};
let queue = Promise.resolve();

/** Start loading Python, for a reader who is about to need it. */
export function warmUp() {
  start().catch(() => {}); // The first job tries again, and reports the cause.
}

/**
 * Load Python while the reader reads, unless their data may be costly: on a phone, or when the
 * browser asks to save it. A reader who has run code before has the files, so they do not wait.
 * @param {Element[]} blocks the page's code that can run
 */
export function warmUpWhenSeen(blocks) {
  const [used, { connection }] = [readState(USED), /** @type {any} */ (navigator)];
  const savesData = connection?.saveData || matchMedia("(pointer: coarse)").matches;
  if (!blocks.length || (savesData && !used)) return;
  const timers = new Map();
  // An observer reports nothing while its tab is hidden.
  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      clearTimeout(timers.get(target));
      if (isIntersecting) timers.set(target, setTimeout(seen, used ? 0 : MOMENT));
    }
  });
  const seen = () => {
    observer.disconnect();
    timers.forEach(clearTimeout);
    warmUp();
  };
  for (const part of used ? [document.body] : blocks) observer.observe(part);
}

/**
 * @param {object} job see perceptron_course/browser
 * @param {Watcher} watcher
 * @returns {Promise<any>} the reply; rejects if Python fails to load or the job is stopped
 */
export function runPython(job, watcher) {
  watcher.onProgress("Waiting for other code to finish or be stopped");
  return new Promise((resolve, reject) => {
    watcher.signal.addEventListener("abort", () => reject(watcher.signal.reason));
    queue = queue.then(() => perform(job, watcher)).then(resolve, reject);
  });
}

/** @type {(job: object, watcher: Watcher) => Promise<unknown>} */
async function perform(job, { signal, onProgress, onOutput, onResults, onStep }) {
  signal.throwIfAborted();
  const started = start();
  reportLoading = (text) => signal.aborted || onProgress(text);
  if (loading) onProgress(loading);
  const worker = await started.finally(() => {
    reportLoading = () => {};
  });
  signal.throwIfAborted();
  saveState(USED, true);
  onProgress("Running");
  return ask(worker, { job }, signal, (news) => {
    if (signal.aborted) return;
    if (news.results) onResults?.(news.results);
    else if ("step" in news) onStep?.(news.step);
    else if ("output" in news) onOutput(news.output);
  });
}

/** @returns {Promise<Worker>} */
function start() {
  python ??= load().catch((error) => {
    python = undefined;
    throw error;
  });
  return python;
}

/** @returns {Record<string, string>} the full address of each of Python's files, by name */
export function pythonFiles() {
  const files = JSON.parse(find(document, "#python-files").textContent);
  if (!files.numpy) {
    throw new Error("NumPy for the browser is missing. Build the site once with a network connection.");
  }
  for (const name in files) files[name] &&= new URL(files[name], document.baseURI).href;
  return { ...files, course: new URL("../../course.zip.gz", import.meta.url).href };
}

/** The page downloads the files of one stage while the worker is busy with the stage before. */
async function load() {
  const addresses = pythonFiles();
  const worker = new Worker(WORKER, { type: "module" });
  let received = 0;
  const onBytes = (/** @type {number} */ count) => {
    received += count;
    report(`Downloading Python: ${Math.floor(received / 1e6)} MB`);
  };
  /** @type {Promise<any>} */
  let downloaded = Promise.resolve();
  const requests = STAGES.map((names) => {
    const stage = Object.fromEntries(names.map((name) => [name, addresses[name]]));
    downloaded = downloaded.then(async () => ({ files: await downloadAll(stage, { onBytes }), addresses }));
    return downloaded;
  });
  report("Downloading Python");
  downloaded.then(() => report("Starting Python")).catch(() => {}); // `ask` reports a failure.
  for (const request of requests) await ask(worker, request);
  loading = "";
  return worker;
}

/** @param {string} progress */
function report(progress) {
  if (progress !== loading) reportLoading(progress);
  loading = progress;
}

/**
 * Post a request and wait for its reply. A worker that fails, or will not stop, is ended.
 * @param {Worker} worker
 * @param {object | Promise<object>} request
 * @param {AbortSignal} [signal]
 * @param {(news: any) => void} [onNews] called for each message before the reply
 */
async function ask(worker, request, signal, onNews) {
  let [deadline, stop] = [0, () => {}];
  try {
    return await new Promise((resolve, reject) => {
      // Interrupting Python needs headers that a static host cannot set.
      stop = () => {
        worker.postMessage({});
        deadline = setTimeout(reject, PATIENCE);
      };
      signal?.addEventListener("abort", stop);
      worker.onerror = () => reject(downloadError(WORKER));
      worker.onmessage = ({ data }) => {
        if (data.failure) reject(new Error(data.failure));
        else if ("reply" in data) resolve(data.reply);
        else onNews?.(data);
      };
      Promise.resolve(request)
        .then((ready) => worker.postMessage(ready))
        .catch(reject);
    });
  } catch (error) {
    worker.terminate();
    python = undefined;
    throw error;
  } finally {
    worker.onmessage = null;
    clearTimeout(deadline);
    signal?.removeEventListener("abort", stop);
  }
}
