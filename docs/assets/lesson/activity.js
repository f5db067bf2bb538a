// Which code Python is running now, so that a block that has to wait can say what it waits for.
import { find, make } from "../shared/dom.js";

/** @typedef {import("./codebox.js").CodeBox} CodeBox */

/** Code that ends sooner than this is not worth naming, in milliseconds. */
export const NOTICEABLE = 500;
/** `owner` started the run, and `box` holds the code. @type {{owner: CodeBox, box?: CodeBox, since: number} | undefined} */
let current;

/**
 * @param {CodeBox} owner whose button was pressed
 * @param {CodeBox} [box] whose code now runs; none for the lesson's hidden code
 */
export function began(owner, box) {
  const before = current?.box;
  current = { owner, box, since: performance.now() };
  if (before?.holdingUp) before.setHoldingUp(undefined);
}

/** @param {CodeBox} owner */
export function ended(owner) {
  if (current?.owner !== owner) return;
  current.box?.setHoldingUp(undefined);
  current = undefined;
}

/** @returns {{owner: CodeBox, box: CodeBox} | undefined} the code that has been running for a while */
export function slowCode() {
  if (!current?.box || performance.now() - current.since < NOTICEABLE) return undefined;
  return { owner: current.owner, box: current.box };
}

/**
 * A box's name, which leads to the box.
 * @param {CodeBox} box
 * @returns {HTMLElement}
 */
export function linkTo(box) {
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    reveal(box.root);
    box.root.scrollIntoView({ block: "center" });
    find(box.root, ".controls button").focus({ preventScroll: true });
  };
  return make("a", { href: "#", onclick }, box.name);
}

/** Open the folds and content tabs around an element. @param {Element} inner */
function reveal(inner) {
  for (let outer = inner.parentElement; outer; outer = outer.parentElement) {
    if (outer instanceof HTMLDetailsElement) outer.open = true;
    if (!outer.matches(".tabbed-block")) continue;
    const place = [...(outer.parentElement?.children ?? [])].indexOf(outer);
    /** @type {HTMLElement | undefined} */ (outer.closest(".tabbed-set")?.children[place])?.click();
  }
}
