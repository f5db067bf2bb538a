// What the controls in the lessons are made of.
import { action, element, make, show, svgElement } from "./dom.js";
import { labelled } from "./drawing/plane.js";
import { fitInk } from "./drawing/shapes.js";
import { checked } from "./perceptron/limits.js";

/** @typedef {{weights: number[], bias: number, fire_at_zero: boolean}} Model a Perceptron, as the build sends it */

/** @type {(name: string, label: string) => SVGElement} */
export function picture(name, label) {
  const svg = svgElement("svg", { class: name, role: "img", "aria-label": label });
  fitInk(svg);
  return svg;
}

/** A picture with a panel beside it. @type {(root: HTMLElement, svg: SVGElement, ...panel: Element[]) => void} */
export function stage(root, svg, ...panel) {
  root.replaceChildren(make("div", "stage", svg, make("div", "panel", ...panel)));
}

/** Text that a screen reader reads out when it changes. @type {() => HTMLElement} */
export const readout = () => make("div", { className: "readout", ariaLive: "polite", ariaAtomic: "true" });

/** @type {(node: Element, lines: string[]) => void} */
export function write(node, lines) {
  node.replaceChildren(...lines.map((line) => element("div", line)));
}

/**
 * @param {string} label
 * @param {{min: number, max: number, step: number}} range
 * @param {(value: number) => void} moved
 * @returns {{row: HTMLElement, input: HTMLInputElement, set: (value: number, text?: string) => void}}
 */
export function slider(label, range, moved) {
  const input = make("input", { type: "range", ariaLabel: label, ...range });
  const reading = make("span", { ariaHidden: "true" });
  input.oninput = () => moved(input.valueAsNumber);
  return {
    row: make("label", "slider", element("span", label), input, reading),
    input,
    set(value, text = show(value)) {
      input.valueAsNumber = value;
      input.ariaValueText = reading.textContent = text;
    },
  };
}

/**
 * A row of buttons, of which one is pressed.
 * @param {string} label
 * @param {string[]} names
 * @param {(name: string) => void} pick
 * @returns {{row: HTMLElement, set: (name: string) => void}}
 */
export function choice(label, names, pick) {
  const buttons = names.map((name) => action(name, () => pick(name)));
  return {
    row: make("div", { className: "switch buttons", role: "group", ariaLabel: label }, ...buttons),
    set(name) {
      for (const button of buttons) button.ariaPressed = String(button.textContent === name);
    },
  };
}

/**
 * Rows on which the playground's arithmetic is exact. Others are refused, not rounded.
 * @type {(X: number[][], y?: (number | boolean)[]) => import("./drawing/plane.js").Point[]}
 */
export function exactPoints(X, y) {
  return labelled(X, y).map(([x1, x2, label]) => [...[x1, x2].map((x) => checked("A coordinate", x)), label]);
}
