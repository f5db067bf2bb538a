// Step through the call that failed a check. perceptron_course/checker/replay.py records it.
import { action, element, find, findAll, make, show } from "../shared/dom.js";
import { drawPlane, labelled, viewFor } from "../shared/drawing/plane.js";
import { picture, readout, slider } from "../shared/parts.js";

/** @typedef {{line: number, outcome: string, now: Record<string, string>, before: Record<string, string>, weights: number[] | null}} Step */
/** @typedef {{steps: Step[], cut: boolean, path: number[][] | null}} Replay `path` has the rule's weights after each update */

/** A button that opens the replay. @type {(root: HTMLElement, replay: Replay, examples: {X: number[][], y: number[]}) => HTMLElement} */
export function offerReplay(root, { steps, cut, path }, examples) {
  const { updates, difference } = compare({ steps, cut, path });
  let at = 0;
  const [text, pictures] = [readout(), make("div", "both")];
  const position = slider("Step", { min: 1, max: steps.length, step: 1 }, (number) => draw(number - 1));
  const [back, next] = [action("Back", () => draw(at - 1)), action("Next", () => draw(at + 1))];
  const jump = difference < 0 ? [] : [action("First difference", () => draw(difference))];
  const close = action("Close", () => {
    panel.remove();
    open.focus();
  });
  const buttons = make("div", "controls", back, next, ...jump, close, position.row);
  const panel = make("div", "replay needs-js", buttons, text, pictures);
  const open = action("Step through", () => {
    find(root, ":scope > .controls").before(panel);
    draw(0);
    root.scrollIntoView();
    next.focus({ preventScroll: true });
  });

  /** @param {number} wanted */
  function draw(wanted) {
    at = Math.max(0, Math.min(steps.length - 1, wanted));
    const [{ line, outcome, now, before, weights }, update] = [steps[at], updates[at]];
    position.set(at + 1, `${at + 1} of ${steps.length}`);
    [back.ariaDisabled, next.ariaDisabled] = [String(at === 0), String(at === steps.length - 1)];
    let sentence = outcome ? `Line ${line}: ${outcome}.` : `Line ${line} has run.`;
    if (at === difference) sentence += " Here your weights first differ from the rule's.";
    if (at === steps.length - 1 && cut) sentence += " The replay is cut here, but your code ran on.";
    const variables = Object.entries(now).map(([name, value]) => {
      const was = name in before && before[name] !== value ? ` (was ${before[name]})` : "";
      return make("li", "", element(before[name] === value ? "span" : "mark", `${name} = ${value}${was}`));
    });
    text.replaceChildren(element("p", sentence), make("ul", "", ...variables));
    pictures.replaceChildren();
    const rule = update ? `The rule after update ${update}` : "The rule at the start";
    if (path && weights && update >= 0) pictures.append(plane("Yours", weights), plane(rule, path[update]));
    root.style.setProperty("--line", String(line));
    for (const code of findAll(root, "textarea, .cm-scroller"))
      code.scrollTop = line * Number.parseFloat(getComputedStyle(code).lineHeight) - code.clientHeight / 2;
  }

  /** Only two features can be drawn. @type {(title: string, weights: number[]) => HTMLElement} */
  function plane(title, weights) {
    const numbers = weights.map((weight) => show(Number(weight.toPrecision(6))));
    const caption = `${title}:\nw = [${numbers.slice(0, -1).join(", ")}], b = ${numbers.at(-1)}`;
    if (weights.length !== 3) return element("div", caption);
    const svg = picture("plane", "The examples, and the line of these weights.");
    const points = labelled(examples.X, examples.y);
    // The line often lies outside the close view that a gate gets.
    drawPlane(svg, { points, view: viewFor([...points, [3, 3]]), weights, arrow: "plain" });
    return make("div", "", caption, svg);
  }

  return make("div", "controls", open);
}

/** Which of the rule's updates each step is compared with, and the first step that differs, or -1. @param {Replay} replay */
function compare({ steps, cut, path }) {
  let [made, difference] = [0, -1];
  const updates = steps.map(({ weights, outcome }, number) => {
    if (!path || weights?.length !== path[0].length) return -1;
    const [end, following] = [path.length - 1, Math.min(made + 1, path.length - 1)];
    // An update may take several lines. Meanwhile, each number is either the old one or the new one.
    const allowed =
      number === steps.length - 1 && !cut && outcome.includes(" returns ") ? [end] : [made, following];
    /** @type {(...choices: number[]) => boolean} */
    const agrees = (...choices) =>
      weights.every((w, i) => choices.some((k) => Math.abs(w - path[k][i]) <= 1e-6 + 1e-4 * Math.abs(w)));
    if (difference < 0 && !agrees(...allowed)) difference = number;
    if (difference < 0 && agrees(following)) made = following;
    return allowed.find((update) => agrees(update)) ?? allowed[allowed.length - 1];
  });
  return { updates, difference };
}
