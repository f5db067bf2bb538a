// Where work is saved. The keys are described in docs/reference/formats.md, and must stay readable.
import { store } from "./store.js";
import { fingerprint, merged, parseRecord, traceWork, writeRecord } from "./work.js";

/** @typedef {import("./work.js").Work} Work */

/** The address of this version of the course. */
export const SITE = new URL("../../../", import.meta.url);
const folders = SITE.pathname.split("/").slice(0, -1);
const version = document.querySelector('meta[name="course-version"]')?.getAttribute("content");
if (/^(latest|v?\d+\.\d.*)$/.test(folders.at(-1) ?? "") || folders.at(-1) === version) folders.pop();
const PREFIX = `perceptron-course@${folders.join("/")}/#`;
/** Format 1's keys name no course, so any course on the origin may own them. They are only read. */
const FORMAT_1 = "perceptron-course:";
/** Where the reader was, as opposed to their work: it is not downloaded, and losing it does no harm. */
const STATE = `perceptron-course-state@${folders.join("/")}/#`;
const NAME = "name";
const { all: stored, get, put } = store("localStorage");

/** What storage refused, which this tab can still download. @type {Map<string, Work>} */
const unsaved = new Map();
/** @type {((id?: string) => void)[]} */
const watchers = [];
let askedToPersist = false;

/**
 * Each task has a key of its own, so that two tabs never overwrite each other's tasks.
 * @param {string} id
 * @returns {Work}
 */
export function read(id) {
  const [text, old] = [stored()[PREFIX + id], stored()[FORMAT_1 + id]];
  const [work, oldWork] = [unsaved.get(id) ?? parseRecord(text), parseRecord(old)];
  if (!work || !oldWork || unsaved.has(id)) return work ?? oldWork ?? oldTrace(id) ?? {};
  // An archived first release may have saved since this record was made from its.
  return JSON.parse(text).from === fingerprint(old) ? work : merged(work, oldWork);
}

/**
 * @param {string} id
 * @param {Work} work
 */
export function save(id, work) {
  unsaved.set(id, work);
  const old = stored()[FORMAT_1 + id];
  if (!isUnreadable(PREFIX + id) && put(PREFIX + id, writeRecord(work, old && fingerprint(old))))
    unsaved.delete(id);
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
  for (const watcher of watchers) watcher(id);
}

/**
 * @param {string} id
 * @returns {string} what the reader has to know about how this work is kept, if anything
 */
export function trouble(id) {
  if (isUnreadable(PREFIX + id)) {
    return "Your saved answer is damaged or from a newer release. It is left as it is, so new work here is not saved. “Download my work” keeps both.";
  }
  if (unsaved.has(id)) {
    return "Not saved: this browser's storage is blocked or full. Use “Download my work” at the foot of the page.";
  }
  return isUnreadable(FORMAT_1 + id)
    ? "An earlier saved answer is damaged. It is left as it is, and “Download my work” includes it."
    : "";
}

/** @param {(id?: string) => void} watcher called when work changes in any tab; with no id if any may have */
export function watch(watcher) {
  watchers.push(watcher);
  addEventListener("storage", ({ key }) => (key === null ? watcher() : idOf(key) && watcher(idOf(key))));
  addEventListener("pageshow", ({ persisted }) => persisted && watcher());
}

/** @returns {{name: string, works: Map<string, Work>, unreadable: string[][]}} the whole course's work */
export function everything() {
  const keys = Object.keys(stored()).filter((key) => idOf(key) && idOf(key) !== NAME);
  const oldTraces = Object.keys(stored()).map((key) => key.replace(STATE, "edit-"));
  const ids = [...keys.map(idOf), ...oldTraces.filter(oldTrace), ...unsaved.keys()];
  return {
    name: stored()[PREFIX + NAME] ?? "",
    works: new Map(ids.map((id) => [id, read(id)])),
    unreadable: keys.filter(isUnreadable).map((key) => [idOf(key), stored()[key]]),
  };
}

/** @param {string} name */
export function saveName(name) {
  put(PREFIX + NAME, name);
}

/** @type {(name: string) => any} nothing if it is absent or damaged */
export const readState = (name) => get(STATE + name);

/** @type {(name: string, value: unknown) => void} */
export const saveState = (name, value) => put(STATE + name, JSON.stringify(value));

/** An earlier release kept a hand trace as page state. It is only read. @type {(id: string) => Work | undefined} */
function oldTrace(id) {
  const state = id.startsWith("edit-trace-") && readState(id.replace("edit-", ""));
  return Array.isArray(state?.typed) ? traceWork(state.seed, state.typed) : undefined;
}

/** @type {(key: string) => string} */
function idOf(key) {
  const prefix = [PREFIX, FORMAT_1].find((start) => key.startsWith(start));
  return prefix ? key.slice(prefix.length) : "";
}

/** @type {(key: string) => boolean} */
function isUnreadable(key) {
  return stored()[key] !== undefined && !parseRecord(stored()[key]);
}
