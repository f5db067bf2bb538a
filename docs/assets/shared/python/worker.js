// Python lives here, off the page's thread, so that an endless loop cannot freeze the page.
import { boot, download, downloadError, install } from "./boot.js";

/** How long a page's job may go on before it looks for a request to stop, in milliseconds. */
const LISTEN_EVERY = 50;
const UPLOAD = "/tmp/upload";
let stopping = false;
/** @type {import("pyodide").PyodideAPI} */
let python;
/** perceptron_course.browser @type {import("pyodide/ffi").PyProxy} */
let course;
/** Of the files that are downloaded only when a job needs them. @type {Record<string, string>} */
let addresses;
let hasExcel = false;

/**
 * Python starts in three stages, each with its own files.
 * @param {import("./boot.js").Files} files
 */
async function start(files) {
  if (files.numpy) {
    install(python, files.numpy);
    python.runPython("import numpy.random");
  } else if (files.course) {
    install(python, files.course);
    course = python.pyimport("perceptron_course.browser");
  } else python = await boot(files, downloadRest);
}

/** Python's `import` cannot wait for a promise, so this request blocks. @returns {ArrayBuffer} */
function downloadRest() {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", addresses.rest, false);
  try {
    request.send();
    if (request.status === 200) return request.response;
  } catch {}
  return giveUp(downloadError(addresses.rest));
}

/**
 * Tell the page, which ends this worker. An error in Python would count against the reader's code.
 * @type {(error: Error) => never}
 */
function giveUp(error) {
  postMessage({ failure: error.message });
  throw error;
}

/** @param {{steps?: object[], excel?: boolean, upload?: Blob}} job */
async function perform(job) {
  if (job.excel && !hasExcel && addresses.excel) {
    install(python, await download(addresses.excel).catch(giveUp));
    hasExcel = true;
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

self.onmessage = async ({ data }) => {
  const { files, job } = data;
  addresses ??= data.addresses;
  stopping = !files && !job;
  if (stopping) return;
  try {
    postMessage({ reply: await (files ? start(files) : perform(job)) });
  } catch (error) {
    const what = files ? "Could not load Python (Pyodide)." : "Python crashed.";
    postMessage({ failure: `${what} ${/** @type {Error} */ (error).message}` });
  }
};
