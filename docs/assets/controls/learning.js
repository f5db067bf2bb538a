// A perceptron that learns while the reader watches, and learns again when a point is dragged.
import { drawPlane, locate, viewFor } from "../shared/drawing/plane.js";
import { watchPointer } from "../shared/drawing/pointer.js";
import { action, exactPoints, group, picture } from "../shared/parts.js";
import { moment, train, visit } from "../shared/perceptron/rule.js";
import { counted } from "../shared/perceptron/words.js";

const UPDATE_MILLISECONDS = 900;
/** The share of an update's time for which the line waits, so that its cause can be seen first. */
const WAIT = 0.3;

/**
 * @param {HTMLElement} root
 * @param {{X: number[][], y: number[], start: import("../shared/parts.js").Model, rate: number}} settings
 */
export function mount(root, { X, y, start, rate }) {
  const [original, first] = [exactPoints(X, y), [...start.weights, start.bias]];
  const [view, fires] = [viewFor(original), start.fire_at_zero];
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let run = train({ rows: original, rate, start: first, fires });
  /** How many of the run's updates are done. A fraction is part of the way through one. */
  let position = 0;
  let earlier = 0; // Updates in the runs before this one.
  let [playing, frame] = [!still, 0];

  const svg = picture("plane movable", "Two classes of points, and the line that a perceptron is learning.");
  const status = group("p", "status");
  const toggle = action("", () => {
    if (finished()) return restart(run.setup.rows);
    playing = !playing;
    animate();
  });
  const reset = action("Reset the points", () => restart(original));

  const finished = () => run.outcome === "converged" && position >= run.updates.length;
  /** The last update that is complete. */
  const reached = () => moment(run, run.updates[Math.floor(position) - 1]?.step ?? 0);

  /** @param {number[][]} rows */
  function restart(rows) {
    [run, position, earlier, playing] = [train({ rows, rate, start: first, fires }), 0, 0, true];
    animate();
  }

  /** Go on from the present weights. @param {number[][]} rows */
  function continueWith(rows) {
    earlier += Math.floor(position);
    [run, position] = [train({ rows, rate, start: reached().weights, fires }), 0];
  }

  /** @param {number[]} [picked] the point that is being dragged */
  function draw(picked) {
    const { weights, wrong } = reached();
    const update = position % 1 ? visit(run, run.updates[Math.floor(position)].step) : undefined;
    const moved = still ? 0 : Math.max(0, ((position % 1) - WAIT) / (1 - WAIT));
    const eased = moved * moved * (3 - 2 * moved);
    const shown = weights.map(
      (weight, index) => weight + eased * ((update?.after[index] ?? weight) - weight),
    );
    drawPlane(svg, {
      points: run.setup.rows,
      view,
      fires,
      weights: shown,
      wrong,
      picked,
      current: update?.row,
    });
    const updates = counted(earlier + Math.floor(position), "update");
    status.textContent = finished()
      ? `All correct after ${updates}. Drag a point across the line.`
      : `${wrong.length} of ${original.length} wrong after ${updates}.`;
    toggle.textContent = finished() ? "Learn again" : playing ? "Pause" : "Play";
    reset.hidden = run.setup.rows === original;
  }

  /** @param {number} [since] the time of the last frame */
  function animate(since) {
    cancelAnimationFrame(frame);
    draw();
    if (!playing || finished()) return;
    frame = requestAnimationFrame((now) => {
      if (!svg.isConnected) return;
      const elapsed = Math.min(now - (since ?? now), UPDATE_MILLISECONDS / 4); // A hidden tab waits.
      position = Math.min(run.updates.length, position + elapsed / UPDATE_MILLISECONDS);
      if (position === run.updates.length && !finished()) continueWith(run.setup.rows);
      animate(now);
    });
  }

  watchPointer(svg, (press) => {
    const [x1, x2] = locate(svg, view, press);
    const distances = run.setup.rows.map((point) => Math.hypot(point[0] - x1, point[1] - x2));
    const nearest = distances.indexOf(Math.min(...distances));
    if (distances[nearest] > (view[1] - view[0]) / 12) return undefined;
    return (pointer) => {
      const inView = locate(svg, view, pointer).map((x) => Math.max(view[0], Math.min(view[1], x)));
      const point = [...inView.map((x) => Math.round(x * 100) / 100), original[nearest][2]];
      cancelAnimationFrame(frame);
      continueWith(run.setup.rows.with(nearest, point));
      draw(point);
    };
  });
  for (const ending of ["pointerup", "pointercancel"]) svg.addEventListener(ending, () => animate());

  root.replaceChildren(svg, status, group("div", "buttons", toggle, reset));
  animate();
}
