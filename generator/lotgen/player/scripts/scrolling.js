// Decides whether a finger on the board belongs to the game or to the page. A reader who scrolls
// through an article lands on the board by chance, and must not draw on it. So an embedded board
// sleeps until it is tapped, and any board falls asleep again when a finger scrolls the page.

import { distance, isEcho, SLIP } from "./echo.js";

/** @param {HTMLElement} viewport @param {boolean} isPage @param {AbortSignal} signal */
export function shareSwipes(viewport, isPage, signal) {
  const isAsleep = () => viewport.classList.contains("asleep");
  /** @type {PointerEvent | null} */
  let knock = null;
  let isBrowsersDrag = false;
  viewport.classList.toggle("asleep", !isPage);

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.pointerType === "mouse") viewport.classList.remove("asleep");
    knock = isAsleep() ? event : null;
    if (knock) event.stopImmediatePropagation();
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!knock || distance(knock, event) > SLIP) return;
    viewport.classList.remove("asleep");
    // The tap is recorded, so that the second half of a double tap makes no move either.
    isEcho(event, viewport);
  }

  viewport.addEventListener("pointerdown", press, { capture: true });
  viewport.addEventListener("pointerup", lift);
  viewport.addEventListener("keydown", () => viewport.classList.remove("asleep"));

  // A browser cancels the pointer of a finger that it takes for scrolling.
  const options = { signal, capture: true };
  const noteDrag = (/** @type {Event} */ { type }) => {
    isBrowsersDrag = type === "pointercancel";
  };
  for (const type of ["pointerdown", "pointercancel"]) addEventListener(type, noteDrag, options);
  // Scrolling inside the game does not leave its shadow root, so this is always the page's.
  addEventListener("scroll", () => isBrowsersDrag && viewport.classList.add("asleep"), options);

  // Without this a quick drag counts as a fling, and Chromium swallows the next tap to stop it.
  viewport.addEventListener(
    "touchmove",
    (event) => getComputedStyle(viewport).touchAction === "none" && event.preventDefault(),
    { passive: false },
  );
}
