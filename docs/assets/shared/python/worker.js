// Python lives here, off the page's thread, so that an endless loop cannot freeze the page.
import { boot, download, install } from "./boot.js";

/** How long a page's job may go on before it looks for a request to stop, in milliseconds. */
const LISTEN_EVERY = 50;
const UPLOAD = "/tmp/upload";
let stopping = false;
/** @type {import("pyodide").PyodideAPI} */
let python;
/** perceptron_course.browser @type {import("pyodide/ffi").PyProxy} */
let course;
/** The address of the library that reads .xlsx files, until it is installed. @type {string | undefined} */
let excel;

/** @param {Record<string, string>} addresses */
async function start(addresses) {
  const { excel: later, ...needed } = addresses;
  excel = later;
  let received = 0;
  const onBytes = (/** @type {number} */ count) => {
    const before = Math.floor(received / 1e6);
    received += count;
    if (Math.floor(received / 1e6) > before)
      postMessage({ progress: `Downloading Python: ${Math.floor(received / 1e6)} MB` });
  };
  const files = Object.entries(needed).map(([name, address]) => [name, fetchOrFail(address, onBytes)]);
  Promise.all(files.map(([, file]) => file)).then(() => postMessage({ progress: "Starting Python" }));
  python = await boot(Object.fromEntries(files));
  course = python.pyimport("perceptron_course.browser");
}

/**
 * Pyodide would wait for ever for a file that failed, so the page is told directly. It ends this worker.
 * @type {(address: string, onBytes?: (count: number) => void) => Promise<ArrayBuffer>}
 */
function fetchOrFail(address, onBytes) {
  return download(address, { onBytes }).catch((error) => {
    postMessage({ failure: error.message });
    return new Promise(() => {});
  });
}

/** @param {{steps?: object[], excel?: boolean, upload?: Blob}} job */
async function perform(job) {
  if (job.excel && excel) {
    install(python, await fetchOrFail(excel));
    python.runPython("import importlib; importlib.invalidate_caches()");
    excel = undefined;
  }
  // A file goes to Python as a path. Inside the JSON, it would be copied several times.
  if (job.upload)
    python.FS.writeFile(UPLOAD, new Uint8Array(await job.upload.arrayBuffer()), { canOwn: true });
  const request = JSON.stringify({ ...job, upload: job.upload && UPLOAD });
  const send = (/** @type {string} */ output) => postMessage({ output });
  if (!job.steps) return JSON.parse(course.answer(request, send));
  const batches = course.follow(request, send, (/** @type {number} */ step) => postMessage({ step }));
  let listened = performance.now();
  for (const batch of batches) {
    if (batch !== "{}") postMessage({ results: JSON.parse(batch) });
    if (performance.now() - listened < LISTEN_EVERY) continue;
    await new Promise((resolve) => setTimeout(resolve));
    listened = performance.now();
    if (stopping) break;
  }
  batches.destroy();
  return {};
}

self.onmessage = async ({ data: { files, job } }) => {
  stopping = !files && !job;
  if (stopping) return;
  try {
    postMessage({ reply: await (files ? start(files) : perform(job)) });
  } catch (error) {
    const what = files ? "Could not load Python (Pyodide)." : "Python crashed.";
    postMessage({ failure: `${what} ${/** @type {Error} */ (error).message}` });
  }
};
