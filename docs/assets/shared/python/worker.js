// Python lives here, off the page's thread, so that an endless loop cannot freeze the page.

/** How long a page's job may go on before it looks for a request to stop, in milliseconds. */
const DEAF_FOR = 50;
const plainFetch = self.fetch.bind(self);
let received = 0;
let stopping = false;
/** perceptron_course.browser @type {import("pyodide/ffi").PyProxy} */
let course;

// Pyodide reports no progress, and waits for ever if its WebAssembly fails to arrive.
self.fetch = async (resource, options) => {
  try {
    const response = await plainFetch(resource, options);
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const chunks = [];
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      received += part.value.length;
      postMessage({ progress: `Downloading Python: ${Math.floor(received / 1e6)} MB` });
    }
    return new Response(new Blob(chunks), { headers: response.headers });
  } catch {
    const address = resource instanceof Request ? resource.url : String(resource);
    postMessage({ failure: `Could not download ${address.split("/").pop()}.` });
    return new Promise(() => {}); // The page now ends this worker.
  }
};

/** @param {{pyodide: string, numpy: string, course: string}} files */
async function start(files) {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(files.pyodide);
  const python = await loadPyodide({ indexURL: new URL(".", files.pyodide).href });
  await python.loadPackage(files.numpy, { messageCallback() {} });
  python.unpackArchive(await (await fetch(files.course)).arrayBuffer(), "zip");
  postMessage({ progress: "Starting Python" });
  course = python.pyimport("perceptron_course.browser");
}

/** @param {object} job */
async function perform(job) {
  const send = (/** @type {string} */ output) => postMessage({ output });
  if (!("steps" in job)) return JSON.parse(course.answer(JSON.stringify(job), send));
  const batches = course.follow(JSON.stringify(job), send);
  let listened = performance.now();
  for (const batch of batches) {
    if (batch !== "{}") postMessage({ results: JSON.parse(batch) });
    if (performance.now() - listened < DEAF_FOR) continue;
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
