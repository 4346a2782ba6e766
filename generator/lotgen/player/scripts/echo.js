// A double tap is one tap. Its second half may land on the same button or cell, or on whatever the
// first half put under the finger.

// The second half of a double tap comes within this many milliseconds, and this many pixels.
export const SOON = 450;
export const NEAR = 16;
// A tap may slip by this many pixels, even over a line.
export const SLIP = 7;

/** @param {import("./view.js").Point} one @param {import("./view.js").Point} other */
export const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/**
 * @typedef {{clientX: number, clientY: number, timeStamp: number}} Tap
 * @typedef {(tap: Tap, target: unknown) => boolean} IsEcho
 */

/** Gives a function that is to be told of every tap, and says which are second halves. @returns {IsEcho} */
export function listenForEchoes() {
  /** @type {Tap & {target: unknown} | null} */
  let last = null;
  return ({ clientX, clientY, timeStamp }, target) => {
    const before = last;
    last = { clientX, clientY, timeStamp, target };
    if (!before || timeStamp - before.timeStamp > SOON) return false;
    // A key presses a button at the point 0, 0, which is near nothing.
    const isNear = Boolean(clientX || clientY) && distance(last, before) < NEAR;
    return target === before.target || isNear;
  };
}

/** Drops the second half of a double tap, except on a button marked data-repeats. @param {HTMLElement} root @param {IsEcho} isEcho */
export function guardButtons(root, isEcho) {
  const buttonOf = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest("button") : null;
  const isGuarded = (/** @type {Event} */ event) => buttonOf(event)?.dataset.repeats === undefined;
  root.addEventListener(
    "click",
    (event) => {
      // A dialog itself is tapped only on its backdrop, which closes it as a button would.
      const pressed = event.target instanceof HTMLDialogElement ? event.target : buttonOf(event);
      if (pressed && isEcho(event, pressed) && isGuarded(event)) event.stopPropagation();
    },
    { capture: true },
  );
  root.addEventListener("keydown", (event) => {
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld && buttonOf(event) && isGuarded(event)) event.preventDefault();
  });
}
