// Tells a tap on the board from a double tap, and from a screen reader that activates a cell.

import { distance, isEcho, NEAR, SOON } from "./echo.js";

/** @import { Cell } from "lotgen" */

/**
 * Tells whether a phone's screen reader made this event. VoiceOver's pointer has no size, and
 * TalkBack's is a mouse that presses with no force.
 * @param {PointerEvent} event
 */
export const isVirtual = ({ width, height, pressure, pointerType }) =>
  /Android/.test(navigator.userAgent)
    ? pointerType === "mouse" && pressure === 0 && width === 1
    : width === 0 && height === 0;

/**
 * @param {import("./board.js").Board} board @param {import("./view.js").View} view
 * @param {import("./moves.js").Moves} moves @param {AbortSignal} signal
 */
export function createTaps(board, view, moves, signal) {
  /** A tap that may yet be the first half of a double tap. @type {{event: PointerEvent, cell: Cell, timer: number} | null} */
  let waiting = null;
  let isSecondHalf = false;
  let [isRealPointer, liftedAt] = [false, -Infinity];

  function takeWaiting() {
    const taken = waiting;
    clearTimeout(taken?.timer);
    waiting = null;
    return taken;
  }

  function actOnWaiting() {
    const taken = takeWaiting();
    if (taken) moves.tap(taken.cell);
  }

  /** @param {PointerEvent} event */
  function press(event) {
    isRealPointer = !isVirtual(event);
    isSecondHalf = waiting !== null && distance(waiting.event, event) < 2 * NEAR;
    if (isSecondHalf) takeWaiting();
    else actOnWaiting();
  }

  /** Where a double tap zooms, a finger's tap waits to see if it is one. @param {PointerEvent} event @param {Cell} cell */
  function tap(event, cell) {
    const isRepeat = isEcho(event, `${cell.row} ${cell.col}`);
    if (isSecondHalf) return view.toggleZoom(event);
    if (isRepeat) return;
    if (event.pointerType === "mouse" || !view.canZoom()) moves.tap(cell);
    else waiting = { event, cell, timer: setTimeout(actOnWaiting, SOON) };
  }

  // A press anywhere counts, so that a waiting tap acts before the button that is pressed next.
  addEventListener("pointerdown", press, { signal, capture: true });
  view.viewport.addEventListener("pointerup", (event) => {
    if (isRealPointer) liftedAt = event.timeStamp;
  });
  // A click that no finger or mouse made comes from a screen reader, a switch or a voice command.
  board.grid.addEventListener("click", (event) => {
    const cell = board.cellOf(event.target);
    if (cell && (event.detail === 0 || event.timeStamp - liftedAt > SOON)) moves.pickCorner(cell);
  });
  signal.addEventListener("abort", takeWaiting);
  return tap;
}
