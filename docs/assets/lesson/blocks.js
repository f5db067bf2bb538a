// A page's code blocks. Run runs the code as it stands on the page, and shows all that it changes.
import { button, copy, findAll, say } from "../shared/dom.js";
import { downloadText } from "../shared/python/boot.js";
import { runPython } from "../shared/python/python.js";
import { SITE } from "../shared/work/storage.js";
import { fingerprint } from "../shared/work/work.js";
import { began } from "./activity.js";
import { CodeBox, codeOf } from "./codebox.js";
import { Figure, showInControl, stepsOf } from "./figure.js";
import { Freshness } from "./freshness.js";
import { keepOutdatedEdits } from "./outdated.js";

/** @typedef {import("./output.js").Result} Result */
/** @typedef {import("./freshness.js").Edits} Edits */
/** @typedef {{code: string, runnable: boolean}} Step */
/**
 * @typedef {object} Job
 * @property {number} target the step whose Run was pressed
 * @property {Edits} edits
 * @property {number[]} leftOut edited steps that the reader had to stop before
 * @property {number} reached the last step that has a result
 */

const LEFT_OUT = "You stopped this block, so it was left out. Fix it, or press its own Run to try it again.";
/** The shortest time between two updates of the page's marks during a run, in milliseconds. */
const MARK_EVERY = 100;
const PAGE = location.pathname.slice(SITE.pathname.length).replace(/index\.html$/, "");
const PROGRAM = new URL(`../${PAGE}program.json`, import.meta.url);
const EDIT = `edit-${PAGE}`;

/** @param {HTMLElement[]} roots the page's code blocks, in order */
export function enhanceBlocks(roots) {
  for (const root of roots.filter(({ dataset }) => !("runnable" in dataset))) {
    button(root, "copy").onclick = async () => say(root, await copy(`${codeOf(root)}\n`));
  }
  const page = new Page(roots.filter(({ dataset }) => "runnable" in dataset));
  keepOutdatedEdits(EDIT, new Set([...page.boxes.values()].map((box) => box.id)));
}

class Page {
  /** By step, as are the next two. @type {Map<number, CodeBox>} */
  boxes = new Map();
  /** @type {Map<number, Figure>} */
  #figures = new Map();
  /** @type {Map<number, HTMLElement>} */
  #controls = new Map();
  #freshness = new Freshness();
  #marking = 0;
  /** @type {Job | undefined} */
  #job;
  /** @type {Step[] | undefined} */
  #steps;

  /** @param {HTMLElement[]} roots */
  constructor(roots) {
    /** @type {string[]} */
    const codes = [];
    for (const root of roots) {
      // An edit is filed under the code that it began from, so it follows a block that moves.
      const code = codeOf(root);
      const twins = codes.filter((other) => other === code).length;
      codes.push(code);
      const [step] = stepsOf(root);
      const box = new CodeBox(root, EDIT + fingerprint(code + "\n".repeat(twins)), `block ${codes.length}`);
      this.boxes.set(step, box);
      box.onChange = (typed) => this.#changed(step, box, typed);
      button(root, "run").onclick = () => this.#run(step, box);
      if (box.edited) root.closest("details.source")?.setAttribute("open", "");
    }
    for (const root of findAll(document, "figure[data-step]")) {
      this.#figures.set(stepsOf(root)[0], new Figure(root, () => this.#resetAll()));
    }
    for (const root of findAll(document, "[data-settings-step]")) this.#controls.set(stepsOf(root)[0], root);
    if ([...this.boxes.values()].some((box) => box.edited)) this.#applyEdits();
  }

  /** Put the code that is on the page in force, and mark at once all that it may change. */
  #applyEdits() {
    const freshness = this.#freshness;
    const edited = [...this.boxes].filter(([, box]) => box.edited);
    freshness.edits = Object.fromEntries(edited.map(([step, { code }]) => [step, code]));
    for (const step of freshness.shown.keys()) {
      if (freshness.isStale(step) && !freshness.hasEditsAbove(step)) this.#restore(step);
    }
    this.#mark();
  }

  /** @type {(target: number, box: CodeBox) => Promise<void>} */
  async #run(target, box) {
    this.#stop();
    box.stoppedCode = undefined;
    const leftOut = [...this.boxes]
      .filter(([, b]) => b.edited && b.stoppedCode === b.code)
      .map(([step]) => step);
    /** @type {Job} */
    const job = { target, edits: {}, leftOut, reached: -1 };
    this.#job = job;
    this.#applyEdits();
    job.edits = this.#freshness.edits;
    await box.run((watcher) => this.#perform(job, box, watcher));
    if (this.#job === job) this.#stop();
  }

  /** @type {(job: Job, box: CodeBox, watcher: import("./codebox.js").Watcher) => Promise<string>} */
  async #perform(job, box, watcher) {
    const { target, leftOut } = job;
    this.#steps ??= /** @type {Step[]} */ (JSON.parse(await downloadText(PROGRAM)).steps);
    this.#freshness.fixed = new Set(this.#steps.flatMap(({ runnable }, step) => (runnable ? [] : [step])));
    // A block that is left out fails at once, so that those that need its variables say so.
    const edits = {
      ...job.edits,
      ...Object.fromEntries(leftOut.map((step) => [step, "raise KeyboardInterrupt"])),
    };
    await runPython(
      { steps: this.#steps, edits, target },
      {
        ...watcher,
        onStep: (step) => {
          began(box, this.boxes.get(step));
          if (step !== target || job.reached >= target) return;
          box.output.show(box.code, { output: "" });
          box.refresh();
        },
        onResults: (results) => {
          for (const step of leftOut) if (results[step]) results[step].error = LEFT_OUT;
          this.#receive(job, results);
          if (Object.keys(edits).length && job.reached >= target)
            watcher.onProgress("Updating the rest of the page");
        },
      },
    );
    if (this.#job === job) this.#mark();
    return this.#outcome(target);
  }

  /** @param {number} target */
  #outcome(target) {
    const failed = (/** @type {number} */ step) => this.#resultOf(step)?.error;
    if (failed(target) || this.#resultOf(target)?.needs) return "Stopped with an error.";
    const others = [...this.boxes.keys()].filter(failed);
    return others.length
      ? `Finished. A block ${others[0] < target ? "above" : "below"} stopped with an error.`
      : "Finished.";
  }

  /** @param {number} step */
  #resultOf(step) {
    const freshness = this.#freshness;
    // A value that the browser cannot compute is unknown after an edit above it.
    const unknown = freshness.fixed.has(step) && freshness.hasEditsAbove(step);
    return unknown ? /** @type {Result} */ ({ own: true }) : freshness.shown.get(step)?.result;
  }

  /** @type {(job: Job, results: Record<string, Result>) => void} */
  #receive(job, results) {
    const steps = Object.keys(results).map(Number);
    for (const step of steps) this.#freshness.shown.set(step, { result: results[step], edits: job.edits });
    job.reached = Math.max(job.reached, ...steps);
    for (const step of steps) this.#show(step);
    this.#marking ||= setTimeout(() => this.#mark(), MARK_EVERY);
  }

  /** Show the reader's result for a step, or the published one if there is none. @param {number} step */
  #show(step) {
    const { result, edits = {} } = this.#freshness.shown.get(step) ?? {};
    const [box, figure] = [this.boxes.get(step), this.#figures.get(step)];
    showInControl(this.#controls.get(step), result);
    if (!box) return;
    const edited = Object.keys(edits).length > 0;
    const charts = figure && !figure.isTable ? [] : result?.charts;
    if (result) {
      box.output.show(edits[step] ?? box.original, { ...result, charts });
      figure?.show(result, (value) => this.#resultOf(value), edited, step in edits);
    } else for (const part of [box.output, figure]) part?.restore();
    box.redrawn = Boolean(figure?.changed) && !edited;
    box.refresh();
  }

  /** @param {number} step */
  #restore(step) {
    this.#freshness.shown.delete(step);
    this.#show(step);
  }

  /** @type {(step: number, box: CodeBox, typed: boolean) => void} */
  #changed(step, box, typed) {
    const [job, freshness] = [this.#job, this.#freshness];
    if (typed && box.edited) {
      const awaited = job && step > job.reached && (step <= job.target || step in job.edits);
      if (awaited) this.#stop("Stopped, because the code changed.");
      return;
    }
    // The code was reset, typed back to the original, or restored from saved work.
    const changed = freshness.edits[step] !== (box.edited ? box.code : undefined);
    const ran = Boolean(job) || [...freshness.shown.values()].some(({ edits }) => step in edits);
    if (changed) {
      this.#stop();
      this.#applyEdits();
    }
    if ((changed || !typed) && !freshness.hasEditsAbove(step)) this.#restore(step);
    const other = [...this.boxes].find(([, { edited, code, stoppedCode }]) => edited && code !== stoppedCode);
    if (changed && ran && other && !box.edited) this.#run(...other);
  }

  #resetAll() {
    this.#stop();
    for (const step of this.#freshness.shown.keys()) this.#restore(step);
    for (const box of this.boxes.values()) box.reset();
    this.#mark();
  }

  /** End the job, if it has not ended. What it did not reach stays marked as out of date. */
  #stop(message = "") {
    const job = this.#job;
    this.#job = undefined;
    if (!job) return;
    const box = this.boxes.get(job.target);
    box?.stop(message);
    // An edited block keeps what it printed so far, which helps to find out why it did not end.
    if (job.reached < job.target && !(job.target in job.edits)) this.#show(job.target);
    this.#mark();
  }

  #mark() {
    clearTimeout(this.#marking);
    this.#marking = 0;
    this.#freshness.updating = Boolean(this.#job);
    this.#freshness.mark();
  }
}
