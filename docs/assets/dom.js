// Small helpers shared by the lab and the playground.

/**
 * An element holding text, which is never read as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [text]
 * @param {string} [className]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text }, className && { className });
}

/**
 * The first match, which the page's markup guarantees.
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function find(root, selector) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function findAll(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {Element} root
 * @param {string} action
 * @returns {HTMLButtonElement}
 */
export function button(root, action) {
  return /** @type {HTMLButtonElement} */ (find(root, `[data-action="${action}"]`));
}

/**
 * Put a message in the status line beside the buttons.
 * @param {Element} root
 * @param {string} message
 */
export function say(root, message) {
  find(root, '[role="status"]').textContent = message;
}

/**
 * @param {string} text
 * @returns {Promise<string>} what to tell the reader
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied.";
  } catch {
    return "The browser blocked copying. Select the text and copy it yourself.";
  }
}

/**
 * A number with a true minus sign and no rounding noise.
 * @param {number} value
 * @returns {string}
 */
export function show(value) {
  return String(Number(value.toPrecision(12))).replace("-", "−");
}
