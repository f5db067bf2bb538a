// Hands dropped files to perceptron_course/marking/handins.py, and compares the hand-ins that it finds.

/**
 * @typedef {object} HandIn
 * @property {string} path
 * @property {string} name from the learning platform, or as the student typed it; or ""
 * @property {string} problem why it cannot be marked, if it cannot
 * @property {Record<string, string>} code the answers to exercises, by task
 * @property {Record<string, string[][]>} given the answers to questions, by task
 * @property {string[]} repeated the tasks that have several answers
 * @property {string} text all the answers, for comparing hand-ins
 * @property {Map<string, import("./judging.js").Cell>} cells by task, as they are marked
 */
/** @typedef {{handIns: HandIn[], setAside: string[][]}} Drop `setAside` pairs a path with a reason */

const MOST_MB = 500;

/**
 * @param {File[]} files
 * @param {number} present how many hand-ins there are already
 * @param {(name: string, ...values: unknown[]) => Promise<any>} callPython
 * @returns {Promise<Drop>} rejects with a RangeError past a limit
 */
export async function readDrop(files, present, callPython) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MB * 1e6) {
    throw new RangeError(`The limit is ${MOST_MB} MB at a time.`);
  }
  const [names, contents, unopened] = /** @type {[string[], Uint8Array[], string[][]]} */ ([[], [], []]);
  for (const file of files) {
    try {
      contents.push(new Uint8Array(await file.arrayBuffer()));
      names.push(file.name);
    } catch {
      unopened.push([file.name, "It could not be opened. If it is a folder, add the files in it."]);
    }
  }
  const found = JSON.parse(await callPython("read_drop", names, contents, present));
  if (found.refusal) throw new RangeError(found.refusal);
  const handIns = /** @type {HandIn[]} */ (found.handIns)
    .map((one) => ({ ...one, text: JSON.stringify([one.code, one.given]), cells: new Map() }))
    .sort((a, b) => studentOf(a).localeCompare(studentOf(b), "en", { numeric: true }));
  return { handIns, setAside: [...unopened, ...found.setAside] };
}

/** @type {(handIn: HandIn) => string} */
export function studentOf({ name, path }) {
  return name || path;
}

/**
 * Why a row has no marks, or which other row it repeats. A repeat is still marked, since anyone
 * can type anyone's name. One student's notebooks for different lessons are not repeats.
 * @param {HandIn[]} handIns
 * @returns {string[]} one for each
 */
export function notesOn(handIns) {
  const students = handIns.map((one) => studentOf(one).normalize("NFKC").toLowerCase());
  const answered = handIns.map(({ code, given }) => Object.keys({ ...code, ...given }));
  return handIns.map(({ problem, name, text }, index) => {
    if (problem) return `Not marked. ${problem}`;
    if (!answered[index].length) return "";
    const copy = handIns.findIndex((other, at) => at !== index && other.name === name && other.text === text);
    if (copy >= 0) return `Duplicate: the same answers as row ${copy + 1}.`;
    const namesake = students.findIndex(
      (student, at) =>
        at !== index &&
        student === students[index] &&
        answered[at].some((task) => answered[index].includes(task)),
    );
    return namesake < 0 ? "" : `Duplicate: the same name as row ${namesake + 1}, with other answers.`;
  });
}

/** @type {(handIn: HandIn, task: string) => string} what the student wrote for it, or "" */
export function answerTo({ code, given }, task) {
  return code[task] ?? (given[task] ?? []).map((pair) => pair.join(": ")).join("\n");
}
