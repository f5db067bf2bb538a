// Prepared points and row orders. Saved links depend on these exact results: never change them.

/** @typedef {import("../drawing/plane.js").Point} Point */

/** @type {Record<string, string>} */
const GATES = { AND: "0001", OR: "0111", NAND: "1110", NOR: "1000", XOR: "0110", XNOR: "1001" };
export const CLOUDS = ["blobs", "ring"];
export const DATA_SETS = [...Object.keys(GATES), ...CLOUDS];

/**
 * A Lehmer generator of numbers between 0 and 1.
 * @param {number} seed
 * @returns {() => number}
 */
export function generator(seed) {
  let state = seed + 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  next(); // The first draws from a small seed are small.
  next();
  return next;
}

/** @type {(value: number) => number} */
export const snap = (value) => Math.round(value * 100) / 100 + 0;

/**
 * @param {string} name one of DATA_SETS
 * @param {number} count how many points a cloud has
 * @returns {Point[]}
 */
export function pointsOf(name, count) {
  if (name in GATES) return [...GATES[name]].map((label, row) => [row >> 1, row & 1, +label]);
  const random = generator(7);
  return Array.from({ length: count }, (_, index) => {
    const label = index % 2;
    const [angle, spread] = [2 * Math.PI * random(), Math.sqrt(random())];
    const radius = name === "blobs" ? 1.2 * spread : label ? 1.9 + 0.7 * spread : 1.1 * spread;
    const [x1, x2] = name === "ring" ? [0, 0] : label ? [1.6, 1.2] : [-0.6, -0.3];
    return [snap(x1 + radius * Math.cos(angle)), snap(x2 + radius * Math.sin(angle)), label];
  });
}

let dealt = { seed: -1, count: -1, random: generator(0), orders: /** @type {number[][]} */ ([]) };

/**
 * The order of `count` rows in one epoch of a numbered shuffle. The latest shuffle's orders are
 * kept, because a drag trains on them again for every frame.
 * @param {number} seed
 * @param {number} count
 * @param {number} epoch from 0
 * @returns {number[]}
 */
export function shuffled(seed, count, epoch) {
  if (dealt.seed !== seed || dealt.count !== count)
    dealt = { seed, count, random: generator(seed), orders: [] };
  while (dealt.orders.length <= epoch) {
    const tickets = Array.from({ length: count }, dealt.random);
    dealt.orders.push([...tickets.keys()].sort((a, b) => tickets[a] - tickets[b]));
  }
  return dealt.orders[epoch];
}
