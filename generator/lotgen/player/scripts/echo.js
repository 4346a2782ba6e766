// Makes a double tap count as one tap. Its second half, the echo, may land on the same button or
// cell, or on whatever the first half put under the finger.

// The second half of a double tap comes within this many milliseconds, and this many pixels.
export const SOON = 500;
export const NEAR = 16;
// A tap may slip by this many pixels, even over a line.
export const SLIP = 7;

/** @param {import("./view.js").Point} one @param {import("./view.js").Point} other */
export const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** @typedef {{clientX: number, clientY: number, timeStamp: number}} Tap */

// All games on a page share this, as a double tap may begin in a game that its first half replaces.
/** @type {Tap & {target: unknown} | null} */
let last = null;

/**
 * Records a tap, and tells whether it is a second half.
 * @param {Tap} tap @param {unknown} target @param {number} began When its finger came down.
 */
export function isEcho({ clientX, clientY, timeStamp }, target, began = timeStamp) {
  const before = last;
  last = { clientX, clientY, timeStamp, target };
  if (!before || began - before.timeStamp >= SOON) return false;
  // A key presses a button at the point 0, 0, which is near nothing.
  const isNear = Boolean(clientX || clientY) && distance(last, before) < NEAR;
  return target === before.target || isNear;
}

/** A player may have set their system to allow a slower double click than ours. @param {MouseEvent} event */
const isDoubleClick = (event) => event.detail > 1 && Reflect.get(event, "pointerType") === "mouse";

/** Drops the second half of a double tap, except on a button marked data-repeats. @param {HTMLElement} root */
export function guardButtons(root) {
  const buttonOf = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest("button") : null;
  const isGuarded = (/** @type {Event} */ event) => buttonOf(event)?.dataset.repeats === undefined;
  root.addEventListener(
    "click",
    (event) => {
      // A dialog itself is tapped only on its backdrop, which closes it as a button would.
      const pressed = event.target instanceof HTMLDialogElement ? event.target : buttonOf(event);
      if (!pressed) return;
      const isRepeat = isEcho(event, pressed) || isDoubleClick(event);
      if (isRepeat && isGuarded(event)) event.stopPropagation();
    },
    { capture: true },
  );
  root.addEventListener("keydown", (event) => {
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld && buttonOf(event) && isGuarded(event)) event.preventDefault();
  });
}
