// Turns fingers and the mouse into what the player means. One finger draws or taps. A second cancels
// that, and until every finger has lifted they only zoom and pan. While the view is panning, or
// its cells are too small to hit, one finger moves the board too, and never draws.

import { distance, SLIP } from "./echo.js";
import { area, around } from "./geometry.js";
import { createTaps, isVirtual } from "./taps.js";

/** @import { Cell } from "lotgen" */
/** @import { Point } from "./view.js" */

// A drag past the edge scrolls by one cell in this many milliseconds.
const CREEP = 350;

/** @param {Point[]} points */
const middleOf = (points) => ({
  clientX: points.reduce((sum, each) => sum + each.clientX, 0) / points.length,
  clientY: points.reduce((sum, each) => sum + each.clientY, 0) / points.length,
});

/**
 * @param {import("./board.js").Board} board @param {import("./view.js").View} view
 * @param {import("./moves.js").Moves} moves @param {AbortSignal} signal
 */
export function listenToPointers(board, view, moves, signal) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  /** @type {{from: Point, start: Cell, hasLeft: boolean, isDrawing: boolean, timer: number} | null} */
  let drag = null;
  /** @type {{spot: Cell, unit: number, spread: number} | null} */
  let grip = null;
  const tap = createTaps(board, view, moves, signal);

  function cancelDrag() {
    if (!drag) return;
    clearInterval(drag.timer);
    if (drag.hasLeft) board.showDraft(null);
    drag = null;
  }

  const fingers = () => [...down.values()];
  const spread = () => (down.size > 1 ? distance(fingers()[0], fingers()[1]) : 0);

  /** Takes hold afresh, so that the board does not jump when a finger comes or goes. */
  function regrip() {
    const spot = down.size && view.spotAt(middleOf(fingers()));
    grip = spot ? { spot, unit: view.unit(), spread: spread() } : null;
  }

  /** Gives the rectangle so far, and shows it if it is more than a tap. @param {Point} point */
  function stretch(point) {
    if (!drag) return null;
    if (!drag.isDrawing) return around(drag.start);
    const hasSlipped = distance(drag.from, point) <= Math.min(SLIP, view.unit() / 2);
    const rect = around(drag.start, hasSlipped && !drag.hasLeft ? drag.start : view.cellAt(point));
    drag.hasLeft ||= area(rect) > 1;
    if (!drag.hasLeft || !moves.canDraw()) return rect;
    moves.dropCorner();
    board.showDraft(rect);
    return rect;
  }

  function creep() {
    if (!drag?.hasLeft || !moves.canDraw()) return;
    view.creep(fingers()[0]);
    stretch(fingers()[0]);
  }

  view.viewport.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || isVirtual(event)) return;
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, event);
    view.viewport.setPointerCapture(event.pointerId);
    cancelDrag();
    grip = null;
    const isOnCell = event.target instanceof Node && board.grid.contains(event.target);
    if (!event.isPrimary || !isOnCell) return regrip();
    const start = view.cellAt(event);
    const isDrawing = moves.canDraw() && !view.isPanning() && !view.isTooSmall(event.pointerType);
    const timer = setInterval(creep, CREEP);
    drag = { from: event, start, hasLeft: false, isDrawing, timer };
    if (!isDrawing) regrip();
    board.moveCursor(start);
  });

  view.viewport.addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) return;
    down.set(event.pointerId, event);
    if (drag && !drag.isDrawing && distance(drag.from, event) > SLIP) cancelDrag();
    stretch(event);
    if (!grip) return;
    const scale = grip.spread ? spread() / grip.spread : 1;
    view.hold(grip.spot, middleOf(fingers()), grip.unit * scale);
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!down.delete(event.pointerId)) return;
    const [rect, ended] = [stretch(event), drag];
    cancelDrag();
    if (grip) regrip();
    if (!rect || !ended || event.type !== "pointerup") return;
    // A drag that comes back to its first cell is a change of mind, and costs nothing.
    if (area(rect) > 1 && moves.canDraw()) moves.draw(rect);
    else if (!ended.hasLeft) tap(event, ended.start);
  }
  view.viewport.addEventListener("pointerup", lift);
  view.viewport.addEventListener("pointercancel", lift);
  view.viewport.addEventListener("contextmenu", (event) => down.size && event.preventDefault());
  board.grid.addEventListener("keydown", (event) => event.key === "Escape" && cancelDrag());
  // The second finger of a pinch may well land beside the board.
  const options = { signal, capture: true };
  addEventListener("pointerdown", (event) => event.isPrimary || cancelDrag(), options);
  signal.addEventListener("abort", cancelDrag);
}
