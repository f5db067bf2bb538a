// The speaker's window holds a second copy of the deck. What the presenter does to a control in one
// copy is done again in the other, so the class sees it.

const POINTER_EVENTS = ["pointerdown", "pointermove", "pointerup", "pointercancel", "lostpointercapture"];

/**
 * @typedef {object} Action
 * @property {string} type of the event
 * @property {number[]} path from the deck to the element, as the index of each child
 * @property {any} details
 */

/** @param {HTMLElement} deck */
export function mirror(deck) {
  const channel = new BroadcastChannel(location.pathname);
  /** @type {(element: Element) => number[]} */
  const pathTo = (element) => {
    const parent = /** @type {Element} */ (element.parentElement);
    return element === deck ? [] : [...pathTo(parent), [...parent.children].indexOf(element)];
  };

  for (const type of ["input", "click", "keydown", ...POINTER_EVENTS]) {
    /** @param {Event} event */
    const send = (event) => {
      if (!event.isTrusted) return; // It is a repeat already.
      const target = /** @type {Element} */ (event.target);
      const element = type === "click" ? target.closest("button, summary") : target;
      if (element) channel.postMessage({ type, path: pathTo(element), details: detailsOf(event, element) });
    };
    deck.addEventListener(type, send, true);
  }

  channel.onmessage = (/** @type {MessageEvent<Action>} */ { data }) => {
    let element = /** @type {Element | undefined} */ (deck);
    for (const index of data.path) element = element?.children[index];
    if (element?.closest("section.present")) repeat(data, element);
  };
}

/** @type {(event: Event, element: Element) => object} */
function detailsOf(event, element) {
  if (event instanceof KeyboardEvent) return { key: event.key, repeat: event.repeat };
  if (!POINTER_EVENTS.includes(event.type)) {
    const { value, checked } = /** @type {HTMLInputElement} */ (element);
    return { value, checked };
  }
  // The two copies differ in size, so a place is sent as a fraction of the element.
  const { clientX, clientY, button, isPrimary, pointerId, pointerType } = /** @type {PointerEvent} */ (event);
  const { left, top, width, height } = element.getBoundingClientRect();
  const [across, down] = [(clientX - left) / (width || 1), (clientY - top) / (height || 1)];
  return { across, down, button, isPrimary, pointerId, pointerType };
}

/** @type {(action: Action, element: Element) => void} */
function repeat({ type, details }, element) {
  if (type === "click") {
    /** @type {HTMLElement} */ (element).click();
  } else if (type === "input") {
    Object.assign(element, details).dispatchEvent(new Event("input", { bubbles: true }));
    element.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (type === "keydown") {
    // It does not bubble, because reveal.js turns the slides of both copies itself.
    element.dispatchEvent(new KeyboardEvent(type, details));
  } else {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [clientX, clientY] = [left + details.across * width, top + details.down * height];
    element.dispatchEvent(new PointerEvent(type, { ...details, clientX, clientY, bubbles: true }));
  }
}
