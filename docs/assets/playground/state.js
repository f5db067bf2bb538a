// The playground's state and its link. The format is described in docs/playground.md.
import { viewFor } from "../shared/drawing/plane.js";
import { CLOUDS, DATA_SETS, pointsOf, shuffled } from "../shared/perceptron/data.js";
import { checked, oneOf } from "../shared/perceptron/limits.js";

/** @typedef {import("../shared/drawing/plane.js").Point} Point */
/**
 * @typedef {object} State
 * @property {string} data one of DATA_SETS, or "own"
 * @property {Point[]} points
 * @property {import("../shared/drawing/plane.js").View} view
 * @property {number} rate
 * @property {string} tie "silent" or "fire"
 * @property {string} order "listed", "reversed", "once" or "each"
 * @property {number} shuffle the number of the shuffle, for "once" and "each"
 * @property {import("../shared/drawing/plane.js").Weights} start
 * @property {number} step
 */

const LONGEST_LINK = 40_000;
const DEFAULTS = {
  v: "",
  data: "AND",
  n: "40",
  points: "",
  view: "",
  rate: "1",
  tie: "silent",
  order: "listed",
  start: "0,0,0",
  step: "0",
};

/** @type {(view: number[], points: Point[]) => boolean} */
export const holds = ([low, high], points) =>
  points.every(([x1, x2]) => Math.min(x1, x2) >= low && Math.max(x1, x2) <= high);

/** @type {(what: string, text: string, kinds: import("../shared/perceptron/limits.js").Kind[]) => number[]} */
function numbers(what, text, kinds) {
  const parts = text.split(",");
  if (parts.length !== kinds.length) throw new RangeError(`${what} needs ${kinds.length} numbers.`);
  return parts.map((part, index) => checked(kinds[index], part));
}

/** @type {(link: URLSearchParams) => Point[]} */
function ownPoints(link) {
  const [text, count] = [link.get("points"), link.get("n")];
  const points = (text ? text.split(";") : []).map((point) =>
    numbers("A point", point, ["A coordinate", "A coordinate", "A label"]),
  );
  // The count comes first in a link, so that one cut short is noticed.
  if (text === null || (count !== null && Number(count) > points.length))
    throw new RangeError("Some of its points are missing.");
  if (count !== null && Number(count) !== points.length)
    throw new RangeError("“n” is not the number of its points.");
  if (points.length) checked("The number of points", points.length);
  return points;
}

/**
 * @param {string} fragment the part of a link after "#"
 * @returns {State}
 * @throws {RangeError} if the link is damaged, too long or from a newer release
 */
export function decode(fragment) {
  if (fragment.length > LONGEST_LINK) throw new RangeError(`It is over ${LONGEST_LINK} characters long.`);
  const link = new URLSearchParams(Object.fromEntries(new URLSearchParams(fragment))); // The last of a name wins.
  const given = { ...DEFAULTS, ...Object.fromEntries(link) };
  if (given.v !== "1") throw new RangeError("Its version is missing, or newer than this playground.");
  if (Object.keys(given).length > Object.keys(DEFAULTS).length)
    throw new RangeError("It has an unknown setting.");
  const data = oneOf("data", given.data, [...DATA_SETS, "own"]);
  if (data !== "own" && given.points) throw new RangeError("Points need data=own.");
  const points = data === "own" ? ownPoints(link) : pointsOf(data, checked("The number of points", given.n));
  const view = given.view
    ? numbers("A view", given.view, ["A view's edge", "A view's edge"])
    : viewFor(points);
  if (view[1] - view[0] < 1 || !holds(view, points))
    throw new RangeError("Its view must be at least 1 wide, and hold every point.");
  const [, each, shuffle] = given.order.match(/^(each-)?(\d.*)/i) ?? [];
  return {
    data,
    points,
    view,
    rate: checked("The rate", given.rate),
    tie: oneOf("tie", given.tie, ["silent", "fire"]),
    order: each ? "each" : shuffle ? "once" : oneOf("order", given.order, ["listed", "reversed"]),
    shuffle: shuffle ? checked("A shuffle", shuffle) : 1,
    start: numbers("A start", given.start, ["A weight", "A weight", "A weight"]),
    step: checked("The step", given.step),
  };
}

/** @type {(state: State) => string} */
export function encode({ data, points, view, rate, tie, order, shuffle, start, step }) {
  /** @type {Record<string, unknown>} */
  const fields = {
    v: 1,
    data,
    rate,
    tie,
    order: { once: shuffle, each: `each-${shuffle}` }[order] ?? order,
    start,
    step,
  };
  if (view.join() !== viewFor(points).join()) fields.view = view;
  if (data === "own" || CLOUDS.includes(data)) fields.n = points.length;
  if (data === "own") fields.points = points.join(";");
  return Object.entries(fields)
    .map((field) => field.join("="))
    .join("&");
}

/** @type {(state: State) => import("../shared/perceptron/rule.js").Setup} */
export function setupOf({ points, order, shuffle, rate, start, tie }) {
  const setup = { rows: points, rate, start, fires: tie === "fire" };
  if (order === "reversed") return { ...setup, rows: points.toReversed() };
  if (order === "once")
    return { ...setup, rows: shuffled(shuffle, points.length, 0).map((index) => points[index]) };
  return order === "each" ? { ...setup, reshuffle: shuffle } : setup;
}
