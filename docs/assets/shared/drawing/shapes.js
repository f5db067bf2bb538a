// What every picture is drawn with: the same dots, arrowheads and text size.
// Each shape is the `d` of an SVG path, around the point `at`.

/** @typedef {(at: number[], r: number) => string} Shape */

/** @type {Shape} */
export const circle = (at, r) => `M${at}m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
/** @type {Shape} */
export const triangle = (at, r) => `M${at}m0 ${-1.4 * r}l${1.21 * r} ${2.1 * r}h${-2.42 * r}z`;
/** @type {Shape} */
export const diamond = (at, r) => {
  const d = 1.25 * r;
  return `M${at}m0 ${-d}l${d} ${d}l${-d} ${d}l${-d} ${-d}z`;
};
/** @type {Shape} */
export const square = (at, r) => `M${at}m${-r} ${-r}h${2 * r}v${2 * r}h${-2 * r}z`;
/** With its tip at `at`, pointing right. @type {Shape} */
export const arrowhead = (at, length) => `M${at}l${-length} ${-0.4 * length}v${0.8 * length}z`;

/** A full-width figure has text of 10 points, at 0.9 times the size of the prose. */
export const [TEXT_SIZE, EMS_PER_POINT] = [10, 0.09];

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const svg = /** @type {SVGSVGElement} */ (target);
    const { width, height } = svg.viewBox.baseVal ?? {};
    const scale = Math.min(contentRect.width / width, contentRect.height / height);
    const prose = Number.parseFloat(getComputedStyle(svg).fontSize);
    if (scale) svg.style.setProperty("--ink", ((prose * EMS_PER_POINT) / scale).toFixed(3));
  }
});

/**
 * Keep the text and lines of a `.plane` or `.curves` picture in proportion to the prose, at any size.
 * @param {Element} svg
 */
export function fitInk(svg) {
  sizes.observe(svg);
}
