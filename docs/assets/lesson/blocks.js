// A page's code blocks. Run runs the code as it stands on the page, and shows all that it changes.
import { button, copy, element, findAll, say } from "../shared/dom.js";
import { runPython } from "../shared/python/python.js";
import { everything, read, SITE, save, watch } from "../shared/work/storage.js";
import { fingerprint, undoList } from "../shared/work/work.js";
import { CodeBox, codeOf } from "./codebox.js";
import { Figure } from "./figure.js";
import { markProse } from "./prose.js";

/** @typedef {import("./output.js").Result} Result */
/** @typedef {{target: number, edits: Record<number, string>, reached: number}} Job */

const EDIT = `edit-${location.pathname.slice(SITE.pathname.length).replace(/index\.html$/, "")}`;

/** @param {HTMLElement[]} roots the page's code blocks, in order */
export function enhanceBlocks(roots) {
  for (const root of roots.filter(({ dataset }) => !("runnable" in dataset))) {
    button(root, "copy").onclick = async () => say(root, await copy(`${codeOf(root)}\n`));
  }
  const page = new Page(roots.filter(({ dataset }) => "runnable" in dataset));
  keepOutdatedEdits(new Set([...page.boxes.values()].map((box) => box.id)));
}

class Page {
  /** By step, as are the next two. @type {Map<number, CodeBox>} */
  boxes = new Map();
  /** @type {Map<number, Figure>} */
  #figures = new Map();
  /** What is on show in place of the published results. @type {Map<number, Result>} */
  #results = new Map();
  /** @type {Job | undefined} */
  #job;
  /** @type {object[] | undefined} */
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
      const [step, box] = [
        Number(root.dataset.step),
        new CodeBox(root, EDIT + fingerprint(code + "\n".repeat(twins))),
      ];
      this.boxes.set(step, box);
      box.onChange = (typed) => this.#changed(step, box, typed);
      button(root, "edit").onclick = () => box.edit();
      button(root, "run").onclick = () => this.#run(step, box);
      if (box.edited) root.closest("details.source")?.setAttribute("open", "");
    }
    for (const root of findAll(document, "figure[data-step]")) {
      this.#figures.set(Number(root.dataset.step), new Figure(root, () => this.#resetAll()));
    }
  }

  /** @type {(target: number, box: CodeBox) => Promise<void>} */
  async #run(target, box) {
    this.#stop();
    const edited = [...this.boxes].filter(([, other]) => other.edited);
    const job = {
      target,
      edits: Object.fromEntries(edited.map(([step, { code }]) => [step, code])),
      reached: -1,
    };
    this.#job = job;
    if (edited.length) this.#markWaiting(-1);
    await box.run(async (watcher) => {
      this.#steps ??= await program();
      /** @type {Promise<unknown>[]} */
      const painting = [];
      const { onProgress } = watcher;
      await runPython(
        { steps: this.#steps, edits: job.edits, target },
        {
          ...watcher,
          onProgress: (text) => {
            onProgress(text);
            if (text !== "Running") return;
            box.output.show(box.code, { output: "" });
            box.refresh();
          },
          onResults: (results) => {
            painting.push(this.#show(job, results));
            if (edited.length && job.reached >= target) onProgress("Updating the rest of the page");
          },
        },
      );
      await Promise.all(painting);
      job.reached = Number.POSITIVE_INFINITY;
      return this.#outcome(target);
    });
    if (this.#job !== job) return;
    this.#job = undefined;
    // A run that was cut short must not leave results from the run before beside its own.
    this.#restore(
      (step) => step > job.reached && (edited.length > 0 || step === target),
      box.edited ? box : undefined,
    );
  }

  /** @param {number} target */
  #outcome(target) {
    const failed = (/** @type {number} */ step) => this.boxes.has(step) && this.#results.get(step)?.error;
    if (failed(target) || this.#results.get(target)?.needs) return "Stopped with an error.";
    const others = [...this.boxes.keys()].filter(failed);
    return others.length
      ? `Finished. A block ${others[0] < target ? "above" : "below"} stopped with an error.`
      : "Finished.";
  }

  /** @type {(job: Job, results: Record<string, Result>) => Promise<void>} */
  async #show(job, results) {
    const steps = Object.keys(results).map(Number);
    for (const step of steps) this.#results.set(step, results[step]);
    job.reached = Math.max(job.reached, ...steps);
    const edited = Object.keys(job.edits).length > 0;
    const painting = steps.map(async (step) => {
      const [box, figure, result] = [this.boxes.get(step), this.#figures.get(step), results[step]];
      if (!box) return;
      const charts = figure && !figure.isTable ? [] : result.charts;
      const shown = [
        box.output.show(job.edits[step] ?? box.original, { ...result, charts }),
        figure?.show(result, (value) => this.#results.get(value), edited),
      ];
      box.refresh();
      await Promise.all(shown);
      box.redrawn = Boolean(figure?.changed) && !edited;
      box.refresh();
    });
    await Promise.all(painting);
    if (edited && this.#job === job) this.#markWaiting(job.reached);
    this.#markProse();
  }

  /** @type {(step: number, box: CodeBox, typed: boolean) => void} */
  #changed(step, box, typed) {
    const job = this.#job;
    if (box.edited) {
      const awaited = job && step > job.reached && (step <= job.target || step in job.edits);
      if (awaited) this.boxes.get(job.target)?.stop("Stopped, because the code changed.");
      return;
    }
    // The original is back, so whatever ran with the edit has to go.
    const applied = (job && step in job.edits) || (box.output.madeBy ?? box.original) !== box.original;
    if (!applied) {
      if (!typed)
        this.#restore((other) => other === step && ![...this.boxes.values()].some(({ edited }) => edited));
      return;
    }
    this.#stop();
    this.#restore(() => true);
    const [other] = [...this.boxes].filter(([, { edited }]) => edited);
    if (other) this.#run(...other);
  }

  #resetAll() {
    this.#stop();
    this.#restore(() => true);
    for (const box of this.boxes.values()) box.reset();
  }

  #stop() {
    const job = this.#job;
    this.#job = undefined;
    if (!job) return;
    this.boxes.get(job.target)?.stop("");
    this.#restore((step) => step === job.target && step > job.reached);
  }

  /**
   * Bring back the published results.
   * @param {(step: number) => boolean} chosen
   * @param {CodeBox} [stopped] keeps what it printed before it was stopped
   */
  #restore(chosen, stopped) {
    for (const step of this.#results.keys()) if (chosen(step)) this.#results.delete(step);
    for (const [step, box] of this.boxes) {
      if (!chosen(step)) continue;
      this.#figures.get(step)?.restore();
      if (box !== stopped) box.output.restore();
      box.redrawn = false;
      box.refresh();
    }
    this.#markWaiting(Number.POSITIVE_INFINITY);
    this.#markProse();
  }

  /** Dim the reader's earlier results until the present run gets to them. @param {number} reached */
  #markWaiting(reached) {
    for (const [step, box] of this.boxes) {
      const waiting = step > reached && Boolean(this.#results.get(step)?.own);
      for (const root of [box.root, this.#figures.get(step)?.root])
        root?.classList.toggle("waiting", waiting);
    }
  }

  #markProse() {
    markProse(new Set([...this.#results].flatMap(([step, { own }]) => (own ? [step] : []))));
  }
}

/** @returns {Promise<object[]>} */
async function program() {
  const response = await fetch("program.json", { cache: "no-cache" }).catch(() => undefined);
  if (!response?.ok) throw new Error("Could not download this page's code.");
  /** @type {{steps: {code: string}[]}} */
  const { steps } = await response.json();
  const matches = (/** @type {HTMLElement} */ root) =>
    steps[Number(root.dataset.step)]?.code.trim() === codeOf(root).trim();
  if (!findAll(document, ".block[data-runnable]").every(matches)) {
    throw new Error("The lesson has changed since this page loaded. Reload it; your edits are saved.");
  }
  return steps;
}

/**
 * Show, under the title, edits whose block is no longer on the page.
 * @param {Set<string>} present the ids of the page's blocks
 */
function keepOutdatedEdits(present) {
  const box = element("details", "", "warning needs-js outdated-edits");
  const isOutdated = (/** @type {string} */ id) => id.slice(0, -8) === EDIT && !present.has(id);
  const show = () => {
    const edits = [...everything().works].filter(([id, { code }]) => isOutdated(id) && code?.trim());
    box.replaceChildren(element("summary", "You edited code that has since changed in this lesson"));
    for (const [id, { code = "" }] of edits) {
      const [listing, controls] = [element("pre", code, "output"), element("div", "", "controls")];
      const [copying, hiding] = [element("button", "Copy"), element("button", "Put away")];
      const status = element("span");
      status.setAttribute("role", "status");
      listing.tabIndex = 0;
      copying.onclick = async () => say(controls, await copy(`${code}\n`));
      hiding.onclick = () => save(id, { undo: undoList([...(read(id).undo ?? []), code]) });
      controls.append(copying, hiding, status);
      box.append(listing, controls);
    }
    if (edits.length) document.querySelector("article h1")?.after(box);
    else box.remove();
  };
  watch((id) => (!id || isOutdated(id)) && show());
  show();
}
