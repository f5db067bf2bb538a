import { button, element, find, findAll, make, say } from "../shared/dom.js";
import { paint } from "../shared/drawing/paint.js";
import { SECONDS_TO_CHECK, TOO_SLOW } from "../shared/python/limit.js";
import { runPython } from "../shared/python/python.js";
import { read, readState, save, saveState, watch } from "../shared/work/storage.js";
import { isSolved, judged } from "../shared/work/work.js";
import { CodeBox } from "./codebox.js";
import { offerReplay } from "./replay.js";
import { revealVerdict } from "./saved.js";

/** @typedef {import("../shared/python/python.js").Watcher} Watcher */

/** The pause in typing before a Check starts over, in milliseconds. */
const PAUSE = 800;
/** Raise this when a judge becomes stricter: each solved answer is then checked once more. */
const JUDGES_VERSION = 3;
const CHANGED = "You changed this answer after it passed. Press Run or Check to check it again.";

/** @param {HTMLElement} root */
export function enhanceExercise(root) {
  const { exercise } = root.dataset;
  const id = `exercise-${exercise}`;
  const box = new CodeBox(root, id);
  const verdict = find(root, ".verdict");
  /** @type {"run" | "check" | "confirm"} */
  let action = "run";

  const clearVerdict = () => {
    delete verdict.dataset.result;
    verdict.replaceChildren();
    root.querySelector(".replay")?.remove();
  };
  const job = () => ({ exercise, code: box.code, answers: savedAnswers() });
  const record = (/** @type {boolean} */ right) => {
    const work = judged(read(id), right);
    if (right) saveState(`${id}-passed`, [JUDGES_VERSION, work.passed].join());
    save(id, work);
  };
  /** The pass names no answer, or it came from an older judge or from a file. */
  const needsConfirming = () => {
    const work = read(id);
    const confirmed = readState(`${id}-passed`) === [JUDGES_VERSION, work.passed].join();
    return work.passed === true || (isSolved(work) && !confirmed);
  };

  /** An earlier version of the answer passed, and so Solved is no longer shown. */
  const changedSincePass = () => {
    const work = read(id);
    return box.edited && typeof work.passed === "string" && !isSolved(work);
  };
  /** Check without showing the verdict. @param {Watcher} watcher */
  const checkQuietly = async ({ signal }) => {
    const reply = await checkInTime(job(), { signal, onOutput: () => {}, onProgress: () => {} });
    record(reply.verdict.passed);
    return reply.verdict.passed;
  };

  const run = () => {
    action = "run";
    box.output.show(box.code, {});
    box.run(async (watcher) => {
      const result = await runPython({ ...job(), run: true }, watcher);
      box.output.show(box.code, { ...result, output: box.output.text });
      if (result.error) return "Stopped with an error.";
      if (!changedSincePass()) return "Finished.";
      watcher.onProgress("Checking your changed answer");
      return (await checkQuietly(watcher))
        ? "Finished. Your answer still passes."
        : "Finished. Your answer no longer passes. Press Check to see why.";
    });
  };

  const check = (delay = 0) => {
    action = "check";
    clearVerdict();
    box.output.show(box.code, {});
    box.run(async (watcher) => {
      if (delay) {
        watcher.onProgress("Checking when you pause");
        await new Promise((resolve) => setTimeout(resolve, delay));
        watcher.signal.throwIfAborted();
      }
      const reply = await checkInTime(job(), watcher);
      const { passed, message, evidence, picture } = reply.verdict;
      record(passed);
      const drawing = make("div", "drawings");
      for (const chart of reply.charts)
        drawing.append(paint(chart, "The examples, and the line that your answer gives."));
      if (reply.charts.length && picture) drawing.append(element("p", picture.caption));
      watcher.signal.throwIfAborted();
      verdict.append(element("p", `${passed ? "Passed" : "Not yet"}. ${message}`));
      if (reply.replay?.steps.length) verdict.append(offerReplay(root, reply.replay, reply.verdict.case));
      verdict.append(...(evidence ? [element("pre", evidence)] : []), drawing);
      verdict.dataset.result = passed ? "pass" : "fail";
      if (!delay) revealVerdict(root);
      return "Finished.";
    });
  };

  const confirm = () => {
    if (!needsConfirming() || box.state === "running") return;
    if (!box.edited) return record(false);
    action = "confirm";
    box.run(async (watcher) => {
      watcher.onProgress("Checking your saved answer again");
      return (await checkQuietly(watcher)) ? "" : "This saved answer does not pass. Press Check to see why.";
    });
  };

  box.onChange = (typed) => {
    clearVerdict();
    if (typed && action === "check" && box.state === "running") return check(PAUSE);
    box.stop(typed ? "Stopped, because the code changed." : "");
    if (!typed) box.output.restore();
    // Saying it again at each key would make a screen reader repeat it.
    const wasSaid = find(root, "[role=status]").textContent === CHANGED;
    if (changedSincePass() !== wasSaid) say(root, wasSaid ? "" : CHANGED);
  };
  button(root, "run").onclick = run;
  button(root, "check").onclick = () => check();
  watch((changed = id) => changed === id && confirm());
  confirm();
}

/** The reader's code for this page's exercises, by name. An answer may call the earlier ones. */
function savedAnswers() {
  const names = findAll(document, "[data-exercise]").map((root) => root.dataset.exercise);
  return Object.fromEntries(names.map((name) => [name, read(`exercise-${name}`).code]));
}

/**
 * The time counts from when the code starts, not while Python loads or runs other code.
 * @param {object} job
 * @param {Watcher} watcher
 * @returns {Promise<any>} the checker's reply, or a failing one if the time runs out
 */
async function checkInTime(job, watcher) {
  const limit = new AbortController();
  let timer = 0;
  watcher.signal.addEventListener("abort", () => limit.abort());
  const onProgress = (/** @type {string} */ text) => {
    if (text === "Running") timer = setTimeout(() => limit.abort(), SECONDS_TO_CHECK * 1000);
    watcher.onProgress(text);
  };
  try {
    return await runPython(job, { ...watcher, signal: limit.signal, onProgress });
  } catch (error) {
    if (watcher.signal.aborted || !limit.signal.aborted) throw error;
    return { verdict: { passed: false, message: TOO_SLOW }, charts: [] };
  } finally {
    clearTimeout(timer);
  }
}
