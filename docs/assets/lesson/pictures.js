// Puts the painter's pictures on the page.
import { paint } from "../shared/drawing/paint.js";

/** @type {(holder: Element, charts: any[], label: string) => void} */
export function drawInto(holder, charts, label) {
  holder.replaceChildren(...charts.map((chart) => paint(chart, label)));
}
