// Which results on the page were computed from the code that is now in force, and marks on the rest.
import { find, findAll } from "../shared/dom.js";
import { stepsOf } from "./figure.js";
import { markProse } from "./prose.js";

/** The reader's code, by step. @typedef {Record<number, string>} Edits */
/** @typedef {import("./output.js").Result} Result */

const LABELS = {
  updating: "Out of date. Updating…",
  waiting: "Out of date. Press any Run to update",
  original: "From the original code",
};

export class Freshness {
  /** The edits that were last run or restored. Typing alone does not change them. @type {Edits} */
  edits = {};
  /** The results on show in place of the published ones, and the edits that gave each. @type {Map<number, {result: Result, edits: Edits}>} */
  shown = new Map();
  /** The steps that the browser cannot run, once that is known. @type {Set<number>} */
  fixed = new Set();
  updating = false;

  /** Any edit at or above a step may change it. @param {number} step */
  hasEditsAbove(step) {
    return above(step, this.edits).length > 0;
  }

  /** @param {number} step */
  isStale(step) {
    const [then, now] = [this.shown.get(step)?.edits ?? {}, this.edits];
    return [...above(step, then), ...above(step, now)].some((edited) => then[edited] !== now[edited]);
  }

  /** Make the page's marks agree with the state. They take no room, so nothing moves. */
  mark() {
    for (const root of findAll(document, "[data-step], [data-settings-step]:not(figure *)")) {
      const inner = findAll(root, "[data-settings-step]");
      const states = [root, ...inner.filter((control) => !control.hidden)].map((part) => this.#state(part));
      const state = states.find(Boolean);
      // Hidden code has only a place on the page, which is followed by what it printed.
      const target = root.localName === "template" ? root.nextElementSibling : root;
      if (!target || (root !== target && !target.matches(".output"))) continue;
      const label = state && LABELS[state];
      setAttribute(target, "data-stale", label);
      setAttribute(target.matches(".block") ? find(target, ".controls") : target, "data-label", label);
    }
    const differs = (/** @type {number} */ step) =>
      this.isStale(step) || Boolean(this.shown.get(step)?.result.own);
    // An edit that changes only its own block's output, such as an added print, leaves the rest true.
    const others = findAll(document, "[data-step], [data-value]").flatMap(stepsOf);
    const spreads = others.some((step) => !(step in this.edits) && !this.fixed.has(step) && differs(step));
    markProse(differs, spreads ? Math.min(...Object.keys(this.edits).map(Number)) : Infinity);
  }

  /** @type {(root: HTMLElement) => keyof typeof LABELS | undefined} */
  #state(root) {
    const [step] = stepsOf(root);
    if (this.isStale(step)) {
      if (this.fixed.has(step) || root.matches(".block:not([data-runnable])")) return "original";
      return this.updating ? "updating" : "waiting";
    }
    // A block shows its own error. A figure or control that failed still shows the published one.
    const { own, error, needs } = this.shown.get(step)?.result ?? {};
    const replaced = root.localName !== "template" && (root.matches(".block") || !(error || needs));
    return own && !replaced ? "original" : undefined;
  }
}

/** @type {(part: Element, name: string, value: string | undefined) => void} */
function setAttribute(part, name, value) {
  if (!value) part.removeAttribute(name);
  else if (part.getAttribute(name) !== value) part.setAttribute(name, value);
}

/** @type {(step: number, edits: Edits) => number[]} */
function above(step, edits) {
  return Object.keys(edits)
    .map(Number)
    .filter((edited) => edited <= step);
}
