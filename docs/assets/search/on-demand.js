// A worker that stands between the page and Material's search worker, whose file name follows the "?"
// in this one's address. The index is a third of a page's weight, so it waits for the first query.

// The types of Material's messages.
const [SETUP, READY] = [0, 1];

async function start() {
  const worker = new Worker(`../javascripts/workers/${location.search.slice(1)}`);
  const index = await (await fetch("../../search/search_index.json")).json();
  worker.postMessage({ type: SETUP, data: { ...index, options: { suggest: false } } });
  await new Promise((ready) => worker.addEventListener("message", ready, { once: true }));
  worker.onmessage = ({ data }) => postMessage(data);
  return worker;
}

/** @type {Promise<Worker> | undefined} */
let started;

addEventListener("message", async ({ data: query }) => {
  if (!started && !query.data) return;
  started ??= start().catch((error) => {
    started = undefined; // The next key tries again.
    throw error;
  });
  (await started).postMessage(query);
});
postMessage({ type: READY });
