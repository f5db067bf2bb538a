// Starts the controls that a page declares. Each is a module here that exports `mount(root, settings)`.
// When a reader's edit changes the settings, `mount` is called again on the emptied root. If it cannot
// show them, it throws a RangeError that tells the reader why.
import { make } from "../shared/dom.js";

/** @param {HTMLElement} root */
function start(root) {
  const { control, settings: published = "{}" } = root.dataset;
  root.dataset.preventSwipe = "";
  const loading = import(`./${control}.js`);
  const reason = make("div", "why-hidden needs-js");
  let settings = "";

  /** In a figure, the still picture comes back. @param {string} why */
  function hide(why) {
    root.replaceChildren();
    root.hidden = true;
    reason.textContent = `The interactive picture is hidden, because it cannot show this run. ${why}`;
    root.after(reason);
  }

  /** @param {{text?: string, fault?: string}} result the settings as JSON, or why Python gave none */
  async function show({ text = published, fault = "" }) {
    const wanted = fault || text;
    if (wanted === settings) return;
    settings = wanted;
    if (fault) return hide(fault);
    try {
      const { mount } = await loading;
      if (wanted !== settings) return;
      root.replaceChildren();
      root.hidden = false;
      reason.remove();
      await mount(root, JSON.parse(text));
    } catch (error) {
      hide(/** @type {Error} */ (error).message);
      if (text === published) console.error(error);
    }
  }

  root.addEventListener("settings", (event) => show(/** @type {CustomEvent} */ (event).detail));
  show({});
}

for (const root of document.querySelectorAll("[data-control]")) start(/** @type {HTMLElement} */ (root));
