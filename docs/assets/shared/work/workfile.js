// The file of "Download my work". The format is described in docs/reference/running-code.md.
import { answerOf, fingerprint, isSolved } from "./work.js";

/** @typedef {import("./work.js").Work} Work */

const TITLE = "# Work on the perceptron course, format ";
const FORMAT = 2;
const HEADING = /^# %% ((?:exercise|question|edit|undo|unreadable)-\S+)( \(solved\))?[ \t]*$/m;
// A line of the reader's own that looks like a heading gains one more % in the file.
const LIKE_A_HEADING = /^# %(?=%+ (?:exercise|question|edit|undo|unreadable)-)/gm;
const FORMAT_1_UNDO = /^# Before the last reset:\n(?=(?:#.*(?:\n|$))+(?![\s\S]))/m;

/**
 * Only the answers to exercises are live code. Everything else is a comment.
 * @param {{name: string, works: Map<string, Work>, unreadable?: string[][]}} all
 *   `unreadable` pairs an id with a stored record that this release cannot read
 * @returns {string}
 */
export function writeWorkFile({ name, works, unreadable = [] }) {
  /** @type {(heading: string, body: string) => string} */
  const section = (heading, body) => `# %% ${heading}\n${body.replace(LIKE_A_HEADING, "# %%")}`.trimEnd();
  const sorted = [...works].sort(
    ([a], [b]) => Number(a.startsWith("edit-")) - Number(b.startsWith("edit-")) || (a < b ? -1 : 1),
  );
  const sections = sorted.flatMap(([id, work]) => {
    const { code, answers, undo = [] } = work;
    const lines = answers?.map((pair) => pair.map((text) => JSON.stringify(text)).join(": "));
    const body = id.startsWith("exercise-") ? code : comment(code ?? lines?.join("\n") ?? "");
    return [
      ...(answerOf(work) ? [section(`${id}${isSolved(work) ? " (solved)" : ""}`, body ?? "")] : []),
      ...undo.map((earlier) => section(`undo-${id}`, comment(earlier))),
    ];
  });
  const passes = sorted.flatMap(([id, { passed }]) => (passed ? [`${id}=${passed}`] : []));
  const head = [TITLE + FORMAT, `# Name: ${name.replace(/\s+/g, " ")}`, `# Passed: ${passes.join(" ")}`];
  const kept = unreadable.map(([id, text]) => section(`unreadable-${id}`, comment(text)));
  return `${[head.map((line) => line.trim()).join("\n"), ...sections, ...kept].join("\n\n")}\n`;
}

/**
 * @param {string} text a file from this release or an earlier one
 * @returns {{name: string, works: Map<string, Work>}} no works if it is some other file
 * @throws {RangeError} if a newer release wrote it
 */
export function readWorkFile(text) {
  const [head, ...parts] = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .split(HEADING);
  const format = Number(head.match(new RegExp(`^${TITLE}(\\d+)`, "m"))?.[1] ?? 1);
  if (format > FORMAT) throw new RangeError("The file is from a newer release of the course. Open it there.");
  const passes = head.match(/^# Passed:(.*)/m)?.[1].split(" ") ?? [];
  /** @type {Map<string, Work>} */
  const works = new Map();
  for (let index = 0; index < parts.length; index += 3) {
    const [heading, solved, raw] = parts.slice(index, index + 3);
    let body = raw.slice(1).trimEnd();
    if (heading.startsWith("unreadable-") || (format === 1 && body.startsWith("# unreadable: "))) continue;
    if (format > 1) body = body.replace(LIKE_A_HEADING, "# ");
    const id = heading.replace(/^undo-/, "");
    const work = works.get(id) ?? {};
    works.set(id, work);
    /** @type {(code: string) => void} */
    const keep = (code) => {
      work.undo = [...(work.undo ?? []), code];
    };
    if (id !== heading) keep(uncomment(body));
    else if (id.startsWith("question-")) work.answers = uncomment(body).split("\n").flatMap(readAnswer);
    else {
      const [code, undo] = format === 1 ? body.split(FORMAT_1_UNDO) : [body];
      if (undo) keep(uncomment(undo));
      if (work.code) keep(work.code); // Two files were joined.
      work.code = id.startsWith("edit-") ? uncomment(code) : code.trimEnd();
    }
    if (solved) work.passed = true;
  }
  for (const [id, work] of works) {
    const pass = passes.find((entry) => entry.startsWith(`${id}=`))?.slice(id.length + 1);
    // An answer marked as solved may have been changed in the file since.
    if (pass === "true") work.passed = true;
    else if (pass && (!work.passed || pass === fingerprint(answerOf(work)))) work.passed = pass;
  }
  return { name: head.match(/^# Name:(.*)/m)?.[1].trim() ?? "", works };
}

/**
 * A person's name as every file system accepts it.
 * @type {(name: string) => string}
 */
export function fileNamePart(name) {
  const words = name.normalize("NFC").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, 50).join("");
}

/** @type {(line: string) => string[][]} */
function readAnswer(line) {
  try {
    return Object.entries(JSON.parse(`{${line}}`)).map(([label, value]) => [label, String(value)]);
  } catch {
    const match = line.match(/^(.+?):(?: (.*))?$/); // Format 1 has no quotes.
    return match ? [[match[1], match[2] ?? ""]] : [];
  }
}

/** @type {(text: string) => string} */
function comment(text) {
  return text.trimEnd().replace(/^/gm, "# ");
}

/** @type {(text: string) => string} */
function uncomment(text) {
  return text.replace(/^# ?/gm, "");
}
