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
  let isDoubleClick = false;
  let isRealPointer = false;
  let pressedAt = -Infinity;
  let liftedAt = -Infinity;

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
    pressedAt = event.timeStamp;
    isDoubleClick = false;
    isSecondHalf = waiting !== null && distance(waiting.event, event) < 2 * NEAR;
    if (isSecondHalf) takeWaiting();
    else actOnWaiting();
  }

  /** @param {PointerEvent} event @param {Cell} cell */
  function tap(event, cell) {
    const isRepeat = isEcho(event, `${cell.row} ${cell.col}`, pressedAt) || isDoubleClick;
    if (isSecondHalf) return view.toggleZoom(event);
    if (isRepeat) return;
    // A tap that only opens a number's choices is harmless, however small the cells are.
    const couldSlip = moves.canDraw() || view.canZoom();
    if (couldSlip && view.isTooSmall(event.pointerType)) return view.zoomIn(event);
    // A finger that rests on a zoomed board is about to move it, and has not tapped.
    if (view.isZoomed() && event.timeStamp - pressedAt > SOON) return;
    // Where a double tap zooms, a tap waits to see if it is one.
    if (view.canZoom()) waiting = { event, cell, timer: setTimeout(actOnWaiting, SOON) };
    else moves.tap(cell);
  }

  // The system knows how slow a double click the player has asked it to allow.
  view.viewport.addEventListener("mousedown", ({ detail }) => {
    isDoubleClick = detail > 1;
  });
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
