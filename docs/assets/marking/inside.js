// The worker in a sandbox. It is loaded as text, and can fetch nothing: all it needs arrives by message.

/** @typedef {import("./sandbox.js").Runtime} Runtime */

const NOWHERE = "memory:/";
const realFetch = self.fetch.bind(self);
/** @type {import("pyodide").PyodideAPI} */
let python;
/** @type {any} perceptron_course/marking.py */
let marking;

/** @param {Runtime} runtime */
async function boot({ pyodide }) {
  /** @type {(name: string) => Promise<any>} */
  const load = (name) => import(URL.createObjectURL(new Blob([pyodide[name]], { type: "text/javascript" })));
  self.fetch = async (url) =>
    new Response(pyodide[String(url).replace(NOWHERE, "")], {
      headers: { "Content-Type": "application/wasm" },
    });
  const [{ loadPyodide }, module] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  python = await loadPyodide({
    indexURL: NOWHERE,
    createPyodideModule: module.default,
    stdout() {},
    stderr() {},
  });
  self.fetch = realFetch;
}

/** @type {(value: any) => any} */
const toJs = (value) => value.toJs({ dict_converter: Object.fromEntries });

/** @type {Record<string, (...values: any[]) => unknown>} */
const jobs = {
  /** @type {(runtime: Runtime, numpy: ArrayBuffer, course: ArrayBuffer) => Promise<Runtime>} */
  async install(runtime, numpy, course) {
    // A data: address involves no network, so this only asks whether the policy binds a worker.
    if (self.origin !== "null" || (await realFetch("data:,").catch(() => false))) {
      throw new Error("This browser cannot isolate students' code.");
    }
    await boot(runtime);
    const packages = python.runPython("import site; site.getsitepackages()[0]");
    for (const zip of [numpy, course]) python.unpackArchive(zip, "zip", { extractDir: packages });
    marking = python.pyimport("perceptron_course.marking");
    // What a check imports late is compiled too.
    marking.mark("and", JSON.stringify({ and: "fit = lambda X, y, epochs: X[9]" }));
    const library = python.runPython("import sys; next(path for path in sys.path if path.endswith('.zip'))");
    const { [library]: compiled, ...files } = toJs(marking.installed_files(library, packages));
    return { pyodide: { ...runtime.pyodide, "python_stdlib.zip": compiled }, files };
  },

  /** @param {Runtime} runtime */
  async start(runtime) {
    await boot(runtime);
    for (const [path, bytes] of Object.entries(runtime.files)) {
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, bytes);
    }
    python.runPython("import importlib; importlib.invalidate_caches()");
    marking = python.pyimport("perceptron_course.marking");
  },

  /** Call a function of perceptron_course/marking. Typed arrays arrive as memoryviews. */
  call(name, ...values) {
    const result = marking[name](...values.map((value) => python.toPy(value)));
    return result?.toJs ? toJs(result) : result;
  },
  unzip: (data, ...limits) => toJs(marking.unzip(python.toPy(new Uint8Array(data)), ...limits)),
  mark: (exercise, answers) => marking.mark(exercise, answers),
};

self.onmessage = ({ ports: [port] }) => {
  port.onmessage = async ({ data: [job, ...values] }) => {
    try {
      port.postMessage({ result: await jobs[job](...values) });
    } catch (error) {
      port.postMessage({ failure: String(/** @type {Error} */ (error).message) });
    }
  };
};
