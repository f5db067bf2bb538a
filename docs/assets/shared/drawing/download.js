// Lets a reader save any figure as SVG or PNG, in light colours and with its credit.
import { action, make, saveFile, svgElement } from "../dom.js";

const CREDIT = { size: 6, line: 8, letters: /.{1,100}(?: |$)|.{100}/g };
const PNG_WIDTH = 1920;

/**
 * Put the buttons under a figure's picture. They save the picture that it holds when pressed.
 * @param {HTMLElement} figure
 */
function offerDownloads(figure) {
  const row = make("div", "figure-downloads needs-js");
  row.append(figure.querySelector(".control") ? "Download the still picture:" : "Download:");
  for (const format of ["SVG", "PNG"]) {
    const button = row.appendChild(action(format, () => save(figure, format.toLowerCase())));
    button.ariaLabel = `Download ${titleOf(figure) || "this figure"} as ${format}`;
  }
  figure.insertBefore(row, figure.querySelector(":scope > figcaption"));
}

/**
 * @param {HTMLElement} figure
 * @param {string} format
 */
async function save(figure, format) {
  const painted = figure.querySelector("svg.plot[data-painted]");
  const picture = /** @type {SVGSVGElement} */ (painted ?? figure.querySelector("svg.plot"));
  const svg = standalone(picture, credit(figure, Boolean(painted)));
  const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  const name = `${figure.id || unnamed(figure)}${painted ? "-redrawn" : ""}.${format}`;
  saveFile(name, format === "png" ? await rasterised(file) : file);
}

/**
 * A name for a figure that has no id, as in "workbench-figure-2".
 * @param {HTMLElement} figure
 */
function unnamed(figure) {
  const page = location.pathname.split("/").at(-2) ?? ""; // Every page has a folder of its own.
  const number = [...document.querySelectorAll("figure:has(> svg.plot)")].indexOf(figure) + 1;
  return `${decodeURIComponent(page)}-figure-${number}`;
}

/** @param {HTMLElement} figure */
function titleOf(figure) {
  return figure.querySelector("figcaption > b")?.textContent?.replace(/\.$/, "") ?? "";
}

/**
 * @param {HTMLElement} figure
 * @param {boolean} redrawn
 * @returns {string[]} sentences, each to start a line
 */
function credit(figure, redrawn) {
  /** @param {string} name */
  const meta = (name) =>
    [...document.querySelectorAll(`meta[name="${name}"]`)]
      .map((tag) => tag.getAttribute("content"))
      .join(", ");
  const page = meta("citation_public_url") || location.origin + location.pathname;
  return [
    ...(redrawn ? ["Redrawn by a reader, whose code or data may differ from the course's. Based on:"] : []),
    `${titleOf(figure) || "A figure"} of “${meta("citation_title")}”. ${meta("DC.relation")}.`,
    `${meta("citation_author")}. ${meta("DC.rights")}.`,
    ...[...figure.querySelectorAll("figcaption .credit")].map((source) => source.textContent ?? ""),
    figure.id ? `${page}#${figure.id}` : page,
  ];
}

/**
 * A copy that needs nothing from the page, with the credit below the picture.
 * @param {SVGSVGElement} picture
 * @param {string[]} sentences
 */
function standalone(picture, sentences) {
  const copy = /** @type {SVGSVGElement} */ (picture.cloneNode(true));
  for (const part of copy.querySelectorAll("*")) {
    for (const attribute of part.attributes) {
      attribute.value = attribute.value
        .replace(/var\(--plot-\w+, (#\w+)\)|calc\((\S+) \* var\(--ink, 1\)\)/g, "$1$2")
        .replace("transform: scale(var(--ink, 1)); ", "");
    }
  }
  const [, , width, top] = (picture.getAttribute("viewBox") ?? "").split(" ").map(Number);
  const lines = sentences.flatMap((sentence) => sentence.match(CREDIT.letters) ?? []);
  const height = top + (lines.length + 1) * CREDIT.line;
  const look = { "font-size": CREDIT.size, fill: "#595959", x: 4 };
  const svg = svgElement("svg", {
    viewBox: `0 0 ${width} ${height}`,
    width: PNG_WIDTH / 2,
    height: Math.round(((PNG_WIDTH / 2) * height) / width),
    role: "img",
    "font-family": "Helvetica, Arial, sans-serif",
    "stroke-linejoin": "round",
  });
  svg.append(
    svgElement("title", {}, picture.getAttribute("aria-label") ?? ""),
    svgElement("desc", {}, sentences.join(" ")),
    svgElement("rect", { x: -1, y: -1, width: width + 2, height: height + 2, fill: "#ffffff" }),
    ...copy.children,
    ...lines.map((line, row) => svgElement("text", { ...look, y: top + (row + 1.4) * CREDIT.line }, line)),
  );
  return svg;
}

/**
 * @param {Blob} svg
 * @returns {Promise<Blob>}
 */
async function rasterised(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const size = { width: 2 * image.width, height: 2 * image.height };
  const canvas = make("canvas", size);
  canvas.getContext("2d")?.drawImage(image, 0, 0, size.width, size.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob((png) => resolve(/** @type {Blob} */ (png))));
}

for (const picture of document.querySelectorAll("figure > svg.plot")) {
  offerDownloads(/** @type {HTMLElement} */ (picture.parentElement));
}
