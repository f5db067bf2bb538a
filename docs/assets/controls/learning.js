// A perceptron that learns while the reader watches, and learns again when a point is dragged.
import { action, make } from "../shared/dom.js";
import { drawPlane, locate, viewFor } from "../shared/drawing/plane.js";
import { pointAt, watchPointer } from "../shared/drawing/pointer.js";
import { picture } from "../shared/parts.js";
import { checked } from "../shared/perceptron/limits.js";
import { replay } from "../shared/perceptron/recording.js";
import { moment, train } from "../shared/perceptron/rule.js";
import { counted } from "../shared/perceptron/words.js";

/**
 * @typedef {object} Playing Python's run, or one that began with a drag
 * @property {number[][]} points
 * @property {number} updates
 * @property {boolean} ends if not, learning goes on after these updates
 * @property {(made: number) => {weights: number[], wrong: number[][], cause?: number[]}} after
 */

const UPDATE_MILLISECONDS = 900;
/** The share of an update's time for which the line waits, so that its cause can be seen first. */
const WAIT = 0.3;

/**
 * @param {HTMLElement} root
 * @param {{run: import("../shared/perceptron/recording.js").Recording}} settings what `train` returned
 */
export function mount(root, settings) {
  const { points: original, fires, states, rate } = replay(settings.run);
  checked("The rate", rate); // After a drag, the playground's rule goes on at this rate.
  const view = viewFor(original);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** @type {Playing} */
  const given = { points: original, updates: states.length - 1, ends: true, after: (made) => states[made] };
  let run = given;
  /** How many of the run's updates are done. A fraction is part of the way through one. */
  let position = 0;
  let earlier = 0; // Updates in the runs before this one.
  let [playing, frame] = [!still, 0];

  const svg = picture("plane movable", "Two classes of points, and the line that a perceptron is learning.");
  const status = make("p", "status");
  const toggle = action("", () => {
    if (finished()) return restart(run === given ? given : trained(run.points, states[0].weights));
    playing = !playing;
    animate();
  });
  const reset = action("Reset the points", () => restart(given));

  const finished = () => run.ends && position >= run.updates;
  /** The last update that is complete. */
  const reached = () => run.after(Math.floor(position));

  /** @type {(points: number[][], start: number[]) => Playing} */
  function trained(points, start) {
    const own = train({ rows: points, rate, start, fires });
    /** @param {number} made */
    const after = (made) => {
      const { weights, wrong, last } = moment(own, own.updates[made - 1]?.step ?? 0);
      return { weights, wrong, cause: last?.row };
    };
    return { points, updates: own.updates.length, ends: own.outcome === "converged", after };
  }

  /** @param {Playing} next */
  function restart(next) {
    [run, position, earlier, playing] = [next, 0, 0, true];
    animate();
  }

  /** Go on from the present weights. @param {number[][]} points */
  function continueWith(points) {
    earlier += Math.floor(position);
    [run, position] = [trained(points, reached().weights), 0];
  }

  /** @param {number[]} [picked] the point that is being dragged */
  function draw(picked) {
    const { weights, wrong } = reached();
    const update = position % 1 ? run.after(Math.ceil(position)) : undefined;
    const moved = still ? 0 : Math.max(0, ((position % 1) - WAIT) / (1 - WAIT));
    const eased = moved * moved * (3 - 2 * moved);
    const shown = weights.map(
      (weight, index) => weight + eased * ((update?.weights[index] ?? weight) - weight),
    );
    drawPlane(svg, {
      points: run.points,
      view,
      fires,
      weights: shown,
      wrong,
      picked,
      current: update?.cause,
    });
    const updates = counted(earlier + Math.floor(position), "update");
    status.textContent =
      finished() && !wrong.length
        ? `All correct after ${updates}. Drag a point across the line.`
        : `${wrong.length} of ${original.length} wrong after ${updates}.`;
    toggle.textContent = finished() ? "Learn again" : playing ? "Pause" : "Play";
    reset.hidden = run === given;
  }

  /** @param {number} [since] the time of the last frame */
  function animate(since) {
    cancelAnimationFrame(frame);
    draw();
    if (!playing || finished()) return;
    frame = requestAnimationFrame((now) => {
      if (!svg.isConnected) return;
      const elapsed = Math.min(now - (since ?? now), UPDATE_MILLISECONDS / 4); // A hidden tab waits.
      position = Math.min(run.updates, position + elapsed / UPDATE_MILLISECONDS);
      if (position === run.updates && !finished()) continueWith(run.points);
      animate(now);
    });
  }

  watchPointer(svg, (press) => {
    const nearest = pointAt(svg, view, run.points, press, 1 / 12);
    if (nearest < 0) return undefined;
    return (pointer) => {
      const inView = locate(svg, view, pointer).map((x) => Math.max(view[0], Math.min(view[1], x)));
      const point = [...inView.map((x) => Math.round(x * 100) / 100), original[nearest][2]];
      cancelAnimationFrame(frame);
      continueWith(run.points.with(nearest, point));
      draw(point);
    };
  });
  for (const ending of ["pointerup", "pointercancel"]) svg.addEventListener(ending, () => animate());

  root.replaceChildren(svg, status, make("div", "buttons", toggle, reset));
  animate();
}
