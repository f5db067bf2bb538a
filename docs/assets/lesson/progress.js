// Shows what is solved: a count beside each lesson in the lists of lessons, ticks in the contents,
// and on the home page a button that leads to the next task.
import { findAll, make } from "../shared/dom.js";
import { downloadText } from "../shared/python/boot.js";
import { everything, read, SITE, watch } from "../shared/work/storage.js";
import { isSolved } from "../shared/work/work.js";
import { confirmQuestion } from "./questions.js";

/** @typedef {{id: string, url: string, lesson: string, written?: boolean, fields?: import("../shared/work/answers.js").Field[]}} Task as in assets/tasks.json */

const LISTS = ".md-nav--primary a.md-nav__link:not(.md-nav--secondary a), .cards.lessons a";
/** @type {Promise<Task[]> | undefined} */
let listed;

export function showProgress() {
  let timer = 0;
  watch(() => {
    clearTimeout(timer);
    timer = setTimeout(update, 100);
  });
  update();
}

async function update() {
  if (!listed && ![...everything().works.values()].some((work) => work.passed)) return;
  listed ??= downloadText(new URL("../tasks.json", import.meta.url)).then(JSON.parse);
  const all = await listed.catch(() => {
    listed = undefined; // The next update tries again.
    return [];
  });
  const tasks = all.filter(({ written }) => !written);
  for (const { id, fields } of tasks) if (id.startsWith("question-") && fields) confirmQuestion(id, fields);
  for (const mark of findAll(document, ".progress")) mark.remove();
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll(document, LISTS))) {
    const works = tasks.filter(({ url }) => new URL(url, SITE).href === link.href).map(({ id }) => read(id));
    const solved = works.filter(isSolved).length;
    const unsure = works.filter(({ passed }) => passed === true).length;
    if (!solved && !unsure) continue;
    const count = `${solved === works.length ? "✓ " : ""}${solved} of ${works.length} solved`;
    const mark = make("span", "progress needs-js", count + (unsure ? `, ${unsure} to check again` : ""));
    if (link.closest("nav")) link.append(mark);
    else {
      mark.prepend(make("progress", { max: works.length, value: solved, ariaHidden: "true" }));
      link.after(mark);
    }
  }
  offerToContinue(tasks);
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll(document, ".md-nav--secondary a"))) {
    if (isSolved(read(link.hash.slice(1)))) link.append(make("span", "progress needs-js", "✓ solved"));
  }
}

/**
 * The next task is the first unsolved one in the furthest lesson that has any solved, or after it.
 * @param {Task[]} tasks
 */
function offerToContinue(tasks) {
  const link = document.querySelector("a#continue");
  const furthest = tasks.findLast(({ id }) => isSolved(read(id)));
  const unsolved = tasks.filter(({ id }) => !isSolved(read(id)));
  if (!(link instanceof HTMLAnchorElement && furthest && unsolved.length)) return;
  const start = tasks.findIndex(({ url }) => url === furthest.url);
  const next = unsolved.find((task) => tasks.indexOf(task) >= start) ?? unsolved[0];
  link.href = new URL(next.url === furthest.url ? `${next.url}#${next.id}` : next.url, SITE).href;
  link.textContent = `Continue: ${next.lesson}`;
}
