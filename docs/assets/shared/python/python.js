// Sends jobs to the Python worker, one at a time.
import { find } from "../dom.js";
import { readState, saveState } from "../work/storage.js";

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

/** A reader who has run code before will do so again, and their browser has the files already. */
export function warmUpIfUsedBefore() {
  if (!readState(USED)) return;
  const whenVisible = () => document.hidden || warmUp();
  const afterLoading = () => {
    whenVisible();
    if (document.hidden) document.addEventListener("visibilitychange", whenVisible, { once: true });
  };
  if (document.readyState === "complete") afterLoading();
  else addEventListener("load", afterLoading);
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
  return files;
}

async function load() {
  const files = pythonFiles();
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  loading = "Downloading Python";
  await ask(worker, { files }, undefined, ({ progress }) => {
    loading = progress;
    reportLoading(progress);
  });
  loading = "";
  return worker;
}

/**
 * Post a request and wait for its reply. A worker that fails, or will not stop, is ended.
 * @param {Worker} worker
 * @param {object} request
 * @param {AbortSignal | undefined} signal
 * @param {(news: any) => void} onNews called for each message before the reply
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
      worker.onerror = () => reject(new Error("Could not download the Python worker."));
      worker.onmessage = ({ data }) => {
        if (data.failure) reject(new Error(data.failure));
        else if ("reply" in data) resolve(data.reply);
        else onNews(data);
      };
      worker.postMessage(request);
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
