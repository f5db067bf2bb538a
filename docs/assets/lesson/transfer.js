// "Download my work" and "Load my work".
import { action, button, element, find, make, saveFile, say } from "../shared/dom.js";
import { everything, read, save, saveName, trouble, watch } from "../shared/work/storage.js";
import { answerOf, merged } from "../shared/work/work.js";
import { fileNamePart, readWorkFile, writeWorkFile } from "../shared/work/workfile.js";

/** @typedef {import("../shared/work/work.js").Work} Work */

const MOST_MEGABYTES = 2;

/** @param {HTMLElement} root */
export function offerTransfer(root) {
  const [name, picker] = /** @type {HTMLInputElement[]} */ (
    ["[name=name]", "[type=file]"].map((s) => find(root, s))
  );
  const choices = find(root, ".choices");
  name.value = everything().name;
  name.oninput = () => saveName(name.value);
  watch((id = "name") => id === "name" && Object.assign(name, { value: everything().name }));

  button(root, "download").onclick = () => {
    const text = () => writeWorkFile({ ...everything(), name: name.value });
    if (!text().includes("\n# %% ")) return say(root, "There is no work to download yet.");
    if (!name.value.trim()) {
      // With no name the file is still saved, since it may be the reader's only copy of their work.
      name.value = prompt("Type your name. Your instructor needs it if you hand this file in.") ?? "";
      saveName(name.value);
    }
    const fileName = ["perceptron-work", fileNamePart(name.value)].filter(Boolean).join("-");
    saveFile(`${fileName}.py`, new Blob([text()], { type: "text/x-python" }));
    const warning = name.value.trim()
      ? ""
      : " The file has no name in it. To hand it in, type yours and download it again.";
    say(root, `Downloaded your work from every lesson.${warning}`);
  };

  button(root, "load").onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    choices.replaceChildren();
    try {
      const loaded = await open(file);
      if (!name.value) saveName(Object.assign(name, { value: loaded.name }).value);
      const disputed = [...loaded.works].filter(([id, work]) => differ(read(id), work));
      for (const [id, work] of loaded.works) {
        const here = read(id);
        if (!answerOf(work)) save(id, merged(here, work));
        else if (!differ(here, work)) save(id, merged(work, here));
      }
      choices.append(...disputed.map(([id, work]) => choice(id, work)));
      const count = [...loaded.works.values()].filter(answerOf).length;
      const message = `Loaded ${count - disputed.length} of the ${count} in the file.`;
      const problem = [...loaded.works.keys()].map(trouble).find(Boolean) ?? "";
      say(
        root,
        `${message} ${disputed.length ? "The rest differ from your work here: choose below. " : ""}${problem}`,
      );
    } catch (error) {
      say(root, `Nothing was loaded. ${/** @type {Error} */ (error).message}`);
    }
    picker.value = "";
  };
}

/** @param {File} file */
async function open(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new RangeError(`A work file is at most ${MOST_MEGABYTES} MB.`);
  const text = await file.text();
  if (text.includes("\uFFFD"))
    throw new RangeError("The file is not UTF-8 text. Save it as UTF-8, or use it as downloaded.");
  const loaded = readWorkFile(text);
  if (!loaded.works.size)
    throw new RangeError("The file holds no work. Choose one made by “Download my work”.");
  return loaded;
}

/** @type {(here: Work, there: Work) => boolean} */
function differ(here, there) {
  return Boolean(answerOf(here) && answerOf(there)) && answerOf(here) !== answerOf(there);
}

/**
 * Both versions of one answer. The one here stays until the reader picks the other.
 * @param {string} id
 * @param {Work} loaded
 */
function choice(id, loaded) {
  const isTrace = /^edit-trace-\d+-(true|false)$/.test(id);
  const name = id.startsWith("edit-")
    ? `An edit in ${id.slice(5, -8) || "the home page"}`
    : id.replace("-", " ");
  const title = isTrace ? "A hand trace" : name;
  const kept =
    isTrace || loaded.code === undefined ? "" : " “Undo reset” on that block brings back the other.";
  const sides = [false, true].map((fromFile) => {
    const pick = action(fromFile ? "Use the file's" : "Keep this browser's", () => {
      save(id, fromFile ? merged(loaded, read(id)) : merged(read(id), loaded));
      const taken = fromFile ? "took the file's" : "kept this browser's";
      const outcome = make("p", { tabIndex: -1 }, `${title}: ${taken}.${kept}`);
      both.replaceWith(outcome);
      outcome.focus();
    });
    const listing = make("pre", { className: "output", tabIndex: 0 }, answerOf(fromFile ? loaded : read(id)));
    return make("div", {}, listing, make("div", "controls", pick));
  });
  const both = make("fieldset", "choice", element("legend", title), ...sides);
  return both;
}
