// Keeps the page's address in step with the screen. Each change is an entry in the browser's history,
// and Undo and Redo move through that same history, so they agree with Back and Forward.

// Safari refuses more than 100 changes of address in 30 seconds. So a burst is written at once,
// and after that one change in each PACE milliseconds.
const [PACE, BURST] = [400, 15];

/** What an entry in the history remembers: its link, and the last link with drawn points. */
/** @typedef {{link: string, drawn: string}} Entry */

/** @type {Entry | undefined} */
let waiting;
let [paidUntil, timer] = [0, 0];
/** The playground's entries are numbered from 0. These are the present one and the newest one. */
let [position, newest] = [0, 0];

// Undo must not scroll the page to where the change was made.
history.scrollRestoration = "manual";

/** A browser keeps only the last 50 or 100 entries. */
export const canUndo = () => position > Math.max(0, newest + 1 - history.length);
export const canRedo = () => position < newest;

/** Undo (−1) or redo (+1). @param {-1 | 1} direction */
export function travel(direction) {
  if (!(direction < 0 ? canUndo() : canRedo())) return;
  flush();
  position += direction; // At once, so that a quick second click cannot leave the page.
  history.go(direction);
}

/** Write the change that is waiting, if there is one. */
export function flush() {
  if (waiting) history.replaceState({ ...history.state, ...waiting }, "", `#${waiting.link}`);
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
  newest = position = history.state.position + 1;
  history.pushState({ ...entry, position }, "", `#${entry.link}`);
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
    const { link = "", drawn } = history.state;
    open(atHeading() ? link : fragment(), drawn);
    // The address stays as it came, so that the reader can fix a damaged one.
    history.replaceState({ ...present(), position }, "");
  };
  addEventListener("popstate", () => {
    forget();
    const followedLink = !history.state;
    position = followedLink ? position + 1 : (history.state.position ?? 0);
    newest = followedLink ? position : Math.max(newest, position);
    history.replaceState({ ...history.state, position }, "");
    // A jump to a heading must not cost the address its state.
    if (followedLink && atHeading()) replace(present());
    else arrive();
  });
  addEventListener("beforeunload", flush);
  // The entries after this one may be another page's by now.
  addEventListener("pagehide", () => {
    newest = position;
  });
  newest = position = history.state?.position ?? 0;
  history.replaceState({ ...history.state, position }, "");
  arrive();
}
