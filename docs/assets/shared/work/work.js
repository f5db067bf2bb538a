// A reader's work on one task or block. The format is described in docs/reference/formats.md.

/**
 * @typedef {object} Work
 * @property {string} [code] absent while the code is the lesson's own
 * @property {string[]} [undo] code that was replaced, oldest first
 * @property {string[][]} [answers] pairs of a field's label and what was typed or ticked
 * @property {string | boolean} [passed] the fingerprint of the last answer to pass. `true` says
 *   only that some answer once did, so the present one has to be checked again.
 */

const MOST_UNDOS = 20;

/**
 * A short name for a text (32-bit FNV-1a). Saved work depends on it never changing.
 * @param {string} text
 * @returns {string}
 */
export function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/**
 * The present answer as text, or "" if there is none.
 * @param {Work} work
 * @returns {string}
 */
export function answerOf({ code, answers = [] }) {
  const given = answers.filter(([, value]) => value.trim());
  return code?.trimEnd() ?? given.map((pair) => pair.join(": ")).join("\n");
}

/** @type {(work: Work) => boolean} */
export function isSolved(work) {
  return work.passed === fingerprint(answerOf(work));
}

/**
 * The work once its present answer has been judged.
 * @param {Work} work
 * @param {boolean} right
 * @returns {Work}
 */
export function judged(work, right) {
  if (right) return { ...work, passed: fingerprint(answerOf(work)) };
  return work.passed === true || isSolved(work) ? { ...work, passed: undefined } : work;
}

/**
 * The work with a new answer. A pass that named no answer cannot be this one's.
 * @param {Work} work
 * @param {Work} changes
 * @returns {Work}
 */
export function changed(work, changes) {
  return { ...work, passed: work.passed === true ? undefined : work.passed, ...changes };
}

/**
 * @param {(string | undefined)[]} versions oldest first
 * @param {string} [present] left out, since it is not lost
 * @returns {string[]} each version once
 */
export function undoList(versions, present = "") {
  const kept = versions.flatMap((code) =>
    code?.trim() && code.trimEnd() !== present.trimEnd() ? [code] : [],
  );
  return kept.filter((code, index) => kept.lastIndexOf(code) === index).slice(-MOST_UNDOS);
}

/**
 * Two versions of one task's work as one. The other's code stays within reach of "Undo reset".
 * @param {Work} chosen
 * @param {Work} other
 * @returns {Work}
 */
export function merged(chosen, other) {
  const undo = undoList([...(other.undo ?? []), ...(chosen.undo ?? []), other.code], chosen.code);
  const knowsBetter = answerOf(chosen) === answerOf(other) && isSolved(other);
  return { ...chosen, undo, passed: knowsBetter ? other.passed : chosen.passed };
}

/** The label of a hand trace's seed, and of each of its boxes. Saved work depends on these. */
export const TRACE_LABELS = [
  "Problem number: ",
  ...[1, 2, 3].flatMap((row) => ["z", "ŷ", "w₁", "w₂", "b"].map((name) => `Example ${row}, ${name}: `)),
];

/**
 * A hand trace is kept as an edit, which is never marked. It has a line for each box that is filled.
 * @type {(seed: number, typed: string[]) => Work}
 */
export function traceWork(seed, typed) {
  const values = [`${seed}`, ...typed];
  return { code: TRACE_LABELS.flatMap((label, box) => (values[box] ? label + values[box] : [])).join("\n") };
}

/**
 * @param {string} text a stored record, in format 1 or 2
 * @returns {Work | undefined} nothing if it is damaged or from a newer release
 */
export function parseRecord(text) {
  try {
    const { version, code, undo: replaced, answers, passed } = JSON.parse(text);
    const undo = [replaced ?? []].flat(); // Format 1 kept one version.
    const pairs = answers?.flatMap((/** @type {unknown[]} */ pair) => [pair[0], pair[1]]) ?? [];
    const sound = [code ?? "", ...undo, ...pairs].every((item) => typeof item === "string");
    return sound && (version === 1 || version === 2) ? { code, undo, answers, passed } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Work} work
 * @param {string} [from] the fingerprint of the format 1 record that it takes over from
 * @returns {string}
 */
export function writeRecord(work, from) {
  return JSON.stringify({ version: 2, ...work, from });
}
