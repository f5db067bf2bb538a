// What a link or a field may hold.

/** Lowest value, highest value and decimal places. They keep the rule's whole numbers exact. */
const LIMITS = {
  "The rate": [0.001, 100, 3],
  "A weight": [-1000, 1000, 5],
  "A coordinate": [-20, 20, 2],
  "A view's edge": [-21, 21, 2],
  "A label": [0, 1, 0],
  "The number of points": [1, 1000, 0],
  "A shuffle": [0, 999_999, 0],
  "The seed": [0, 999_999, 0],
  "The step": [0, 1_000_000, 0],
};

/** @typedef {keyof typeof LIMITS} Kind */

/**
 * @param {Kind} what
 * @param {number | string} given
 * @returns {number}
 * @throws {RangeError} with a message for the reader
 */
export function checked(what, given) {
  const [low, high, places] = LIMITS[what];
  const value = /^-?\d*\.?\d+$/.test(String(given)) ? Number(given) : NaN;
  if (value >= low && value <= high && Number(value.toFixed(places)) === value) return value + 0;
  const kind = places ? `, with at most ${places} decimal places` : ", and whole";
  throw new RangeError(`${what} must be from ${low} to ${high}${kind}.`);
}

/** @type {(name: string, text: string, options: string[]) => string} */
export function oneOf(name, text, options) {
  const choice = options.find((option) => option.toLowerCase() === text.toLowerCase());
  if (!choice) throw new RangeError(`“${name}” must be one of ${options.join(", ")}.`);
  return choice;
}
