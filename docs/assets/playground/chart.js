/**
 * One bar per epoch. Epochs that are not over yet are faint.
 * @param {Element} svg
 * @param {string} title
 * @param {number[]} values
 * @param {number} finished how many epochs are over
 */
export function drawChart(svg, title, values, finished) {
  const [left, base, width, height] = [38, 88, 256, 78];
  const [highest, slot] = [Math.max(1, ...values), width / values.length];
  const bars = values.map((value, index) => {
    const thickness = slot > 4 ? slot * 0.8 : slot;
    return `M${left + slot * index} ${base}v${(-value / highest) * height}h${thickness}V${base}z`;
  });
  svg.innerHTML = `<path class="done" d="${bars.slice(0, finished).join("")}"/>
    <path class="to-come" d="${bars.slice(finished).join("")}"/>
    <path class="axis" d="M${left} ${base - height}V${base}h${width}"/>
    <text x="${left - 6}" y="${base - height + 6}" class="tick end">${highest}</text>
    <text x="${left - 6}" y="${base}" class="tick end">0</text>
    <text x="${left}" y="${base + 19}" class="tick start">epoch 1</text>
    <text x="${left + width}" y="${base + 19}" class="tick end">${values.length || ""}</text>`;
  svg.ariaLabel = `${title}: ${values.slice(0, 20).join(", ")}${values.length > 20 ? ", and so on" : ""}.`;
}
