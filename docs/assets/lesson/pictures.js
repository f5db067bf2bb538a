// Puts the painter's pictures on the page, so that a slow one never lands on top of a newer one.
import { element } from "../shared/dom.js";
import { paint } from "../shared/drawing/paint.js";

/** The charts that each holder was last asked to show. @type {WeakMap<Element, {json: string, drawn?: Promise<void>}>} */
const wanted = new WeakMap();

/**
 * @param {Element} holder
 * @param {any[]} charts
 * @param {string} label
 */
export async function drawInto(holder, charts, label) {
  const json = JSON.stringify(charts);
  if (json !== wanted.get(holder)?.json) {
    const drawn = Promise.all(charts.map((chart) => paint(chart, label))).then(
      (pictures) => {
        if (wanted.get(holder)?.drawn === drawn) holder.replaceChildren(...pictures);
      },
      (error) => {
        if (wanted.get(holder)?.drawn !== drawn) return;
        wanted.delete(holder);
        holder.replaceChildren(element("p", `Could not draw this. ${error.message}`, "notice"));
      },
    );
    wanted.set(holder, { json, drawn });
    if (!charts.length) holder.replaceChildren();
  }
  await wanted.get(holder)?.drawn;
}
