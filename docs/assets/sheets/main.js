// Lays out a sheet or its key, and keeps the settings in the address.

import { button, element, find, make, table } from "../shared/dom.js";
import { drawPlane } from "../shared/drawing/plane.js";
import { picture } from "../shared/parts.js";
import { checked, oneOf } from "../shared/perceptron/limits.js";
import { tieRule } from "../shared/perceptron/words.js";
import { QUESTIONS } from "../shared/puzzles/questions.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("sheet-settings"));
const sheet = find(document, "#sheet");
const problem = find(form, ".notice");
const boxes = [...form.querySelectorAll("input")].filter((input) => input.name === "ask");
/** @type {(name: string) => HTMLInputElement} */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

const DEFAULTS = {
  seed: "1",
  tie: "silent",
  ask: "outputs,boundary,trace,separability,bound",
  show: "sheet",
};

/** @param {string} link */
function decode(link) {
  const given = { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(link)) };
  if (Object.keys(given).length > Object.keys(DEFAULTS).length)
    throw new RangeError("The link has an unknown setting.");
  if (!given.ask) throw new RangeError("Choose at least one question.");
  const asked = given.ask.split(",").map((kind) => oneOf("ask", kind, Object.keys(QUESTIONS)));
  return {
    seed: checked("The seed", given.seed.trim()),
    tie: oneOf("tie", given.tie, ["silent", "fire"]),
    ask: Object.keys(QUESTIONS).filter((kind) => asked.includes(kind)),
    show: oneOf("show", given.show, ["sheet", "key"]),
  };
}

/** Keep a pair, or a name and its value, on one line. @type {(text: string) => string} */
const unbroken = (text) => text.replace(/\[.*?\]| = /g, (part) => part.replaceAll(" ", "\u00a0"));

/** In a sans-serif font γ looks like y. @type {(line: string) => (Element | string)[]} */
const withGreek = (line) =>
  line.split(/(γ)/).map((text) => (text === "γ" ? make("span", "greek", text) : text));

/** @type {(title: string, question: import("../shared/puzzles/questions.js").Question, key: boolean) => HTMLElement} */
function layOut(title, { asked, worked, table: toFill, drawings = [] }, key) {
  /** @type {(name: string, lines: string[]) => HTMLElement} */
  const text = (name, lines) =>
    make("div", name, ...lines.map((line) => make("p", "", ...withGreek(unbroken(line)))));
  const aids = make("div", "aids");
  if (toFill) {
    const answers = toFill.answers.map((row) => row.map((cell) => (key ? cell : "")));
    aids.append(
      table("fill", [toFill.head, ...toFill.given.map((given, row) => [...given, ...answers[row]])]),
    );
  }
  for (const [index, drawing] of drawings.entries()) {
    const svg = picture("plane", key ? "The answer, drawn." : "An empty grid.");
    drawPlane(svg, { ...(key ? drawing : { points: [] }), view: [-4.4, 4.4] });
    aids.append(drawings.length > 1 ? make("div", "lettered", `(${"ab"[index]})`, svg) : svg);
  }
  aids.append(text("worked", key ? worked : []));
  return make("section", "", element("h3", title), text("asked", asked), aids);
}

/** A sheet that does not match the settings is never left on show. @param {string} link */
function open(link) {
  sheet.replaceChildren();
  problem.textContent = "";
  try {
    const { seed, tie, ask, show } = decode(link);
    const [fires, key] = [tie === "fire", show === "key"];
    if (String(seed) !== field("seed").value.trim()) field("seed").value = String(seed);
    [field("tie").value, field("show").value] = [tie, show];
    for (const box of boxes) box.checked = ask.includes(box.value);
    const rubric = make("p", "rubric", element("span", `A neuron fires when ${tieRule(fires)}.`));
    if (!key) rubric.append(make("span", "name", "Name"));
    sheet.append(
      element("h2", `The perceptron: ${key ? "key to sheet" : "sheet"} ${seed}`),
      rubric,
      ...ask.map((kind, index) =>
        layOut(`${index + 1}. ${kind[0].toUpperCase()}${kind.slice(1)}`, QUESTIONS[kind](seed, fires), key),
      ),
    );
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    problem.textContent = error.message;
  }
  button(form, "print").disabled = !sheet.hasChildNodes();
}

/** The form's settings, as they stand in the address. */
function encode() {
  const ask = boxes.flatMap((box) => (box.checked ? [box.value] : []));
  const seed = encodeURIComponent(field("seed").value.trim());
  return `seed=${seed}&tie=${field("tie").value}&ask=${ask}&show=${field("show").value}`;
}

function update() {
  history.replaceState(null, "", `#${encode()}`);
  open(encode());
}

form.oninput = update;
form.onsubmit = (event) => event.preventDefault();
button(form, "print").onclick = () => print();
button(form, "new").onclick = () => {
  field("seed").value = String(Math.floor(Math.random() * 1e6));
  location.hash = encode(); // So that Back returns to the sheet before.
};
const atHeading = () => Boolean(document.getElementById(location.hash.slice(1)));
// A jump to a heading must not cost the address its sheet.
addEventListener("hashchange", () => (atHeading() ? update() : open(location.hash.slice(1))));
open(atHeading() ? "" : location.hash.slice(1));
