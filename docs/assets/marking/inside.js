// The worker in a sandbox. It is loaded as text, and can fetch nothing: all it needs arrives by message.

/** @type {import("pyodide").PyodideAPI} */
let python;
/** @type {any} perceptron_course/marking */
let marking;

/** @type {Record<string, (...values: any[]) => unknown>} */
const jobs = {
  /** @param {Record<string, ArrayBuffer>} files Python's, and the text of boot.js */
  async start(files) {
    // A data: address involves no network, so this only asks whether the policy binds a worker.
    if (self.origin !== "null" || (await fetch("data:,").catch(() => false))) {
      throw new Error("This browser cannot isolate students' code.");
    }
    /** @type {typeof import("../shared/python/boot.js")} */
    const { boot, install } = await import(
      URL.createObjectURL(new Blob([files.boot], { type: "text/javascript" }))
    );
    python = await boot(files, () => files.rest, { stdout() {}, stderr() {} });
    install(python, files.numpy);
    install(python, files.course);
    marking = python.pyimport("perceptron_course.marking");
  },

  /** Call a function of perceptron_course/marking. Typed arrays arrive as memoryviews. */
  call(name, ...values) {
    const result = marking[name](...values.map((value) => python.toPy(value)));
    return result?.toJs?.() ?? result;
  },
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
