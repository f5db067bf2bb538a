// Turns dropped files into hand-ins, within the limits that marking.md states.
import { readWorkFile } from "../shared/work/workfile.js";

/**
 * @typedef {object} HandIn
 * @property {string} path
 * @property {string} name as the student typed it, if at all
 * @property {string} text
 * @property {string} problem why it cannot be marked, if it cannot
 * @property {Map<string, import("../shared/work/work.js").Work>} works
 * @property {Map<string, import("./judging.js").Cell>} cells by task, as they are marked
 */
/** @typedef {{path: string, bytes?: ArrayBuffer | Uint8Array, problem?: keyof typeof PROBLEMS}} Entry */
/** @typedef {(zip: ArrayBuffer, ...limits: number[]) => Promise<{entries?: Entry[], over?: "files" | "size"}>} Unzip */

const MOST_FILES = 500;
const MOST_MB = 100;
const MOST_MB_EACH = 1;
const REFUSALS = {
  files: `The table holds at most ${MOST_FILES} files.`,
  size: `The limit is ${MOST_MB} MB at a time, once unpacked.`,
};
const PROBLEMS = {
  large: `It is larger than ${MOST_MB_EACH} MB, so it is no work file.`,
  damaged: "The zip is damaged.",
  empty: "The zip is empty.",
  locked: "It has a password or an unusual compression. Unpack the zip yourself.",
  unreadable: "It could not be opened. If it is a folder, add the files in it.",
};

/**
 * @param {File[]} files
 * @param {number} present how many hand-ins there are already
 * @param {Unzip} unzip see perceptron_course/marking.py
 * @returns {Promise<HandIn[]>} rejects with a RangeError past a limit
 */
export async function readHandIns(files, present, unzip) {
  if (present + files.length > MOST_FILES) throw new RangeError(REFUSALS.files);
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MB * 1e6) throw new RangeError(REFUSALS.size);
  /** @type {Entry[]} */
  const entries = [];
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) entries.push({ path: file.name, problem: "unreadable" });
    else if (!isZip(file.name)) entries.push({ path: file.name, bytes });
    else {
      const room = MOST_MB * 1e6 - entries.reduce((sum, entry) => sum + (entry.bytes?.byteLength ?? 0), 0);
      const { entries: found = [], over } = await unzip(bytes, MOST_FILES, room, MOST_MB_EACH * 1e6);
      if (over) throw new RangeError(REFUSALS[over]);
      entries.push(...found.map((entry) => ({ ...entry, path: entry.path || file.name })));
    }
    if (present + entries.length > MOST_FILES) throw new RangeError(REFUSALS.files);
  }
  return entries
    .map(handIn)
    .sort((a, b) => studentOf(a).localeCompare(studentOf(b), "en", { numeric: true }));
}

/** @type {(path: string) => boolean} */
const isZip = (path) => /\.zip$/i.test(path);

/** @type {(entry: Entry) => HandIn} */
function handIn({ path, bytes, problem }) {
  /** @type {(problem: string) => HandIn} */
  const empty = (problem) => ({ path, problem, name: "", text: "", works: new Map(), cells: new Map() });
  if (problem || !bytes) return empty(PROBLEMS[problem ?? "unreadable"]);
  if (isZip(path)) return empty("It is a zip inside a zip. Unpack it and add its files.");
  if (bytes.byteLength > MOST_MB_EACH * 1e6) return empty(PROBLEMS.large);
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
    const { name, works } = readWorkFile(text);
    if (!works.size) return empty("It has no answers from “Download my work”.");
    return { ...empty(""), name: name.slice(0, 200), text, works };
  } catch (error) {
    return empty(error instanceof RangeError ? error.message : "It is not UTF-8 text.");
  }
}

/** @type {(handIn: HandIn) => string} */
export function studentOf({ name, path }) {
  return name || path;
}

/**
 * Why a row has no marks, or which other row it repeats. A repeat is still marked, since anyone
 * can type anyone's name.
 * @param {HandIn[]} handIns
 * @returns {string[]} one for each
 */
export function notesOn(handIns) {
  const students = handIns.map((one) => studentOf(one).normalize("NFKC").toLowerCase());
  return handIns.map(({ problem, text }, index) => {
    if (problem) return `Not marked. ${problem}`;
    const copy = handIns.findIndex((other, at) => at !== index && other.text === text);
    if (copy >= 0) return `Duplicate: the same text as row ${copy + 1}.`;
    const namesake = students.findIndex((student, at) => at !== index && student === students[index]);
    return namesake < 0 ? "" : `Duplicate: the same name as row ${namesake + 1}, with other work.`;
  });
}
