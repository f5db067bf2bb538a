// Connects the playground's controls to its state, and its state to the screen and the address.
import { button, copy, intercept, say } from "../shared/dom.js";
import { locate, viewFor } from "../shared/drawing/plane.js";
import { pointAt, watchPointer } from "../shared/drawing/pointer.js";
import { fitInk } from "../shared/drawing/shapes.js";
import { readNumber } from "../shared/numbers.js";
import { CLOUDS, pointsOf, snap } from "../shared/perceptron/data.js";
import { checked } from "../shared/perceptron/limits.js";
import { moment, nextMistake, train } from "../shared/perceptron/rule.js";
import * as address from "./address.js";
import {
  enable,
  field,
  fill,
  form,
  notched,
  part,
  showProblem,
  showSetup,
  showStep,
  WEIGHTS,
} from "./screen.js";
import { decode, encode, holds, setupOf } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("../shared/drawing/plane.js").Point} Point */

let state = decode("v=1");
let run = train(setupOf(state));
/** The link of the reader's latest own points, which "Your own" brings back. */
let drawn = "";
/** The slider or drag that made the last change. Its further changes count as the same one. */
let gesture = /** @type {EventTarget | PointerEvent | undefined} */ (undefined);
let [picked, player] = [-1, 0];

const entry = () => ({ link: encode(state), drawn });
/** @type {(one: State, other: State) => boolean} */
const sameSetup = (one, other) => encode({ ...one, step: 0 }) === encode({ ...other, step: 0 });

/** @param {State} next */
function load(next) {
  pause();
  const moved = next.points !== state.points;
  run = train(setupOf(next));
  state = { ...next, step: Math.min(next.step, run.steps) };
  if (state.data === "own" && state.points.length) drawn = encode(state);
  if (!state.points.length && !field("tool").value.startsWith("add")) fill({ tool: "add0" });
  form.querySelector("[value=own]")?.toggleAttribute("disabled", !drawn);
  showHistory();
  showSetup(state, run, gesture instanceof HTMLInputElement);
  if (moved) pick(gesture ? picked : -1);
  else showStep(state, run, picked);
}

function showHistory() {
  enable("undo", address.canUndo());
  enable("redo", address.canRedo());
}

/**
 * Change the set-up, which starts the run again.
 * @param {Partial<State>} changes
 * @param {typeof gesture} [source]
 */
function change(changes, source) {
  const next = { ...state, step: 0, ...changes };
  if (sameSetup(next, state)) return load(state);
  const continues = source && source === gesture;
  gesture = source;
  load(next);
  (continues ? address.replace : address.push)(entry());
  showHistory();
}

/** Undo or redo. @param {-1 | 1} direction */
function travel(direction) {
  pause();
  address.travel(direction);
}

/** @type {(link: string, drawnThen?: string) => void} */
function open(link, drawnThen = "") {
  gesture = undefined;
  drawn ||= drawnThen;
  try {
    load(decode(link || "v=1"));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    load(state);
    showProblem(`This link cannot be opened. ${error.message}`);
  }
}

/** @param {number} step */
function goTo(step) {
  gesture = undefined;
  state = { ...state, step: Math.max(0, Math.min(run.steps, step)) };
  showStep(state, run, picked);
  address.replace(entry());
  if (state.step === run.steps) pause();
}

/** @param {number} step */
function seek(step) {
  pause();
  goTo(step);
}

function play() {
  pause();
  if (!run.steps) return;
  if (state.step === run.steps) goTo(0);
  const perSecond = Number(field("speed").value);
  const stride = Math.ceil(perSecond / 30);
  player = setInterval(() => goTo(state.step + stride), (1000 * stride) / perSecond);
  button(form, "play").textContent = "Pause";
  part("arithmetic").ariaLive = "off";
}

function pause() {
  if (!player) return;
  clearInterval(player);
  player = 0;
  button(form, "play").textContent = "Play";
  part("arithmetic").ariaLive = "polite";
  address.flush();
}

/** @param {number} index the point to show in the fields that edit one, or −1 */
function pick(index) {
  const point = state.points[index];
  picked = point ? index : -1;
  fill(point ? { point: index + 1, x1: point[0], x2: point[1], label: point[2] } : { point: "" });
  showStep(state, run, picked);
}

/**
 * Replace the point at `index`, add one after the last, or (given none) delete it.
 * @type {(index: number, point?: Point, drag?: PointerEvent) => void}
 */
function put(index, point, drag) {
  const points = state.points.toSpliced(index, 1, ...(point ? [point] : []));
  if (points.length) checked("The number of points", points.length);
  change({ data: "own", points, view: holds(state.view, points) ? state.view : viewFor(points) }, drag);
}

/** @param {string} data */
function choose(data, count = CLOUDS.includes(state.data) ? state.points.length : 40) {
  if (data === "own") {
    const { points, view } = decode(drawn);
    return change({ data, points, view });
  }
  const points = data === "empty" ? [] : pointsOf(data, count);
  change({ data: points.length ? data : "own", points, view: viewFor(points) });
}

/** Start from the line on the screen, with one weight changed. @type {(index: number, value: number, slider?: Element) => void} */
function moveLine(index, value, slider) {
  const start = moment(run, state.step)
    .weights.with(index, value)
    .map((weight) => checked("A weight", weight));
  if (sameSetup({ ...state, start }, state)) seek(0);
  else change({ start }, slider);
}

/** Report a value that is out of range beside its control, and leave the state as it was. @type {(control: Element, action?: () => unknown) => void} */
function attempt(control, action) {
  try {
    action?.();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    pause();
    showSetup(state, run, false);
    showStep(state, run, picked);
    showProblem(error.message, control);
  }
}

/** @type {(what: import("../shared/perceptron/limits.js").Kind, name: string) => number} */
const typed = (what, name) => checked(what, readNumber(field(name).value));
const typedPoint = () => [
  typed("A coordinate", "x1"),
  typed("A coordinate", "x2"),
  Number(field("label").value),
];
/** @type {(action: () => void) => () => void} */
const onPicked = (action) => () => {
  if (picked < 0) throw new RangeError("Pick a point first. Click it, or type its number.");
  action();
};
/** @type {(text: () => string) => () => Promise<void>} */
const copying = (text) => async () => {
  pause();
  address.replace(entry());
  address.flush();
  const copied = state;
  const message = await copy(text());
  if (state === copied) say(form, message);
};

/** @type {Record<string, Record<string, () => unknown>>} */
const handlers = {
  change: {
    data: () => choose(field("data").value),
    count: () => choose(state.data, typed("The number of points", "count")),
    rate: () => change({ rate: typed("The rate", "rate") }),
    tie: () => change({ tie: field("tie").value }),
    order: () => change({ order: field("order").value }),
    speed: () => player && play(),
    point() {
      const { value } = field("point");
      pick(Number(value) - 1);
      if (value && picked < 0) throw new RangeError(`There is no point ${value}.`);
    },
  },
  input: { step: () => seek(Number(field("step").value)) },
  click: {
    undo: () => travel(-1),
    redo: () => travel(1),
    restart: () => seek(0),
    back: () => seek(state.step - 1),
    step: () => seek(state.step + 1),
    mistake: () => seek(nextMistake(run, state.step)),
    play: () => (player ? pause() : play()),
    shuffle: () =>
      change({ order: state.order === "each" ? "each" : "once", shuffle: (state.shuffle + 1) % 1e6 }),
    zeros: () => (state.start.some(Boolean) ? change({ start: [0, 0, 0] }) : seek(0)),
    fit: () => change({ view: viewFor(state.points), step: state.step }),
    add: () => put(state.points.length, typedPoint()),
    change: onPicked(() => {
      const index = picked;
      put(index, typedPoint());
      pick(index);
    }),
    delete: onPicked(() => put(picked)),
    python: copying(() => field("python").value),
    link: copying(() => location.href),
  },
};
WEIGHTS.forEach((name, index) => {
  const slider = field(`${name}-slider`);
  handlers.change[name] = () => moveLine(index, typed("A weight", name));
  handlers.input[slider.name] = () => moveLine(index, notched(Number(slider.value)), slider);
  // Play would overwrite what the reader types or slides.
  for (const input of [field(name), slider]) input.onfocus = pause;
  slider.onpointerdown = slider.onblur = () => {
    gesture = undefined;
  };
});
for (const [type, actions] of Object.entries(handlers)) {
  form.addEventListener(type, ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    attempt(control, actions[type === "click" ? (control.dataset.action ?? "") : control.name]);
  });
}
// Whenever a hand comes off the controls, the address catches up.
for (const type of ["pointerup", "click", "keyup"]) form.addEventListener(type, address.flush);
form.onsubmit = (event) => event.preventDefault();
for (const name of ["x1", "x2"]) {
  field(name).onkeydown = ({ key, repeat }) => {
    if (key === "Enter" && !repeat) button(form, "add").click();
  };
}
// The form keeps its keys from the rest of the page.
intercept("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
  const typing = /** @type {Element} */ (target).matches("textarea, input:not([type=range])");
  if (key.toLowerCase() === "z" && (ctrlKey || metaKey) && !typing)
    handlers.click[shiftKey ? "redo" : "undo"]();
});

for (const name of ["updates", "errors"]) fitInk(part(name));
const plane = part("plane");
/** @type {(pointer: PointerEvent) => number[]} */
const under = (pointer) => locate(plane, state.view, pointer);
/** @type {(x: number) => number} */
const inside = (x) => snap(Math.max(-20, state.view[0], Math.min(20, state.view[1], x)));
/** @type {(pointer: PointerEvent) => number} */
const nearest = (pointer) => pointAt(plane, state.view, state.points, pointer, 1 / 14);
watchPointer(
  plane,
  (press) => {
    const [index, from] = [nearest(press), under(press)];
    if (index < 0) return undefined;
    const point = state.points[index];
    pick(index);
    return (pointer) => {
      if (picked !== index) return; // Undo or Back took the point away in mid-drag.
      put(index, [...under(pointer).map((x, axis) => inside(point[axis] + x - from[axis])), point[2]], press);
    };
  },
  (press) =>
    attempt(plane, () => {
      const [tool, index] = [field("tool").value, nearest(press)];
      const point = state.points[index];
      if (tool.startsWith("add"))
        put(state.points.length, [...under(press).map(inside), Number(tool.at(-1))]);
      else if (point && tool === "delete") put(index);
      else if (point && tool === "relabel") put(index, point.with(2, 1 - point[2]));
      else pick(index);
    }),
);

for (const link of document.querySelectorAll("a[href^='#v=']"))
  link.addEventListener("click", () => scrollTo(0, 0));
address.watchAddress(open, entry);
