// Keeps the page's address, and so its history, in step with the screen.

// Safari refuses more than 100 changes of address in 30 seconds. So a burst is written at once,
// and after that one change in each PACE milliseconds.
const [PACE, BURST] = [400, 15];

/** What an entry in the history remembers: its link, and the last link with drawn points. */
/** @typedef {{link: string, drawn: string}} Entry */

/** @type {Entry | undefined} */
let waiting;
let [paidUntil, timer] = [0, 0];

/** Write the change that is waiting, if there is one. */
export function flush() {
  if (waiting) history.replaceState(waiting, "", `#${waiting.link}`);
  forget();
}

function forget() {
  clearTimeout(timer);
  waiting = undefined;
}

/** Change the present entry. @param {Entry} entry */
export function replace(entry) {
  const due = waiting;
  waiting = entry;
  if (due) return;
  const now = performance.now();
  paidUntil = Math.max(paidUntil, now) + PACE;
  const wait = paidUntil - now - BURST * PACE;
  if (wait > 0) timer = setTimeout(flush, wait);
  else flush();
}

/** Add an entry, so that Back returns to the present one. @param {Entry} entry */
export function push(entry) {
  flush();
  history.pushState(entry, "", `#${entry.link}`);
}

/**
 * Call `open` now, and whenever the reader goes Back, Forward or to another link.
 * @param {(link: string, drawn?: string) => void} open
 * @param {() => Entry} present
 */
export function watchAddress(open, present) {
  const fragment = () => location.hash.slice(1);
  const atHeading = () => Boolean(document.getElementById(fragment()));
  const arrive = () => {
    open(atHeading() ? (history.state?.link ?? "") : fragment(), history.state?.drawn);
    // The address stays as it came, so that a damaged one can be mended.
    history.replaceState(present(), "");
  };
  addEventListener("popstate", () => {
    forget();
    if (history.state || !atHeading()) arrive();
  });
  // A jump to a heading must not cost the address its state.
  addEventListener("hashchange", () => atHeading() && !history.state && replace(present()));
  addEventListener("beforeunload", flush);
  arrive();
}
