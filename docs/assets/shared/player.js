// Plays, pauses and scrubs through a training run, beside its loss curve.
import { action, make, show } from "./dom.js";
import { path, text } from "./drawing/plane.js";
import { watchPointer } from "./drawing/pointer.js";
import { circle } from "./drawing/shapes.js";
import { picture, readout, slider, write } from "./parts.js";
import { counted } from "./perceptron/words.js";

/** @typedef {{losses: number[], steps: number[], title: string}} Run every step's loss, and the step of each frame */

const FRAME_MILLISECONDS = 140;
const [WIDTH, LEFT, RIGHT, TOP, FOOT] = [350, 58, 326, 36, 48];

/** @type {(value: number) => string} */
export const brief = (value) => show(Number(value.toPrecision(3)));

/**
 * It opens at the end of the first run that it loads, and keeps its place in the next.
 * @param {string} unit what a step is called
 * @param {number} height of the curve's picture
 * @param {(frame: number) => [number, ...string[]]} draw gives the frame's mistakes, and more lines to read out
 * @returns {{row: HTMLElement, chart: SVGElement, numbers: HTMLElement, load: (run: Run) => void}}
 */
export function player(unit, height, draw) {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** @type {Run} */
  let run;
  let [frame, last, timer] = [0, 0, 0];

  const chart = picture(
    "curves",
    `The loss curve. The text after it gives the loss at the chosen ${unit.toLowerCase()}.`,
  );
  const numbers = readout();
  const place = slider(unit, { min: 0, max: 0, step: 1 }, goTo);
  const play = action("", () => {
    if (reducedMotion) goTo((frame + 1) % (last + 1));
    else if (timer) goTo(frame);
    else {
      timer = window.setInterval(advance, FRAME_MILLISECONDS);
      showFrame(frame < last ? frame : 0);
    }
  });

  function advance() {
    if (frame + 1 < last && chart.isConnected) showFrame(frame + 1);
    else goTo(last);
  }

  /** Stop playing, and show one frame. @param {number} number */
  function goTo(number) {
    clearInterval(timer);
    timer = 0;
    showFrame(number);
  }

  /** @param {number} number */
  function showFrame(number) {
    frame = number;
    const [mistakes, ...lines] = draw(frame);
    drawCurve(chart, run, run.steps[frame], unit.toLowerCase(), height);
    place.set(frame, show(run.steps[frame]));
    play.textContent = reducedMotion ? "Step" : timer ? "Pause" : "Play";
    numbers.ariaLive = timer ? "off" : "polite"; // A screen reader could not keep up with every frame.
    write(numbers, [
      `Loss ${brief(run.losses[run.steps[frame]])}, with ${counted(mistakes, "mistake")}`,
      ...lines,
    ]);
  }

  /** @param {PointerEvent} pointer */
  function pointAt({ clientX, clientY }) {
    const toChart = /** @type {SVGGraphicsElement} */ (chart).getScreenCTM()?.inverse();
    const share = (new DOMPoint(clientX, clientY).matrixTransform(toChart).x - LEFT) / (RIGHT - LEFT);
    const distances = run.steps.map((step) => Math.abs(step - share * run.steps[last]));
    goTo(distances.indexOf(Math.min(...distances)));
  }

  /** @param {Run} next */
  function load(next) {
    const share = last ? frame / last : 1;
    [run, last] = [next, next.steps.length - 1];
    place.input.max = String(last);
    showFrame(Math.round(share * last));
  }

  watchPointer(chart, () => pointAt, pointAt);
  return { row: make("div", "player buttons", play, place.row), chart, numbers, load };
}

/** Round numbers from zero to `highest` or just beyond. @type {(highest: number) => number[]} */
function ticks(highest) {
  const power = 10 ** Math.floor(Math.log10(highest / 5));
  const gap = power * ([1, 2, 5].find((factor) => 5 * factor * power >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / gap) + 1 }, (_, index) => index * gap);
}

/** The curve is solid as far as `step`. @type {(svg: Element, run: Run, step: number, unit: string, height: number) => void} */
function drawCurve(svg, { losses, title }, step, unit, height) {
  const [last, base] = [losses.length - 1, height - FOOT];
  const levels = ticks(losses.reduce((a, b) => Math.max(a, b)) || 1);
  /** @type {(number: number) => number} */
  const x = (number) => LEFT + (number / (last || 1)) * (RIGHT - LEFT);
  /** @type {(loss: number) => number} */
  const y = (loss) => base - (loss / levels[levels.length - 1]) * (base - TOP);
  const corners = losses.map((loss, number) => [x(number), y(loss)]);
  const past = `M${corners.slice(0, step + 1).join("L")}`;
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${height}`);
  svg.innerHTML = [
    ...levels.map((level) => path("grid", `M${LEFT} ${y(level)}H${RIGHT}`)),
    ...levels.map((level) => text("tick end", [LEFT - 7, y(level)], brief(level))),
    ...ticks(last)
      .filter((number) => Number.isInteger(number) && number <= last)
      .map((number) => text("tick", [x(number), base + 15], String(number))),
    text("end", [RIGHT, height - 12], `${unit} →`),
    text("start title", [LEFT, 12], "↑ "),
    `<g class="run">${path("under", `${past}V${base}H${LEFT}z`)}`,
    path("line to-come", `M${corners.slice(step).join("L")}`),
    `${path("line", past)}${path("now", circle(corners[step], 5.5))}</g>`,
  ].join("");
  svg.querySelector(".title")?.append(title);
}
