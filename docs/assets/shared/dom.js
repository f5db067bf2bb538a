// Small helpers shared by the pages' scripts.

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
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {(Element | string)[]} children
 * @returns {SVGElement}
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * A table of text that scrolls when it is wide, by keyboard too.
 * @param {string[][]} cells the headers, then the rows
 * @returns {HTMLElement}
 */
export function scrollingTable([headers, ...rows]) {
  const table = element("table", "", "data");
  const [top, body] = [table.createTHead().insertRow(), table.createTBody()];
  top.append(...headers.map((text) => Object.assign(element("th", text), { scope: "col" })));
  for (const row of rows) body.insertRow().append(...row.map((text) => element("td", text)));
  const frame = Object.assign(element("div", "", "scroll"), { tabIndex: 0 });
  frame.append(table);
  return frame;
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
 * Hand the reader a download.
 * @param {string} name
 * @param {Blob} file
 */
export function saveFile(name, file) {
  const href = URL.createObjectURL(file);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari reads it only once the reader agrees.
}

/**
 * A number with a true minus sign and no rounding noise.
 * @param {number} value
 * @returns {string}
 */
export function show(value) {
  return String(Number(value.toPrecision(12))).replace("-", "−");
}
