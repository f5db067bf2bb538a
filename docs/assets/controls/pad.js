// A pad to draw a digit on, the pixels that the model sees, and its ten scores.

import { button, show } from "../shared/dom.js";
import { asDrawn, BLOCK, DOTS, likeTheData, PEN_RADIUS, SIDE, scores } from "./pad/ink.js";

/** @typedef {import("./pad/ink.js").Point} Point */
/**
 * @typedef {object} Settings
 * @property {number[][]} weights a row for each digit, with its bias last
 * @property {number} ink the inked dots in a typical image
 * @property {number[][]} samples images, as the inked dots in each block
 * @property {number[]} labels of the samples
 * @property {number[]} [levels] the feature for a block with 0, 1, … 16 inked dots, if it is not that count
 */

const KEY_STEP = 2;
const SHORTEST_MOVE = 0.4;
/** @type {Record<string, Point>} */
const MOVES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-1, -1],
  PageUp: [1, -1],
  End: [-1, 1],
  PageDown: [1, 1],
};

/** Each pad's strokes, which stay when the reader retrains the model. @type {WeakMap<HTMLElement, Point[][]>} */
const drawings = new WeakMap();

const MARKUP = `
<div class="pad">
  <div>
    <p>Draw here</p>
    <div class="paper" tabindex="0" role="application" aria-label="Drawing pad" aria-describedby="pad-keys">
      <svg viewBox="0 0 ${DOTS} ${DOTS}" aria-hidden="true">
        <path stroke-width="${2 * PEN_RADIUS}"/><circle r="${PEN_RADIUS}"/>
      </svg>
    </div>
  </div>
  <div>
    <p>What it sees</p>
    <svg class="pixels" viewBox="0 0 ${SIDE} ${SIDE}" role="img" aria-label="The digit as ${SIDE} by ${SIDE} pixels">
      ${Array.from({ length: SIDE * SIDE }, (_, n) => `<rect x="${n % SIDE}" y="${Math.floor(n / SIDE)}" width="1" height="1"/>`).join("")}
    </svg>
  </div>
  <div class="scores"><p>Scores</p><ol start="0" aria-label="The score of each digit"></ol></div>
</div>
<p class="reading" role="status"></p>
<div class="buttons">
  <button type="button" data-action="clear">Clear</button>
  <button type="button" data-action="sample">Show one from the data</button>
  <label><input type="checkbox" checked autocomplete="off"> Centre and scale</label>
</div>
<p id="pad-keys">With a keyboard, the arrow keys move the pen, and Space lowers or lifts it. Home, End,
Page Up and Page Down move it diagonally. Delete clears the pad.</p>`;

/**
 * @param {HTMLElement} root
 * @param {Settings} settings
 */
export function mount(root, { weights, ink, samples, labels, levels }) {
  if (weights.some((row) => row.length !== SIDE * SIDE + 1)) {
    throw new RangeError("It needs a weight for each of its pixels, and a bias.");
  }
  root.innerHTML = MARKUP;
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  const paper = find(".paper");
  const tidy = /** @type {HTMLInputElement} */ (find("input"));
  find("ol").innerHTML = weights
    .map(
      (_, digit) => `<li><b>${digit}</b> <span class="bar"><i></i></span> <span class="score"></span></li>`,
    )
    .join("");

  const strokes = drawings.get(root) ?? [];
  drawings.set(root, strokes);
  /** @type {Point} */
  let pen = [DOTS / 2, 2 * KEY_STEP];
  /** What holds the pen down: a pointer's id, or the keyboard. @type {number | "keys" | null} */
  let holder = null;
  /** @type {number | null} */
  let sample = null;
  let samplesShown = 0;
  let frame = 0;

  function draw() {
    const drawn = tidy.checked ? likeTheData(strokes, ink) : asDrawn(strokes);
    const pixels = sample === null ? drawn : samples[sample];
    const features = pixels.map((dots) => levels?.[dots] ?? dots);
    const all = pixels.some(Boolean) ? scores(weights, features) : [];
    // A stroke starts with a line of no length, so that a tap leaves a dot.
    find("path").setAttribute("d", strokes.map((stroke) => `M${stroke[0]}L${stroke.join("L")}`).join(""));
    find("circle").setAttribute("transform", `translate(${pen})`);
    paper.classList.toggle("down", holder === "keys");
    root.querySelectorAll("rect").forEach((rect, index) => {
      rect.setAttribute("fill-opacity", String(pixels[index] / BLOCK ** 2));
    });
    showScores(root, all);
    const source = sample === null ? "" : ` This validation image is labelled ${labels[sample]}.`;
    const reading = (holder === "keys" ? "Pen down. " : "") + describe(all) + source;
    if (find(".reading").textContent !== reading) find(".reading").textContent = reading;
  }

  function redraw() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  }

  /** @param {number | "keys" | null} by null lifts the pen */
  function hold(by) {
    holder = by;
    if (by !== null) {
      sample = null;
      strokes.push([pen]);
    }
    redraw();
  }

  /** @param {number[]} to */
  function move(to) {
    const [x, y] = to.map((value) => Math.min(Math.max(value, 0), DOTS));
    if (holder !== null && Math.hypot(x - pen[0], y - pen[1]) < SHORTEST_MOVE) return;
    pen = [x, y];
    if (holder !== null) strokes[strokes.length - 1].push(pen);
    redraw();
  }

  function clear() {
    strokes.length = 0;
    sample = null;
    hold(null);
  }

  /** @param {PointerEvent} event */
  function place({ clientX, clientY }) {
    const { left, top, width, height } = paper.getBoundingClientRect();
    return [(DOTS * (clientX - left)) / width, (DOTS * (clientY - top)) / height];
  }

  paper.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    if (event.isTrusted) paper.setPointerCapture(event.pointerId); // A slide's mirror has no real pointer.
    hold(null);
    move(place(event));
    hold(event.pointerId);
  });
  paper.addEventListener("pointermove", (event) => event.pointerId === holder && move(place(event)));
  paper.addEventListener("lostpointercapture", (event) => event.pointerId === holder && hold(null));
  paper.addEventListener("blur", () => holder === "keys" && hold(null));
  paper.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in MOVES) move(MOVES[event.key].map((step, axis) => pen[axis] + KEY_STEP * step));
    else if (event.key === "Delete" || event.key === "Backspace") clear();
    else if (event.key !== " " && event.key !== "Enter") return;
    else if (!event.repeat) hold(holder === null ? "keys" : null);
    event.preventDefault();
    event.stopPropagation(); // Or the arrows would turn a slide.
  });
  tidy.addEventListener("change", redraw);
  button(root, "clear").addEventListener("click", clear);
  button(root, "sample").addEventListener("click", () => {
    clear();
    sample = samplesShown++ % samples.length;
  });
  draw();
}

/**
 * @param {HTMLElement} root
 * @param {number[]} all empty for a blank pad
 */
function showScores(root, all) {
  const reach = Math.max(...all.map(Math.abs));
  const places = Math.max(0, 2 - Math.floor(Math.log10(reach || 1))); // Three digits of the largest.
  root.querySelectorAll("li").forEach((row, digit) => {
    const share = all[digit] / reach || 0;
    row.classList.toggle("best", digit === ranked(all)[0]);
    row.style.setProperty("--from", `${50 + 50 * Math.min(share, 0)}%`);
    row.style.setProperty("--length", `${50 * Math.abs(share)}%`);
    const score = /** @type {Element} */ (row.lastElementChild);
    score.textContent = all.length ? show(Number(all[digit].toFixed(places))) : "";
  });
}

/** @param {number[]} all */
function describe(all) {
  const [best, next] = ranked(all);
  return all.length ? `It reads ${best}. Its second choice is ${next}.` : "Draw one digit, from 0 to 9.";
}

/**
 * @param {number[]} all
 * @returns {number[]} the digits from the highest score down; in a tie, the lowest digit first
 */
function ranked(all) {
  return [...all.keys()].sort((a, b) => all[b] - all[a]);
}
