// Step through a run from zeros, one example at a time.
import { drawPlane, viewFor } from "../shared/drawing/plane.js";
import { action, exactPoints, group, picture, readout, slider, stage, write } from "../shared/parts.js";
import { moment, nextMistake, train } from "../shared/perceptron/rule.js";
import { arithmetic, counted } from "../shared/perceptron/words.js";

/**
 * @param {HTMLElement} root
 * @param {{X: number[][], y: number[], fire_at_zero?: boolean, update?: number}} settings it opens
 *   just after update number `update`
 */
export function mount(root, { X, y, fire_at_zero: fires = false, update = 1 }) {
  const points = exactPoints(X, y);
  const run = train({ rows: points, rate: 1, start: [0, 0, 0], fires });
  let step = update && run.updates[update - 1].step;

  const svg = picture(
    "plane",
    "The examples and the line. The text after the buttons gives the same in numbers.",
  );
  const text = readout();
  const position = slider("Step", { min: 0, max: run.steps, step: 1 }, draw);
  /** @type {[string, () => number][]} */
  const moves = [
    ["Back", () => Math.max(0, step - 1)],
    ["Step", () => Math.min(run.steps, step + 1)],
    ["Next mistake", () => nextMistake(run, step)],
    ["Restart", () => 0],
  ];
  const buttons = moves.map(([label, target]) => action(label, () => draw(target())));

  /** @param {number} next */
  function draw(next) {
    step = next;
    const now = moment(run, step);
    const { weights, wrong, last } = now;
    const marks = { wrong, before: last?.before, current: last?.row };
    drawPlane(svg, { points, view: viewFor(points), weights, fires, arrow: "plain", ...marks });
    position.set(step, `${step} of ${run.steps}`);
    for (const [index, [, target]] of moves.entries())
      buttons[index].ariaDisabled = String(target() === step);
    const made = counted(run.updates.filter((made) => made.step <= step).length, "update");
    const done = step === run.steps && run.outcome === "converged";
    write(text, [...arithmetic(run, now), done ? `Converged after ${made}.` : `${made} so far.`]);
  }

  stage(root, svg, group("div", "buttons", ...buttons), position.row, text);
  draw(step);
}
