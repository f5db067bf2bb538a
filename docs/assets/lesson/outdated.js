// Keeps a reader's edit in view when the lesson no longer has the block that it was made to.
import { action, copy, element, make, say } from "../shared/dom.js";
import { everything, read, save, watch } from "../shared/work/storage.js";
import { undoList } from "../shared/work/work.js";

/**
 * Show, under the title, edits whose block is no longer on the page.
 * @param {string} prefix of the ids of this page's edits
 * @param {Set<string>} present the ids of the page's blocks
 */
export function keepOutdatedEdits(prefix, present) {
  const box = make("details", "warning needs-js outdated-edits");
  const isOutdated = (/** @type {string} */ id) => id.slice(0, -8) === prefix && !present.has(id);
  const show = () => {
    const edits = [...everything().works].filter(([id, { code }]) => isOutdated(id) && code?.trim());
    box.replaceChildren(element("summary", "You edited code that has since changed in this lesson"));
    for (const [id, { code = "" }] of edits) {
      const copying = action("Copy", async () => say(controls, await copy(`${code}\n`)));
      const hiding = action("Put away", () => save(id, { undo: undoList([...(read(id).undo ?? []), code]) }));
      const controls = make("div", "controls", copying, hiding, make("span", { role: "status" }));
      box.append(make("pre", { className: "output", tabIndex: 0 }, code), controls);
    }
    if (edits.length) document.querySelector("article h1")?.after(box);
    else box.remove();
  };
  watch((id) => (!id || isOutdated(id)) && show());
  show();
}
