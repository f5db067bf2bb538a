// Starts the controls that a page declares. Each is a module here that exports `mount(root, settings)`.

/** @param {HTMLElement} root */
async function start(root) {
  const { control, settings = "{}" } = root.dataset;
  // The page and the slides have shortcuts of their own. Arrows on a button still turn a slide.
  root.addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement || !/^(Arrow|Page|Escape)/.test(event.key))
      event.stopPropagation();
  });
  root.dataset.preventSwipe = "";
  try {
    const { mount } = await import(`./${control}.js`);
    await mount(root, JSON.parse(settings));
  } catch (error) {
    root.remove(); // Which brings back the still figure.
    console.error(error);
  }
}

for (const root of document.querySelectorAll("[data-control]")) start(/** @type {HTMLElement} */ (root));
