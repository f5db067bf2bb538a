const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/**
 * Read a number as people type it: 0.5, .5, 0,5 or 1/2.
 * @param {string} text
 * @returns {number}
 * @throws {RangeError} with a message for the reader
 */
export function readNumber(text) {
  const tidy = text.normalize("NFKC").replace(/[−–]/g, "-").replace(/^\s*([+-])\s+/, "$1");
  const parts = tidy.split(/[/⁄]/).map((part) => part.trim());
  const grouped = parts.find((part) => GROUPED.test(part));
  if (grouped) {
    throw new RangeError(
      `${grouped} could mean ${grouped.replace(",", "")} or ${grouped.replace(",", ".")}. Type one of those.`,
    );
  }
  const [top, bottom = 1] = parts.map((part) => (DECIMAL.test(part) ? +part.replace(",", ".") : NaN));
  if (parts.length > 2 || !Number.isFinite(top / bottom)) {
    throw new RangeError("Type a number, such as 0.5 or 1/2.");
  }
  return top / bottom;
}
