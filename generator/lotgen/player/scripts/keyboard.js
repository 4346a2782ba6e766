// Turns keys into what the player means.

import { area, around, clamp } from "./geometry.js";

/** @import { Cell, Day } from "lotgen" */
/** @import { Moves } from "./moves.js" */

/** @type {Record<string, [number, number]>} */
export const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/**
 * @param {Day} day @param {import("./board.js").Board} board
 * @param {import("./view.js").View} view @param {Moves} moves @param {() => void} togglePencil
 */
export function listenToKeys(day, board, view, moves, togglePencil) {
  /** Shift and the arrows size a rectangle from this corner. @type {Cell | null} */
  let anchor = null;
  const drop = () => {
    if (anchor) moves.cancel();
    anchor = null;
  };

  /** @param {[number, number]} step @param {boolean} isSizing */
  function move([rows, cols], isSizing) {
    const from = board.cursor();
    const to = {
      row: clamp(from.row + rows, 0, day.height - 1),
      col: clamp(from.col + cols, 0, day.width - 1),
    };
    if (isSizing) anchor ??= from;
    else drop();
    board.moveCursor(to);
    view.reveal(to);
    if (anchor) moves.sizing(around(anchor, to));
    else moves.reach(to);
  }

  /** @param {KeyboardEvent} event */
  function enter({ repeat }) {
    if (repeat) return;
    const rect = anchor && around(anchor, board.cursor());
    if (anchor) board.showDraft(null);
    anchor = null;
    if (rect && area(rect) > 1) moves.draw(rect);
    else moves.enter(board.cursor());
  }

  board.grid.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) move(STEPS[event.key], event.shiftKey && moves.canDraw());
    else if (event.key === "Enter" || event.key === " ") enter(event);
    else if (event.key === "Backspace" || event.key === "Delete") moves.remove(board.cursor());
    else if (event.key === "Escape" && moves.hasCorner()) moves.cancel();
    else if (event.key === "Escape") drop();
    else if (event.key.toLowerCase() === "m") togglePencil();
    else return;
    event.preventDefault();
  });
  board.grid.addEventListener("pointerdown", drop);
  board.grid.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && board.grid.contains(relatedTarget))) drop();
  });
}

/**
 * Ctrl-Z works wherever the focus is in this game. Safari gives a clicked button no focus, so it
 * also works with the focus nowhere, if this game was the last thing touched.
 * @param {HTMLElement} root @param {() => void} undo @param {AbortSignal} signal
 */
export function listenForUndo(root, undo, signal) {
  let wasTouched = false;
  const isInside = (/** @type {Event} */ event) => event.composedPath().includes(root);
  const touched = (/** @type {Event} */ event) => {
    wasTouched = isInside(event);
  };
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && /^z$/i.test(event.key);
    const isOurs = isInside(event) || (wasTouched && event.target === document.body);
    if (!isUndo || !isOurs || root.querySelector("dialog")) return;
    event.preventDefault();
    undo();
  };
  addEventListener("pointerdown", touched, { signal, capture: true });
  addEventListener("keydown", pressed, { signal, capture: true });
}
