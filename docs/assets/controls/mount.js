// Starts the controls that a page declares. Each is a module here that exports `mount(root, settings)`.
// When a reader's edit changes the settings, `mount` is called again on the emptied root.

/** @param {HTMLElement} root */
function start(root) {
  const { control, settings: published = "{}" } = root.dataset;
  // The page and the slides have shortcuts of their own. Arrows on a button still turn a slide.
  root.addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement || !/^(Arrow|Page|Escape)/.test(event.key))
      event.stopPropagation();
  });
  root.dataset.preventSwipe = "";
  const loading = import(`./${control}.js`);
  let settings = "";

  /** @param {string} wanted the settings, as JSON */
  async function show(wanted) {
    if (wanted === settings) return;
    settings = wanted;
    try {
      const { mount } = await loading;
      if (wanted !== settings) return;
      if (features(wanted) !== features(published)) throw new RangeError("Another number of features.");
      root.replaceChildren();
      root.hidden = false;
      await mount(root, JSON.parse(wanted));
    } catch (error) {
      // The still figure comes back. A reader's data may rightly be more than a control can show.
      root.replaceChildren();
      root.hidden = true;
      if (wanted === published) console.error(error);
    }
  }

  // A reader's run sends its own settings, or none if they are the published ones.
  root.addEventListener("settings", (event) => show(/** @type {CustomEvent} */ (event).detail ?? published));
  show(published);
}

/** A control draws one axis for each feature of `X`. @param {string} settings */
function features(settings) {
  return JSON.parse(settings).X?.[0]?.length;
}

for (const root of document.querySelectorAll("[data-control]")) start(/** @type {HTMLElement} */ (root));
