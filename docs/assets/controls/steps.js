// Step through a run that the lesson's Python made, one example at a time.
import { action, make } from "../shared/dom.js";
import { drawPlane, viewFor } from "../shared/drawing/plane.js";
import { picture, readout, slider, stage, write } from "../shared/parts.js";
import { replay } from "../shared/perceptron/recording.js";
import { nextMistake } from "../shared/perceptron/rule.js";
import { arithmetic, counted } from "../shared/perceptron/words.js";

/**
 * @param {HTMLElement} root
 * @param {{run: import("../shared/perceptron/recording.js").Recording, update?: number}} settings `run` is
 *   what `train` returned. The control opens just after update number `update`.
 */
export function mount(root, { run, update = 1 }) {
  const { points, fires, states, rate } = replay(run);
  const steps = run.epochs * points.length;
  /** @type {(step: number) => number} */
  const updatesBy = (step) => run.updates.filter((made) => made.step <= step).length;
  // A run records only its mistakes. They must be the ones that a visit in the given order meets.
  for (let [count, made] = [0, 0]; count < steps; count++) {
    const [point, updated] = [points[count % points.length], run.updates[made]?.step === count + 1];
    if (updated ? states[++made].cause !== point : states[made].wrong.includes(point))
      throw new RangeError("It visits the examples in their order, and this run shuffles them.");
  }
  let step = run.updates[update - 1]?.step ?? 0;

  const svg = picture(
    "plane",
    "The examples and the line. The text after the buttons gives the same in numbers.",
  );
  const text = readout();
  const position = slider("Step", { min: 0, max: steps, step: 1 }, draw);
  /** @type {[string, () => number][]} */
  const moves = [
    ["Back", () => Math.max(0, step - 1)],
    ["Step", () => Math.min(steps, step + 1)],
    ["Next mistake", () => nextMistake({ updates: run.updates, steps }, step)],
    ["Restart", () => 0],
  ];
  const buttons = moves.map(([label, target]) => action(label, () => draw(target())));

  /** @param {number} next */
  function draw(next) {
    step = next;
    const [before, now] = [step - 1, step].map((count) => states[updatesBy(count)]);
    const [{ weights, wrong }, row] = [now, (step - 1) % points.length];
    const last = step
      ? {
          epoch: Math.ceil(step / points.length),
          row: points[row],
          before: before.weights,
          z: before.z[row],
          predicted: before === now ? points[row][2] : 1 - points[row][2],
          after: weights,
        }
      : undefined;
    const marks = { wrong, before: last?.before, current: last?.row };
    drawPlane(svg, { points, view: viewFor(points), weights, fires, arrow: "plain", ...marks });
    position.set(step, `${step} of ${steps}`);
    for (const [index, [, target]] of moves.entries())
      buttons[index].ariaDisabled = String(target() === step);
    const made = counted(updatesBy(step), "update");
    const ending = run.converged ? `Converged after ${made}.` : `Not converged after ${made}.`;
    write(text, [
      ...arithmetic({ setup: { rows: points, rate } }, { weights, wrong, last }),
      step === steps ? ending : `${made} so far.`,
    ]);
  }

  stage(root, svg, make("div", "buttons", ...buttons), position.row, text);
  draw(step);
}
