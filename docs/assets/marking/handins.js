// Hands dropped files to perceptron_course/marking/handins.py, and joins each student's into one hand-in.

/**
 * @typedef {object} Work one file
 * @property {string} path
 * @property {string} name from the learning platform, or as the student typed it, or else the path
 * @property {Record<"key" | "id" | "late" | "time", string>} sender see platforms.py
 * @property {string} problem why it cannot be marked, if it cannot
 * @property {Record<string, string>} code the answers to exercises, by task
 * @property {Record<string, string[][]>} given the answers to questions, by task
 * @property {Record<string, string>} written the answers that only a person can judge, by task
 * @property {string[]} repeated the tasks that have several answers
 */
/**
 * @typedef {object} HandIn one student's files, and one row of the table
 * @property {Work[]} files
 * @property {string} name
 * @property {string} problem why no file can be marked, if none can
 * @property {string} text all the answers, for comparing hand-ins
 * @property {Map<string, import("./judging.js").Cell>} cells by task, as they are marked
 */
/** @typedef {{handIns: HandIn[], setAside: string[][]}} Drop `setAside` pairs a path with a reason */

const MOST_HAND_INS = 1000;
const MOST_MB = 500;

/**
 * @param {File[]} files
 * @param {HandIn[]} present the rows so far, which keep their places in the result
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
  const found = JSON.parse(await callPython("read_drop", names, contents));
  if (found.refusal) throw new RangeError(found.refusal);
  const handIns = [...present];
  const added = /** @type {Work[]} */ (found.handIns);
  for (const file of added.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
    // Only the platform can say that two files are one student's. Anyone can type anyone's name.
    const at = handIns.findIndex((row) => file.sender.key && row.files[0].sender.key === file.sender.key);
    if (at < 0) handIns.push(handInOf([file]));
    else handIns[at] = handInOf([...handIns[at].files, file]);
    if (handIns.length > MOST_HAND_INS) throw new RangeError("The table holds at most 1,000 hand-ins.");
  }
  return { handIns, setAside: [...unopened, ...found.setAside] };
}

/** @type {(files: Work[]) => HandIn} */
function handInOf(files) {
  const problem = files.every((file) => file.problem) ? files[0].problem : "";
  const text = JSON.stringify(files.map(({ code, given, written }) => [code, given, written]));
  return { files, name: files[0].name, problem, text, cells: new Map() };
}

/** @type {(handIn: HandIn) => string[]} */
export const pathsOf = ({ files }) => [...new Set(files.map((file) => file.path))];

/** @type {(handIn: HandIn) => string} "yes" if any file is late, and "" if the platform does not say */
export const lateness = ({ files }) =>
  (files.find((file) => file.sender.late === "yes") ?? files[0]).sender.late;

/** @type {(file: Work, task: string) => string} what the student wrote for it, or "" */
export function answerTo({ code, given, written }, task) {
  const text = code[task] ?? written[task] ?? (given[task] ?? []).map((pair) => pair.join(": ")).join("\n");
  // Without a notebook's heading, the same code is the same answer in a work file.
  return text.replace(/^# Answer to .*\n/, "");
}

/** @type {(files: Work[], task: string) => Work[]} one file for each different answer to the task */
function attemptsAt(files, task) {
  const answering = files.filter((file) => answerTo(file, task) || file.repeated.includes(task));
  return [...new Map(answering.map((file) => [answerTo(file, task), file])).values()];
}

/** @type {(handIn: HandIn, task: string) => Work[]} several if it is not known which is the latest */
export function latestAt({ files }, task) {
  const times = files.flatMap((file) => attemptsAt([file], task)).map((file) => file.sender.time);
  const notOlder = files.filter(({ sender }) => !sender.time || times.every((time) => time <= sender.time));
  return attemptsAt(notOlder, task);
}

/** @type {(handIn: HandIn, tasks: import("./judging.js").Task[]) => string} for the student too */
export function noteOn(handIn, tasks) {
  if (handIn.problem) return `Not marked. ${handIn.problem}`;
  const notes = handIn.files.flatMap(({ path, problem }) =>
    problem ? `Not marked: ${path}. ${problem}` : [],
  );
  const several = tasks.filter(({ id }) => attemptsAt(handIn.files, id).length > 1);
  if (several.length) notes.push(`Several attempts at ${several.length} of the tasks.`);
  if (several.some(({ id, written }) => !written && latestAt(handIn, id).length > 1)) {
    notes.push("It is not known which is the latest, so there is no total.");
  }
  return notes.join(" ");
}

/** @type {(handIns: HandIn[], tasks: import("./judging.js").Task[]) => string[]} for the marker only */
export function notesOn(handIns, tasks) {
  const names = handIns.map(({ name }) => name.normalize("NFKC").toLowerCase());
  return handIns.map((handIn, index) => {
    const namesakes = [...names.keys()].filter((at) => at !== index && names[at] === names[index]);
    const copy = namesakes.find((at) => !handIn.problem && handIns[at].text === handIn.text);
    const notes = [noteOn(handIn, tasks)];
    if (copy !== undefined) notes.push(`Duplicate: the same answers as row ${copy + 1}.`);
    else if (namesakes.length)
      notes.push(`Not joined with row ${namesakes[0] + 1}, which has the same name.`);
    return notes.join(" ").trim();
  });
}
