// Choose a loss and a learning rate, and watch the line and the loss curve.
// The lesson's Python gives every run. A page that shows this control needs loss.css.
import { show } from "../shared/dom.js";
import { circle, drawPlane, labelled, path, text, viewFor } from "../shared/drawing/plane.js";
import { watchPointer } from "../shared/drawing/pointer.js";
import { action, group, picture, readout, slider, write } from "../shared/parts.js";
import { counted } from "../shared/perceptron/words.js";

/** @typedef {number[][]} Run w₁, w₂, b and the mean loss: at the start, and after each epoch */

const EPOCH_MILLISECONDS = 140;
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BASE] = [350, 260, 64, 338, 36, 212];

/** @type {(value: number) => string} */
const brief = (value) => show(Number(value.toPrecision(3)));

/**
 * @param {HTMLElement} root
 * @param {{X: number[][], y: number[], rates: number[], runs: Record<string, Record<string, Run>[]>,
 *   start: [string, number, string], wrong?: number[]}} settings `runs[loss][i][schedule]` is the run at `rates[i]`.
 *   It opens at the end of the run whose loss, rate and schedule are `start`, with the rows `wrong` ringed.
 */
export function mount(root, { X, y, rates, runs, start, wrong: given }) {
  const points = labelled(X, y);
  const view = viewFor(points);
  const chosen = { loss: start[0], rate: Math.max(0, rates.indexOf(start[1])), schedule: start[2], epoch: 0 };
  const currentRun = () => runs[chosen.loss][chosen.rate][chosen.schedule];
  const last = currentRun().length - 1;
  const opening = currentRun()[last];
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let timer = 0;

  const plane = picture("plane", "The examples and the line. A dashed line shows the previous epoch.");
  const chart = picture("curves", "The loss curve. The text after it gives the loss at the chosen epoch.");
  const numbers = readout();
  const losses = choice("Loss", Object.keys(runs), (loss) => draw({ loss }));
  const schedules = choice("Schedule", Object.keys(runs[chosen.loss][0]), (schedule) => draw({ schedule }));
  const rate = slider("Rate", { min: 0, max: rates.length - 1, step: 1 }, (index) => draw({ rate: index }));
  const epoch = slider("Epoch", { min: 0, max: last, step: 1 }, goTo);
  const play = action("", () => {
    if (reducedMotion) goTo((chosen.epoch + 1) % (last + 1));
    else if (timer) goTo(chosen.epoch);
    else {
      timer = window.setInterval(advance, EPOCH_MILLISECONDS);
      draw({ epoch: chosen.epoch % last });
    }
  });

  function advance() {
    if (chosen.epoch + 1 < last && plane.isConnected) draw({ epoch: chosen.epoch + 1 });
    else goTo(last);
  }

  /** Stop playing, and show one epoch. @param {number} number */
  function goTo(number) {
    clearInterval(timer);
    timer = 0;
    draw({ epoch: number });
  }

  /** @param {Partial<typeof chosen>} changes */
  function draw(changes) {
    Object.assign(chosen, changes);
    const run = currentRun();
    const [w1, w2, b, loss] = run[chosen.epoch];
    const wrong =
      given && run[chosen.epoch] === opening
        ? given.map((row) => points[row])
        : points.filter(([x1, x2, label]) => Number(w1 * x1 + w2 * x2 + b > 0) !== label);
    drawPlane(plane, {
      points,
      view,
      weights: [w1, w2, b],
      wrong,
      before: run[chosen.epoch - 1]?.slice(0, 3),
    });
    drawCurve(chart, run, chosen.epoch, `mean ${chosen.loss.toLowerCase()} loss`);
    losses.set(chosen.loss);
    schedules.set(chosen.schedule);
    rate.set(chosen.rate, show(rates[chosen.rate]));
    epoch.set(chosen.epoch);
    play.textContent = reducedMotion ? "Step" : timer ? "Pause" : "Play";
    numbers.ariaLive = timer ? "off" : "polite"; // A screen reader could not keep up with every epoch.
    write(numbers, [
      `Loss ${brief(loss)}, with ${counted(wrong.length, "mistake")}`,
      `w = [${brief(w1)}, ${brief(w2)}]`,
      `b = ${brief(b)}`,
    ]);
  }

  /** @param {PointerEvent} pointer */
  function pointAt({ clientX, clientY }) {
    const toChart = /** @type {SVGGraphicsElement} */ (chart).getScreenCTM()?.inverse();
    const share = (new DOMPoint(clientX, clientY).matrixTransform(toChart).x - LEFT) / (RIGHT - LEFT);
    goTo(Math.round(Math.max(0, Math.min(1, share)) * last));
  }

  watchPointer(chart, () => pointAt, pointAt);
  const player = group("div", "player buttons", play, epoch.row);
  root.replaceChildren(
    group("div", "stage", losses.row, schedules.row, rate.row, player, plane, chart, numbers),
  );
  draw({ epoch: last });
}

/**
 * A row of buttons, of which one is pressed.
 * @param {string} label
 * @param {string[]} names
 * @param {(name: string) => void} pick
 * @returns {{row: HTMLElement, set: (name: string) => void}}
 */
function choice(label, names, pick) {
  const buttons = names.map((name) => action(name, () => pick(name)));
  const row = Object.assign(group("div", "switch buttons", ...buttons), { role: "group", ariaLabel: label });
  return {
    row,
    set(name) {
      for (const button of buttons) button.ariaPressed = String(button.textContent === name);
    },
  };
}

/** Round numbers from zero to `highest` or just beyond. @type {(highest: number) => number[]} */
function ticks(highest) {
  const power = 10 ** Math.floor(Math.log10(highest / 5));
  const gap = power * ([1, 2, 5].find((factor) => 5 * factor * power >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / gap) + 1 }, (_, index) => index * gap);
}

/** The curve is solid as far as `epoch`. @type {(svg: Element, run: Run, epoch: number, title: string) => void} */
function drawCurve(svg, run, epoch, title) {
  const last = run.length - 1;
  const levels = ticks(Math.max(...run.map((state) => state[3])) || 1);
  /** @type {(number: number) => number} */
  const x = (number) => LEFT + (number / last) * (RIGHT - LEFT);
  /** @type {(loss: number) => number} */
  const y = (loss) => BASE - (loss / levels[levels.length - 1]) * (BASE - TOP);
  const corners = run.map((state, number) => [x(number), y(state[3])]);
  const past = `M${corners.slice(0, epoch + 1).join("L")}`;
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  svg.innerHTML = [
    ...levels.map((level) => path("grid", `M${LEFT} ${y(level)}H${RIGHT}`)),
    ...levels.map((level) => text("tick end", [LEFT - 7, y(level)], brief(level))),
    ...ticks(last)
      .filter((number) => Number.isInteger(number) && number <= last)
      .map((number) => text("tick", [x(number), BASE + 15], String(number))),
    text("end", [RIGHT, HEIGHT - 12], "epoch →"),
    text("start title", [LEFT, 12], "↑ "),
    `<g class="run">${path("under", `${past}V${BASE}H${LEFT}z`)}`,
    path("line to-come", `M${corners.slice(epoch).join("L")}`),
    `${path("line", past)}${path("now", circle(corners[epoch], 5.5))}</g>`,
  ].join("");
  svg.querySelector(".title")?.append(title);
}
