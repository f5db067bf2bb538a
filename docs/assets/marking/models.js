// The model answer to a written question, which is the solution box on its lesson's page.
import { findAll } from "../shared/dom.js";
import { downloadText } from "../shared/python/boot.js";

/** @typedef {import("./judging.js").Task} Task */

/** @type {(task: {id: string, url: string}) => URL} */
export const addressOf = ({ id, url }) => new URL(`../../${url}#${id}`, import.meta.url);

/** @type {(task: Task) => Promise<Element | undefined>} nothing if the page has none */
export async function modelAnswer(task) {
  const page = new DOMParser().parseFromString(await downloadText(addressOf(task)), "text/html");
  const box = page.getElementById(task.id)?.querySelector(".solution");
  if (!box) return undefined;
  for (const part of findAll(box, ":scope > summary, .controls, .source, template")) part.remove();
  for (const part of findAll(box, "a[href], img")) {
    const name = part.matches("a") ? "href" : "src";
    Object.assign(part, { [name]: new URL(`${part.getAttribute(name)}`, addressOf(task)), target: "_blank" });
  }
  return box;
}

/** @type {(task: Task) => Promise<string>} with formulas as TeX, or "" if the page has none */
export async function modelText(task) {
  const model = await modelAnswer(task);
  if (!model) return "";
  for (const part of findAll(model, "math")) part.replaceWith(`$${part.getAttribute("alttext")}$`);
  for (const part of findAll(model, "svg, style")) part.remove();
  for (const part of findAll(model, "p, pre, th, td")) part.after(part.matches("th, td") ? "\t" : "\n");
  return `${model.textContent}`.replace(/\n{3,}/g, "\n\n").trim();
}
