import { button, element, find } from "../shared/dom.js";
import { runPython } from "../shared/python/python.js";
import { read, save, watch } from "../shared/work/storage.js";
import { isSolved, judged } from "../shared/work/work.js";
import { CodeBox } from "./codebox.js";
import { drawInto } from "./pictures.js";
import { revealVerdict } from "./saved.js";

/** In milliseconds: the pause in typing before a Check starts over, and the limit on an unasked one. */
const [PAUSE, LIMIT] = [800, 20_000];

/** @param {HTMLElement} root */
export function enhanceExercise(root) {
  const { exercise, uses } = root.dataset;
  const id = `exercise-${exercise}`;
  const box = new CodeBox(root, id);
  const verdict = find(root, ".verdict");
  /** @type {"run" | "check" | "confirm"} */
  let action = "run";

  const clearVerdict = () => {
    delete verdict.dataset.result;
    verdict.replaceChildren();
  };
  const job = () => ({ code: box.code, earlier: (uses && read(`exercise-${uses}`).code) || "" });
  const record = (/** @type {boolean} */ right) => save(id, judged(read(id), right));

  const run = () => {
    action = "run";
    box.output.show(box.code, {});
    box.run(async (watcher) => {
      const result = await runPython(job(), watcher);
      if (result.error && uses && !isSolved(read(`exercise-${uses}`))) {
        const title = document
          .querySelector(`#exercise-${uses} > :first-child`)
          ?.textContent.replace(/#$/, "");
        result.error += `\n\nThis code calls your answer to “${title ?? uses}”, which is not solved yet. Check works without it.`;
      }
      await box.output.show(box.code, { ...result, output: box.output.text });
      return result.error ? "Stopped with an error." : "Finished.";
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
      const reply = await runPython({ ...job(), exercise }, watcher);
      const { passed, message, evidence, picture } = reply.verdict;
      record(passed);
      const drawing = element("div", "", "drawings");
      await drawInto(drawing, reply.charts, "The rows, and the line that your answer gives.");
      if (picture) drawing.append(element("p", picture.caption));
      watcher.signal.throwIfAborted();
      verdict.append(element("p", `${passed ? "Passed" : "Not yet"}. ${message}`));
      verdict.append(...(evidence ? [element("pre", evidence)] : []), drawing);
      verdict.dataset.result = passed ? "pass" : "fail";
      if (!delay) revealVerdict(root);
      return "Finished.";
    });
  };

  /** Older work says only that some answer passed. Find out whether this one does. */
  const confirm = () => {
    if (read(id).passed !== true || box.state === "running") return;
    if (!box.edited) return record(false);
    action = "confirm";
    box.run(async ({ signal, onProgress }) => {
      const limit = new AbortController();
      signal.addEventListener("abort", () => limit.abort());
      onProgress("Checking your saved answer again");
      const passed = await runPython(
        { ...job(), exercise },
        {
          signal: limit.signal,
          onOutput: () => {},
          onProgress: (text) => text === "Running" && setTimeout(() => limit.abort(), LIMIT),
        },
      ).then(
        (reply) => reply.verdict.passed,
        (error) => (limit.signal.aborted && !signal.aborted ? false : Promise.reject(error)),
      );
      record(passed);
      return passed ? "" : "This saved answer does not pass. Press Check to see why.";
    });
  };

  box.onChange = (typed) => {
    clearVerdict();
    if (typed && action === "check" && box.state === "running") return check(PAUSE);
    box.stop(typed ? "Stopped, because the code changed." : "");
    if (!typed) box.output.restore();
  };
  button(root, "run").onclick = run;
  button(root, "check").onclick = () => check();
  watch((changed = id) => changed === id && confirm());
  confirm();
}
