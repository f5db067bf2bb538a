// Small helpers shared by the pages' scripts.

/**
 * An element with these properties, or with just this class. Text in it is never read as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | object} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return Object.assign(made, typeof properties === "string" ? { className: properties } : properties);
}

/** @type {(tag: keyof HTMLElementTagNameMap, text?: string) => HTMLElement} */
export const element = (tag, text = "") => make(tag, {}, text);

/** @type {(label: string, onclick: () => void) => HTMLButtonElement} */
export const action = (label, onclick) => make("button", { type: "button", onclick }, label);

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

/** @type {(className: string, cells: string[][]) => HTMLElement} the first row has the headers */
export function table(className, [headers, ...rows]) {
  const head = make("tr", {}, ...headers.map((text) => make("th", { scope: "col" }, text)));
  const body = rows.map((row) => make("tr", {}, ...row.map((text) => element("td", text))));
  return make("table", className, make("thead", {}, head), make("tbody", {}, ...body));
}

/** A table that scrolls when it is wide, by keyboard too. @type {(cells: string[][]) => HTMLElement} */
export const scrollingTable = (cells) =>
  make("div", { className: "scroll", tabIndex: 0 }, table("data", cells));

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
 * Hear an event anywhere on the page, before the theme or any element can.
 * @type {<Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) => void}
 */
export const intercept = (type, listener) => addEventListener(type, listener, { capture: true });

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
  make("a", { href, download: name }).click();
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
