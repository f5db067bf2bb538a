// One run of a neuron with no bias, in two linked pictures: the data with the line, and the weights as a point.
// The reader steps through the updates, and moves an example or the starting weights.
// Its styles are in weight-space.css.
import { action, element, make, show } from "../shared/dom.js";
import { locate } from "../shared/drawing/plane.js";
import { pointAt, watchPointer } from "../shared/drawing/pointer.js";
import { exactPoints, picture, readout, slider, write } from "../shared/parts.js";
import { pair } from "../shared/perceptron/words.js";
import { drawData, drawWeights, LETTERS } from "./weight-space/pictures.js";
import { follow, isWrong, run, score, solutions } from "./weight-space/run.js";

/** @typedef {import("./weight-space/run.js").Stop} Stop */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ADVICE = "Drag an example or w to rerun the textbook rule. Or use its button and the arrow keys.";
const GRID = 10; // Whatever the reader moves lands on tenths.

/**
 * @param {HTMLElement} root
 * @param {{X: number[][], y: number[], path: number[][], update?: number}} settings at most eight examples
 *   of two features, and the weights at the start and after each update. It opens just after update
 *   number `update`. Once the reader moves something, the textbook rule runs in place of `path`.
 */
export function mount(root, { X, y, path, update: opening = 2 }) {
  const given = exactPoints(X, y);
  if (given.length > LETTERS.length) throw new RangeError(`It shows ${LETTERS.length} examples at most.`);
  const reach = Math.max(3.5, ...X.flat().map((x) => 1.4 * Math.abs(x)));
  const dataView = [-reach, reach];
  let points = given;
  let stops = follow(points, path);
  let weightView = viewOf(stops);
  let update = 0;
  /** The example that the reader chose last, until they step again. @type {number | undefined} */
  let picked;

  const data = picture(
    "plane movable",
    "The examples and the line. The text below gives the same in numbers.",
  );
  const space = picture("plane movable", "Weight space: a half-plane for each example, and the path of w.");
  const text = readout();
  const position = slider("Update", { min: 0, max: 1, step: 1 }, go);
  const back = action("Back", () => go(update - 1));
  const next = action("Next update", () => go(update + 1));
  const letters = given.map((_, index) => {
    const move = (/** @type {number[]} */ by) => moveExample(index, nudged(points[index], by));
    return mover(LETTERS[index], `Example ${LETTERS[index]}`, () => pick(index), move);
  });
  const nudgeStart = (/** @type {number[]} */ by) => moveStart(nudged(stops[update].weights, by));
  const startButton = mover("w", "Starting weights w", () => go(0), nudgeStart);

  function draw() {
    const last = stops.length - 1;
    const scene = {
      points,
      stops,
      update,
      cone: solutions(points),
      example: picked ?? stops[update].example,
    };
    drawData(data, dataView, scene);
    drawWeights(space, weightView, scene);
    position.input.max = String(last);
    position.set(update, `${update} of ${last}`);
    back.ariaDisabled = String(update === 0);
    next.ariaDisabled = String(update === last);
    for (const [index, button] of letters.entries()) button.ariaPressed = String(index === picked);
    const lines = picked === undefined ? lastUpdate(scene) : aboutExample(scene, picked);
    write(text, [...lines, outcome(scene)]);
  }

  /** @param {number} number */
  function go(number) {
    update = Math.max(0, Math.min(stops.length - 1, number));
    picked = undefined;
    weightView = viewOf(stops);
    draw();
  }

  /** @param {number} index */
  function pick(index) {
    picked = index === picked ? undefined : index;
    draw();
  }

  /** Run again with one example moved. A finished run stays finished. @type {(index: number, to: number[]) => void} */
  function moveExample(index, to) {
    const finished = update > 0 && update === stops.length - 1;
    points = points.with(index, [...snapped(to, dataView), points[index][2]]);
    stops = run(points, stops[0].weights);
    update = finished ? stops.length - 1 : Math.min(update, stops.length - 1);
    picked = index;
    weightView = viewOf(stops);
    draw();
  }

  /** The view holds still, so that the point stays under the pointer. @param {number[]} to */
  function moveStart(to) {
    stops = run(points, snapped(to, weightView));
    update = 0;
    picked = undefined;
    draw();
  }

  function reset() {
    points = given;
    stops = follow(points, path);
    go(0);
  }

  /** @param {PointerEvent} pointer */
  const exampleAt = (pointer) => pointAt(data, dataView, points, pointer, 1 / 10);
  watchPointer(
    data,
    (press) => {
      const index = exampleAt(press);
      return index < 0 ? undefined : (pointer) => moveExample(index, locate(data, dataView, pointer));
    },
    (tap) => {
      const index = exampleAt(tap);
      if (index >= 0) pick(index);
    },
  );
  watchPointer(space, (press) => {
    if (pointAt(space, weightView, [stops[update].weights], press, 1 / 10) < 0) return undefined;
    return (pointer) => moveStart(locate(space, weightView, pointer));
  });

  root.replaceChildren(
    make(
      "div",
      "stage",
      make("div", "view data-view", element("b", "The data"), data),
      make("div", "view weight-view", element("b", "Weight space"), space),
      make("div", "stepper", make("div", "buttons", back, next, action("Reset", reset)), position.row),
      text,
      make("div", "buttons movers", ...letters, startButton),
      make("small", "advice", ADVICE),
    ),
  );
  go(opening);
}

/**
 * A button for something that the arrow keys move while the button has the focus.
 * @type {(label: string, name: string, choose: () => void, move: (by: number[]) => void) => HTMLButtonElement}
 */
function mover(label, name, choose, move) {
  const button = action(label, () => {
    button.focus(); // Safari does not focus a button that is clicked.
    choose();
  });
  button.ariaLabel = name;
  button.onkeydown = (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation(); // Or a deck would turn to another slide.
    move(ARROWS[event.key]);
  };
  return button;
}

/** @type {(place: number[], by: number[]) => number[]} */
const nudged = (place, by) => by.map((steps, axis) => place[axis] + steps / GRID);

/** On the grid, and far enough inside the view to be seen whole. @type {(place: number[], view: number[]) => number[]} */
const snapped = (place, [, reach]) =>
  place.map((x) => Math.round(Math.max(-0.85 * reach, Math.min(0.85 * reach, x)) * GRID) / GRID + 0);

/** A view with the origin in the middle, and room for the whole run. @type {(stops: Stop[]) => number[]} */
function viewOf(stops) {
  const reach = Math.max(5.5, ...stops.flatMap(({ weights }) => weights.map((w) => 1.2 * Math.abs(w))));
  return [-reach, reach];
}

/** @typedef {import("./weight-space/pictures.js").Scene} Scene */

/** @type {(scene: Scene) => string[]} */
function lastUpdate({ points, stops, update }) {
  const { weights, example } = stops[update];
  if (!update) return [`The run starts at w = ${pair(weights)}.`];
  const before = stops[update - 1].weights;
  if (example === undefined) return [`This update moves w from ${pair(before)}`, `to ${pair(weights)}.`];
  const [point, letter] = [points[example], LETTERS[example]];
  return [
    `${letter} had score ${show(score(before, point))}, so ${point[2] ? "add" : "subtract"} ${letter}:`,
    `w = ${pair(before)} ${point[2] ? "+" : "−"} ${pair(point)} = ${pair(weights)}`,
  ];
}

/** @type {(scene: Scene, index: number) => string[]} */
function aboutExample({ points, stops, update }, index) {
  const [point, { weights }, letter] = [points[index], stops[update], LETTERS[index]];
  return [
    `${letter} = ${pair(point)} has score ${show(score(weights, point))}:`,
    `w = ${pair(weights)} is ${isWrong(weights, point) ? "not in" : "in"} its half-plane.`,
  ];
}

/** @type {(scene: Scene) => string} */
function outcome({ points, stops, update, cone }) {
  const wrong = points.flatMap((point, index) =>
    isWrong(stops[update].weights, point) ? LETTERS[index] : [],
  );
  if (!wrong.length) return "No example is wrong: w is in the cone.";
  const list = `Wrong now: ${wrong.join(", ")}.`;
  if (!cone) return `${list} There is no solution, so some example is always wrong.`;
  if (update === stops.length - 1) return `${list} The run stops here.`;
  return `${list} The cone is ${show(Number((((cone[1] - cone[0]) * 180) / Math.PI).toFixed(1)))}° wide.`;
}
