// What runnable blocks and exercises share: the saved code, its editor, and one run at a time.
import { button, copy, find, findAll, intercept, make, say } from "../shared/dom.js";
import { CodeField } from "../shared/python/code-field.js";
import { warmUp } from "../shared/python/python.js";
import { read, save } from "../shared/work/storage.js";
import { changed, isSolved, undoList } from "../shared/work/work.js";
import { began, ended, linkTo, NOTICEABLE, slowCode } from "./activity.js";
import { Output } from "./output.js";
import { followSaved } from "./saved.js";

/** @typedef {import("../shared/python/python.js").Watcher} Watcher */
/** @typedef {"original" | "edited" | "running" | "ran"} State `edited` has not run since it changed */

const KEYS = "Shift+Enter runs. Tab indents. Escape, then Tab, leaves the editor.";
const EDITOR_NEWS = {
  loading: "Loading the editor. You can type meanwhile.",
  ready: matchMedia("(pointer: coarse)").matches ? "" : KEYS,
  failed: "Could not download the editor. This plain box works; enter it again to retry.",
};

/**
 * A block's published code. Highlighters differ on the last newline, and a saved edit's id must not.
 * @param {HTMLElement} root
 * @returns {string}
 */
export function codeOf(root) {
  return find(root, "pre code").textContent.replace(/\n+$/, "");
}

export class CodeBox {
  /** @type {CodeField | undefined} */
  #field;
  /** @type {AbortController | undefined} */
  #running;
  #saved;
  #name;
  #progress = "";
  /** The box whose run is waiting for this one's code. @type {CodeBox | undefined} */
  holdingUp;
  /** The code as it was when the reader last had to stop it. @type {string | undefined} */
  stoppedCode;
  /** Whether Reset has something to restore besides the code. */
  redrawn = false;
  /** Called when the code changes, or on Reset. @type {(typed: boolean) => void} */
  onChange = () => {};

  /**
   * @param {HTMLElement} root
   * @param {string} id of its saved work
   * @param {string} [name] what messages call it. An exercise is called by its heading.
   */
  constructor(root, id, name) {
    const heading = root.closest("section.task")?.querySelector("h2, h3, h4");
    this.#name = name ?? `“${heading?.firstChild?.textContent ?? "an exercise"}”`;
    this.root = root;
    this.id = id;
    this.original = codeOf(root);
    /** The present code. The editor and the saved work both follow it. */
    this.code = this.original;
    this.output = new Output(find(root, ".output"));
    const area = root.querySelector("textarea");
    if (area) this.#layOverListing(area);
    else this.#editOnClick(find(root, ".highlight"));
    button(root, "stop").onclick = () => (this.holdingUp ?? this).#stopByHand();
    button(root, "copy").onclick = async () => say(root, await copy(`${this.code}\n`));
    button(root, "reset").onclick = () => {
      this.reset();
      (button(root, "undo").hidden ? button(root, "run") : button(root, "undo")).focus();
    };
    button(root, "undo").onclick = () => this.#undo();
    for (const control of findAll(root, "[data-action=run], [data-action=check], [data-action=edit]")) {
      control.onpointerenter = control.onfocus = warmUp;
    }
    this.#saved = followSaved(id, root, ({ code = this.original }) => this.#change(code, false));
    this.#saved.refresh();
  }

  get edited() {
    return this.code !== this.original;
  }

  /** @returns {State} */
  get state() {
    if (this.#running) return "running";
    if (this.output.madeBy === this.code) return "ran";
    return this.edited ? "edited" : "original";
  }

  get name() {
    return this.#name + (this.edited && !("exercise" in this.root.dataset) ? " (your edit)" : "");
  }

  /** Offer Stop here too, while another box's run waits for this one's code. @param {CodeBox | undefined} owner */
  setHoldingUp(owner) {
    if (owner === this.holdingUp) return;
    this.holdingUp = owner;
    this.refresh();
    say(this.root, owner ? "Running…" : "");
  }

  reset() {
    const work = read(this.id);
    if (!this.edited) return this.onChange(false);
    say(this.root, "");
    save(this.id, changed(work, { code: undefined, undo: undoList([...(work.undo ?? []), this.code]) }));
  }

  /**
   * Start a run in place of any that is going on. A run that is stopped is heard from no more.
   * @param {(watcher: Watcher) => Promise<string>} task resolves to what to tell the reader
   * @returns {Promise<void>} once it has ended in any way
   */
  async run(task) {
    this.#running?.abort();
    ended(this);
    const running = new AbortController();
    this.#running = running;
    this.#progress = "Starting";
    this.refresh();
    const reporting = setInterval(() => this.#running === running && this.#report(), NOTICEABLE);
    const message = await task({
      signal: running.signal,
      onProgress: (text) => {
        if (text === "Running") began(this, this);
        this.#progress = text;
        this.#report();
      },
      onOutput: (text) => this.output.print(text),
    }).catch((error) => `${error?.message} Press the button again to retry.`);
    clearInterval(reporting);
    if (this.#running === running) this.#end(message);
  }

  /** @param {string} message */
  stop(message) {
    const running = this.#running;
    if (!running) return;
    this.#end(message);
    running.abort();
  }

  /** Make the buttons and labels agree with the state. */
  refresh() {
    const { root, state } = this;
    const work = read(this.id);
    root.dataset.state = state;
    root.classList.toggle("busy", state === "running");
    button(root, "stop").hidden = state !== "running" && !this.holdingUp;
    button(root, "reset").hidden = !this.edited && !this.redrawn;
    button(root, "undo").hidden = !work.undo?.length;
    if (this.#field) this.#field.area.rows = this.code.split("\n").length;
    if ("exercise" in root.dataset) {
      root.classList.toggle("editing", this.edited || Boolean(this.#field?.editor));
      this.#saved.badge.textContent = isSolved(work) ? "✓ Solved" : "";
    } else {
      root.classList.toggle("editing", Boolean(this.#field));
      button(root, "edit").hidden = Boolean(this.#field);
      root.toggleAttribute("data-edited", this.edited);
      this.#saved.badge.textContent = state === "edited" ? "Edited, not run" : this.edited ? "Edited" : "";
    }
    this.output.label(this.code, this.edited);
  }

  #stopByHand() {
    const slow = slowCode();
    const culprit = slow?.owner === this ? slow.box : undefined;
    if (culprit) culprit.stoppedCode = culprit.code;
    this.stop("Stopped.");
    if (culprit && culprit !== this)
      this.#status.replaceChildren("Stopped while ", linkTo(culprit), " was running.");
  }

  get #status() {
    return find(this.root, '[role="status"]');
  }

  /** Say how the run is going and, if it waits for another box's code, which. */
  #report() {
    const slow = slowCode();
    /** @type {(string | HTMLElement)[]} */
    let parts = [`${this.#progress}…`];
    if (slow && slow.box !== this) {
      if (slow.owner === this) slow.box.setHoldingUp(this);
      const doing = this.#progress.startsWith("Updating") ? this.#progress : "Waiting";
      parts = [`${doing}: `, linkTo(slow.box), " is running…"];
    }
    // Repeating a message would make a screen reader repeat it too.
    const text = parts.map((part) => (typeof part === "string" ? part : part.textContent)).join("");
    if (this.#status.textContent !== text) this.#status.replaceChildren(...parts);
  }

  /** @param {string} message */
  #end(message) {
    ended(this);
    this.#running = undefined;
    if (document.activeElement === button(this.root, "stop")) find(this.root, ".controls button").focus();
    this.refresh();
    say(this.root, message);
  }

  /** The code that this replaces joins the undo list, so pressing again and again loses nothing. */
  #undo() {
    const work = read(this.id);
    const code = work.undo?.at(-1);
    const undo = undoList([this.edited ? this.code : undefined, ...(work.undo ?? [])], code);
    save(this.id, changed(work, { code, undo }));
    say(
      this.root,
      undo.length ? "Your code is back. Press again for another version of it." : "Your code is back.",
    );
    if (!undo.length) button(this.root, "reset").focus();
  }

  /**
   * @param {string} code
   * @param {boolean} typed here, rather than restored, loaded or typed in another tab
   */
  #change(code, typed) {
    if (code === this.code) return this.refresh();
    this.code = code;
    if (typed) save(this.id, changed(read(this.id), { code: this.edited ? code : undefined }));
    else this.#open().text = code;
    this.onChange(typed);
    this.refresh();
  }

  /** @param {HTMLElement} listing */
  #editOnClick(listing) {
    button(this.root, "edit").onclick = () => this.#open().area.focus();
    listing.addEventListener("click", ({ target }) => {
      const [code, selection] = [find(listing, "pre code"), getSelection()];
      // A drag selects text to copy, and a link or a code annotation has its own use.
      const inCode =
        target instanceof Element && target.closest("pre") && !target.closest("a, button, aside");
      if (!inCode || selection?.type === "Range") return;
      const before = new Range();
      before.setStart(code, 0);
      if (selection?.anchorNode && code.contains(selection.anchorNode))
        before.setEnd(selection.anchorNode, selection.anchorOffset);
      const { area } = this.#open();
      area.setSelectionRange(before.toString().length, before.toString().length);
      area.focus({ preventScroll: true });
    });
  }

  /**
   * Starter code shows highlighted, through a transparent text area, until that has focus.
   * @param {HTMLTextAreaElement} area
   */
  #layOverListing(area) {
    const listing = find(this.root, ".highlight pre");
    listing.inert = true;
    area.addEventListener("scroll", () => listing.scrollTo(area.scrollLeft, 0));
    this.#attach(area);
  }

  /** A block gets its text area when it is first edited. An exercise has one from the start. */
  #open() {
    if (this.#field) return this.#field;
    const area = make("textarea", { ariaLabel: "Your Python code", value: this.code });
    find(this.root, ".highlight").after(area);
    const field = this.#attach(area);
    this.refresh();
    return field;
  }

  /** @param {HTMLTextAreaElement} area */
  #attach(area) {
    const field = new CodeField(area, () => this.#change(field.text, true), this.#onEditor);
    this.#field = field;
    return field;
  }

  /** @param {keyof typeof EDITOR_NEWS} state */
  #onEditor = (state) => {
    warmUp();
    this.refresh();
    const isReplaced = state === "ready" && this.#status.textContent !== EDITOR_NEWS.loading;
    if (!this.#running && !isReplaced) say(this.root, EDITOR_NEWS[state]);
  };
}

// A click can replace its button with another, as Reset does with Undo reset. The second click of a
// double click must not press that one.
/** @type {EventTarget | null} */
let firstClicked = null;
intercept("click", (event) => {
  if (event.detail < 2) firstClicked = event.target;
  else if (event.target !== firstClicked && event.target instanceof HTMLButtonElement)
    event.stopPropagation();
});
