// Choose a loss and a learning rate, and watch the line and the loss curve.
// The lesson's Python gives every run. A page that shows this control needs loss.css.
import { make, show } from "../shared/dom.js";
import { drawPlane, labelled, viewFor } from "../shared/drawing/plane.js";
import { choice, picture, slider } from "../shared/parts.js";
import { brief, player } from "../shared/player.js";

/** @typedef {number[][]} Run w₁, w₂, b and the mean loss: at the start, and after each epoch */

/**
 * @param {HTMLElement} root
 * @param {{X: number[][], y: number[], rates: number[], runs: Record<string, Record<string, Run>[]>,
 *   start: [string, number, string], wrong?: number[]}} settings `runs[loss][i][schedule]` is the run at `rates[i]`.
 *   It opens at the end of the run whose loss, rate and schedule are `start`, with the rows `wrong` ringed.
 */
export function mount(root, { X, y, rates, runs, start, wrong: given }) {
  const points = labelled(X, y);
  const view = viewFor(points);
  const chosen = { loss: start[0], rate: Math.max(0, rates.indexOf(start[1])), schedule: start[2] };
  const currentRun = () => runs[chosen.loss][chosen.rate][chosen.schedule];
  const opening = currentRun().at(-1);

  const plane = picture("plane", "The examples and the line. A dashed line shows the previous epoch.");
  const losses = choice("Loss", Object.keys(runs), (loss) => choose({ loss }));
  const schedules = choice("Schedule", Object.keys(runs[chosen.loss][0]), (schedule) => choose({ schedule }));
  const rate = slider("Rate", { min: 0, max: rates.length - 1, step: 1 }, (index) => choose({ rate: index }));
  const { row, chart, numbers, load } = player("Epoch", 260, (epoch) => {
    const run = currentRun();
    const [w1, w2, b] = run[epoch];
    const wrong =
      given && run[epoch] === opening
        ? given.map((index) => points[index])
        : points.filter(([x1, x2, label]) => Number(w1 * x1 + w2 * x2 + b > 0) !== label);
    drawPlane(plane, { points, view, weights: [w1, w2, b], wrong, before: run[epoch - 1]?.slice(0, 3) });
    return [wrong.length, `w = [${brief(w1)}, ${brief(w2)}]`, `b = ${brief(b)}`];
  });

  /** @param {Partial<typeof chosen>} changes */
  function choose(changes) {
    Object.assign(chosen, changes);
    losses.set(chosen.loss);
    schedules.set(chosen.schedule);
    rate.set(chosen.rate, show(rates[chosen.rate]));
    const [run, title] = [currentRun(), `mean ${chosen.loss.toLowerCase()} loss`];
    load({ losses: run.map((state) => state[3]), steps: [...run.keys()], title });
  }

  root.replaceChildren(make("div", "stage", losses.row, schedules.row, rate.row, row, plane, chart, numbers));
  choose({});
}
