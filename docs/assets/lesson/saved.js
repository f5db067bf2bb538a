// Ties a task or block on the page to its saved work.
import { find, make } from "../shared/dom.js";
import { read, trouble, watch } from "../shared/work/storage.js";

/**
 * @param {string} id
 * @param {HTMLElement} root
 * @param {(work: import("../shared/work/work.js").Work) => void} show called whenever any tab saves this work
 * @returns {{badge: HTMLElement, refresh: () => void}} call `refresh` to show the work for the first time
 */
export function followSaved(id, root, show) {
  const badge = make("span", "badge");
  const notice = make("p", { className: "notice needs-js", role: "alert" });
  find(root, ".controls").append(badge);
  root.append(notice);
  const refresh = () => {
    if (notice.textContent !== trouble(id)) notice.textContent = trouble(id);
    show(read(id));
  };
  watch((changed = id) => changed === id && refresh());
  return { badge, refresh };
}

/**
 * Bring a verdict into view, unless the reader has moved on to another part of the page.
 * @param {HTMLElement} root
 */
export function revealVerdict(root) {
  const { top, bottom } = root.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) find(root, ".verdict").scrollIntoView({ block: "nearest" });
}
