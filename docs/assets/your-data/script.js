// The lines of Python that the page's choices write.

/**
 * @typedef {Record<string, string | number | number[]>} Options of read_table
 * @typedef {{label: string, positive?: string, negative?: string, above?: number | null}} Target of choose
 */

/** JSON's text, numbers and lists are also Python's. @param {object} values */
function keywords(values) {
  return Object.entries(values)
    .map(([name, value]) => `, ${name}=${value === null ? "None" : JSON.stringify(value)}`)
    .join("");
}

/**
 * `code` with these choices in it, and all its other lines as they were.
 * @param {string} code
 * @param {{file?: string, options: Options, features: string[], target: Target}} choices
 * @returns {string}
 */
export function withChoices(code, { file, options, features, target }) {
  const values = {
    table:
      file === undefined ? 'load("penguins")' : `read_table(${JSON.stringify(file)}${keywords(options)})`,
    features: `[${features.map((name) => JSON.stringify(name)).join(", ")}]`,
    data: `choose(table, features${keywords(target)})`,
  };
  const lines = code.split("\n");
  let place = lines.findLastIndex((line) => line.startsWith("from perceptron_core"));
  for (const [name, value] of Object.entries(values)) {
    const found = lines.findIndex((line) => new RegExp(`^${name} *=`).test(line));
    place = found < 0 ? place + 1 : found;
    lines.splice(place, found < 0 ? 0 : statementLength(lines, found), `${name} = ${value}`);
  }
  return lines.join("\n");
}

/** The reader may have spread a statement over several lines. @type {(lines: string[], first: number) => number} */
function statementLength(lines, first) {
  return [...lines.slice(first + 1), ""].findIndex((line) => !/^(\s+\S|[)\]])/.test(line)) + 1;
}
