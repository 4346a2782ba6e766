// Measures and compares cells and rectangles. Rows and columns count from 0 at the top left.

/** @import { Cell, Rect } from "lotgen" */

/** @param {Rect} rect */
export const area = (rect) => rect.height * rect.width;

/** @param {Rect} rect @param {Cell} cell */
export const holds = (rect, { row, col }) =>
  row >= rect.row && row < rect.row + rect.height && col >= rect.col && col < rect.col + rect.width;

/** @param {Rect} a @param {Rect} b */
export const overlap = (a, b) =>
  a.row < b.row + b.height &&
  b.row < a.row + a.height &&
  a.col < b.col + b.width &&
  b.col < a.col + a.width;

/** @param {Cell} a @param {Cell} b */
export const sameCell = (a, b) => a.row === b.row && a.col === b.col;

/** @param {Rect} a @param {Rect} b */
export const sameRect = (a, b) => sameCell(a, b) && a.height === b.height && a.width === b.width;

/** @param {Rect[]} rects @param {Rect} rect */
export const among = (rects, rect) => rects.some((each) => sameRect(each, rect));

/** @param {Rect[]} rects @param {Rect[]} others */
export const without = (rects, others) => rects.filter((rect) => !among(others, rect));

/** @param {Rect[]} rects @param {Rect[]} others */
export const sameRects = (rects, others) =>
  rects.length === others.length && without(rects, others).length === 0;

/** Gives the smallest rectangle that holds all these places. @param {(Cell & Partial<Rect>)[]} places */
export function around(...places) {
  const row = Math.min(...places.map((each) => each.row));
  const col = Math.min(...places.map((each) => each.col));
  const height = Math.max(...places.map((each) => each.row + (each.height ?? 1))) - row;
  const width = Math.max(...places.map((each) => each.col + (each.width ?? 1))) - col;
  return { row, col, height, width };
}

/** Lists a rectangle's cells in reading order. @param {Rect} rect @returns {Cell[]} */
export const cellsOf = (rect) =>
  Array.from({ length: area(rect) }, (_, at) => ({
    row: rect.row + Math.floor(at / rect.width),
    col: rect.col + (at % rect.width),
  }));

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
