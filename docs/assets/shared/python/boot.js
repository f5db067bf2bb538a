// Starts Python from files that are in memory. The marking sandbox loads this module as text, so
// it imports nothing.

/** @typedef {Record<string, ArrayBuffer>} Files contents, by the names that `pythonFiles` gives */

const NOWHERE = "memory:/";
const GZIP_FIRST_BYTE = 0x1f;

/**
 * @param {Files} files
 * @param {() => ArrayBuffer} rest gives the modules that the course does not use, when code imports one
 * @param {import("pyodide").PyodideConfig} [options]
 * @returns {Promise<import("pyodide").PyodideAPI>} with no package installed yet
 */
export async function boot(files, rest, options) {
  /** @type {(name: string) => Promise<any>} */
  const load = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  const [{ loadPyodide }, module] = await Promise.all([load("loader"), load("glue")]);
  // Pyodide can only fetch its WebAssembly. It needs this type, which not every host sends.
  const realFetch = self.fetch;
  self.fetch = async (url) =>
    new Response(files[String(url).replace(NOWHERE, "").replace("pyodide.asm.", "")], {
      headers: { "Content-Type": "application/wasm" },
    });
  const python = await loadPyodide({
    indexURL: NOWHERE,
    lockFileURL: `${NOWHERE}lock`,
    stdLibURL: `${NOWHERE}stdlib`,
    createPyodideModule: module.default,
    ...options,
  });
  self.fetch = realFetch;
  python.registerJsModule("_page", { rest }); // For perceptron_course/site/release/on_demand.py.
  return python;
}

/**
 * Install packages from a zip whose entries are not compressed. Python's zipfile is much slower.
 * @param {import("pyodide").PyodideAPI} python
 * @param {ArrayBuffer} zip
 */
export function install(python, zip) {
  const view = new DataView(zip);
  const folder = python.runPython("import site; site.getsitepackages()[0]");
  // Each entry is a header of 30 bytes that starts with "PK\3\4", a name, extra fields, and its data.
  for (let header = 0; view.getUint32(header) === 0x504b0304; ) {
    const name = new Uint8Array(zip, header + 30, view.getUint16(header + 26, true));
    const start = header + 30 + name.length + view.getUint16(header + 28, true);
    const data = new Uint8Array(zip, start, view.getUint32(header + 18, true));
    const path = `${folder}/${new TextDecoder().decode(name)}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, data, { canOwn: true });
    header = start + data.length;
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
}

/**
 * A file's contents, decompressed if it is gzip.
 * @param {URL | string} address
 * @param {{signal?: AbortSignal, onBytes?: (count: number) => void}} [watcher]
 * @returns {Promise<ArrayBuffer>}
 */
export async function download(address, { signal, onBytes } = {}) {
  try {
    const response = await fetch(address, { signal });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const reader = response.body.getReader();
    let part = await reader.read();
    // Some hosts have the browser decompress a .gz file on the way, so its name does not tell.
    const isGzip = part.value?.[0] === GZIP_FIRST_BYTE;
    const stream = new ReadableStream({
      async pull(controller) {
        if (part.done) return controller.close();
        onBytes?.(part.value.length);
        controller.enqueue(part.value);
        part = await reader.read();
      },
    });
    return await new Response(
      isGzip ? stream.pipeThrough(new DecompressionStream("gzip")) : stream,
    ).arrayBuffer();
  } catch {
    signal?.throwIfAborted();
    throw downloadError(address);
  }
}

/** @type {(addresses: Record<string, URL | string>, watcher?: Parameters<typeof download>[1]) => Promise<Files>} */
export async function downloadAll(addresses, watcher) {
  const files = Object.entries(addresses).map(async ([name, from]) => [name, await download(from, watcher)]);
  return Object.fromEntries(await Promise.all(files));
}

/** @type {(address: URL | string, signal?: AbortSignal) => Promise<string>} */
export const downloadText = async (address, signal) =>
  new TextDecoder().decode(await download(address, { signal }));

/** Each build has addresses of its own, so an old page cannot download from a newer one. @param {URL | string} address */
export function downloadError(address) {
  const name = String(address).split("/").pop();
  return new Error(
    `Could not download ${name}. If you are online, the course may have been updated: reload the page.`,
  );
}
