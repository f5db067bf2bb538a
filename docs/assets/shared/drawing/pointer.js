// Tells a drag from a tap and from a scroll, for a mouse, pen or finger.
import { locate } from "./plane.js";

/** @typedef {(pointer: PointerEvent) => void} Follow */

const [SLACK_PIXELS, HOLD_MILLISECONDS] = [6, 300];

/**
 * A finger that sets off up or down scrolls the page, unless it rested first.
 * @param {SVGElement} svg
 * @param {(pointer: PointerEvent) => Follow | undefined} grab how to move what is under the pointer, if anything
 * @param {(pointer: PointerEvent) => void} [tap]
 */
export function watchPointer(svg, grab, tap) {
  /** @type {PointerEvent | undefined} */
  let press;
  /** @type {Follow | undefined} */
  let follow;
  const release = () => {
    press = follow = undefined;
  };

  svg.onpointerdown = (event) => {
    release();
    if (event.button || !event.isPrimary) return;
    press = event;
    if (event.isTrusted) svg.setPointerCapture(event.pointerId); // A slide's mirror has no real pointer.
  };
  svg.onpointermove = (event) => {
    if (press) {
      const [across, down] = [event.clientX - press.clientX, event.clientY - press.clientY].map(Math.abs);
      if (Math.hypot(across, down) < SLACK_PIXELS) return;
      const rested = event.timeStamp - press.timeStamp > HOLD_MILLISECONDS;
      const scrolling = event.pointerType !== "mouse" && down >= across && !rested;
      follow = scrolling ? undefined : grab(press);
      press = undefined;
    }
    follow?.(event);
  };
  svg.onpointerup = () => {
    if (press) tap?.(press);
    release();
  };
  svg.onpointercancel = release;
  svg.addEventListener("touchmove", (event) => follow && event.preventDefault(), { passive: false });
}

/**
 * The index of the point nearest the pointer, or −1 if none is within `reach`, a share of the view.
 * @type {(svg: Element, view: number[], points: number[][], pointer: PointerEvent, reach: number) => number}
 */
export function pointAt(svg, view, points, pointer, reach) {
  const [x1, x2] = locate(svg, view, pointer);
  const distances = points.map((point) => Math.hypot(point[0] - x1, point[1] - x2));
  const least = Math.min(...distances);
  return least < reach * (view[1] - view[0]) ? distances.indexOf(least) : -1;
}
