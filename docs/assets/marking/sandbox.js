// One Python that can reach nothing. Its frame has an origin of its own, so no storage and no
// sight of the page or of other frames. The frame's policy, which its worker inherits, allows no network.
import { downloadAll } from "../shared/python/boot.js";
import { pythonFiles } from "../shared/python/python.js";

const SECONDS_TO_START = 180;
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; worker-src data:";
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>
  onmessage = ({ data, ports: [jobs, errors] }) => {
    onmessage = null;
    self.worker = new Worker("data:text/javascript," + encodeURIComponent(data), { type: "module" });
    worker.onerror = () => errors.postMessage("");
    worker.postMessage("", [jobs]);
  };
</script>`;

export class TimeLimit extends Error {}

export class Sandbox {
  #frame = Object.assign(document.createElement("iframe"), {
    hidden: true,
    sandbox: "allow-scripts",
    srcdoc: FRAME,
  });
  #jobs = new MessageChannel();
  #errors = new MessageChannel();
  #closed = new AbortController();
  #signal = this.#closed.signal;

  /**
   * @param {string} script the text of inside.js
   * @param {AbortSignal} signal closes the sandbox
   */
  constructor(script, signal) {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => this.close(signal.reason), { signal: this.#signal });
    this.#signal.addEventListener("abort", () => {
      this.#jobs.port1.close();
      this.#errors.port1.close();
      this.#frame.remove(); // This ends its worker too, even in an endless loop.
    });
    this.#errors.port1.onmessage = () => this.close(new Error("The Python worker failed."));
    this.#frame.onload = () =>
      this.#frame.contentWindow?.postMessage(script, "*", [this.#jobs.port2, this.#errors.port2]);
    document.body.append(this.#frame);
  }

  /**
   * Run one of the jobs in inside.js. Any failure closes the sandbox.
   * @param {number} seconds
   * @param {...unknown} job its name, then its arguments
   * @returns {Promise<any>} not to be trusted once a student's code has run here
   */
  ask(seconds, ...job) {
    const timer = setTimeout(
      () => this.close(new TimeLimit(`No result after ${seconds} seconds.`)),
      seconds * 1000,
    );
    const port = this.#jobs.port1;
    return new Promise((resolve, reject) => {
      this.#signal.throwIfAborted();
      this.#signal.addEventListener("abort", () => reject(this.#signal.reason));
      port.onmessage = ({ data }) => {
        port.onmessage = () => this.close(new Error("Python sent a message that nobody asked for."));
        if (typeof data?.failure === "string") this.close(new Error(data.failure));
        else resolve(data?.result);
      };
      port.postMessage(job);
    }).finally(() => clearTimeout(timer));
  }

  /** @param {Error} [reason] */
  close(reason) {
    this.#closed.abort(reason);
  }
}

/**
 * Download Python once, for all students.
 * @param {AbortSignal} signal
 * @returns {Promise<(signal: AbortSignal) => Promise<Sandbox>>} a function that starts a new Python
 */
export async function preparePython(signal) {
  const { excel: _, ...needed } = pythonFiles();
  const addresses = {
    ...needed,
    inside: new URL("inside.js", import.meta.url),
    boot: new URL("../shared/python/boot.js", import.meta.url),
  };
  const files = await downloadAll(addresses, { signal });
  const start = async (/** @type {AbortSignal} */ signal) => {
    const sandbox = new Sandbox(new TextDecoder().decode(files.inside), signal);
    await sandbox.ask(SECONDS_TO_START, "start", files);
    return sandbox;
  };
  // This one stays open and idle: while it lives, the browser keeps the compiled WebAssembly.
  await start(signal);
  return start;
}
