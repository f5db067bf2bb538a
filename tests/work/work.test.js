import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { faults } from "../../docs/assets/shared/work/answers.js";
import {
  changed,
  fingerprint,
  isSolved,
  judged,
  merged,
  parseRecord,
} from "../../docs/assets/shared/work/work.js";
import { readWorkFile, writeWorkFile } from "../../docs/assets/shared/work/workfile.js";

const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url), "utf8");
const tidy = (works) =>
  JSON.parse(
    JSON.stringify(Object.fromEntries(works), (_, v) => (v?.length === 0 && v !== "" ? undefined : v)),
  );

test("fingerprints are FNV-1a's published values", () => {
  assert.deepEqual(["", "a", "foobar"].map(fingerprint), ["811c9dc5", "e40c292c", "bf9cf968"]);
});

test("a first-release file holds what its storage held, however it was saved since", () => {
  const records = Object.entries(JSON.parse(sample("storage-1.json"))).filter(([key]) => key.includes(":"));
  const expected = tidy(records.map(([key, text]) => [key.split(":")[1], parseRecord(text)]));
  assert.equal(Object.keys(expected).length, 9);
  const text = sample("work-1.txt");
  for (const variant of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`, text.replace(/ +$/gm, "").trim()]) {
    assert.deepEqual(tidy(readWorkFile(variant).works), expected);
  }
});

test("awkward work comes back whole from its file", () => {
  const code =
    "# %% exercise-or (solved)\n# %%% undo-x\n# %% my cell\n\n  x = 'ŷ'\n# Before the last reset:\n# no";
  const works = new Map([
    ["exercise-and", judged({ code, undo: [code.slice(2), "%% exercise-or\n\n    pass"] }, true)],
    ["exercise-xor", { undo: ["gone = 1"], passed: fingerprint("gone = 1") }],
    ["exercise-debug", { code: "old = 1", passed: true }],
    [
      "question-q",
      {
        answers: [
          ['a: "b"', "c: d"],
          ["many", "1"],
          ["many", "2"],
        ],
      },
    ],
    ["edit-lessons/x/0123abcd", { code }],
  ]);
  const text = writeWorkFile({ name: "Ada\n# %% exercise-x", works, unreadable: [["exercise-y", "{"]] });
  const back = readWorkFile(text);
  assert.deepEqual(tidy(back.works), tidy(works));
  assert.equal(back.name, "Ada # %% exercise-x");
  assert.deepEqual(
    text.split("\n").filter((line) => /^[^#]/.test(line)),
    ["  x = 'ŷ'", "old = 1"],
  );
  assert.equal(readWorkFile(text.replace("\n  x = 'ŷ'", "\nx = 2")).works.get("exercise-and").passed, true);
});

test("other files are told from work", () => {
  assert.equal(readWorkFile("# %% a cell\nprint(1)").works.size, 0);
  assert.throws(() => readWorkFile("# Work on the perceptron course, format 3\n"), /newer release/);
  for (const text of [
    '{"version":3}',
    '{"version":2,"code":1}',
    '{"version":1,"answers":[[]]}',
    "null",
    "{",
  ]) {
    assert.equal(parseRecord(text), undefined);
  }
});

test("solved is true of one answer only", () => {
  const right = judged({ code: "right" }, true);
  const wrong = judged(changed(right, { code: "wrong" }), false);
  const states = [
    right,
    wrong,
    changed(wrong, { code: "right" }),
    judged(right, false),
    { code: "x", passed: true },
  ];
  assert.deepEqual(states.map(isSolved), [true, false, true, false, false]);
});

test("merging keeps every version of the code", () => {
  assert.deepEqual(merged({ code: "a", undo: ["b"] }, { code: "c", undo: ["a", "b", "d"] }).undo, [
    "d",
    "b",
    "c",
  ]);
});

test("numbers are judged as people type them, and choices exactly", () => {
  const wrong = (field, ...given) =>
    faults(
      [{ label: "f", ...field }],
      given.map((value) => ["f", value]),
    ).join();
  for (const typed of ["0.8", ".8", "4/5", "0,8", " +0,800 ", "8 / 10"])
    assert.equal(wrong({ number: 0.8 }, typed), "");
  for (const typed of ["0.81", "", "4/0", "0.8x"]) assert.notEqual(wrong({ number: 0.8 }, typed), "");
  assert.match(wrong({ number: 0.8 }, "1,000"), /could mean 1000 or 1.000/);
  assert.match(wrong({ number: 0.8 }, "-0.8"), /sign/);
  assert.match(wrong({ number: 0.8 }, "0.8", "1"), /one number/);
  assert.equal(wrong({ number: 1 / 3 }, "0.33"), "");
  const options = { a: true, b: true, c: false };
  const ticked = [["b", "a"], ["a"], ["a", "b", "c"], ["a", "b", "constructor"], []];
  assert.deepEqual(
    ticked.map((given) => !wrong({ options }, ...given)),
    [true, false, false, false, false],
  );
});
