// Gives each rectangle that fits its number a tint, so that the board fills in like a map.
//
// A tint depends only on what the player has drawn, and never on the answer, so it gives nothing
// away. It is kept by number, as a rectangle that fits has exactly one.

import { among, holds, overlap, without } from "./geometry.js";
import { fault, onBoard } from "./rules.js";

/** @import { Day, Rect } from "lotgen" */
/** @import { Game } from "./rules.js" */

// The stylesheet has six tints, and two spares for a rectangle whose neighbours have all six.
const PALETTE = [0, 1, 2, 3, 4, 5];
const SPARES = [6, 7];

/** Tells whether two rectangles share a stretch of edge. @param {Rect} a @param {Rect} b */
const areNeighbours = (a, b) =>
  overlap({ ...a, row: a.row - 1, height: a.height + 2 }, b) ||
  overlap({ ...a, col: a.col - 1, width: a.width + 2 }, b);

/** @param {Day} day @param {Rect} rect */
const ownerOf = (day, rect) => day.clues.findIndex((clue) => holds(rect, clue));

/** @param {Day} day @param {Game} game @param {Rect} rect */
export const tintOf = (day, game, rect) => game.tints[ownerOf(day, rect)];

/** @param {any} value */
export const isTint = (value) => PALETTE.includes(value) || SPARES.includes(value);

/**
 * Tints the rectangles that have just come onto the board. Each has its number's last tint, unless a
 * neighbour has that.
 * @param {Day} day @param {Game} game
 * @param {Rect[]} before The rectangles that were there already, whose tints do not change.
 * @returns {Game}
 */
export function tinted(day, game, before = []) {
  const tints = day.clues.map((_, at) => game.tints[at] ?? at % PALETTE.length);
  const fitting = onBoard(game).filter((rect) => !fault(day, rect));
  const done = fitting.filter((rect) => among(before, rect));
  for (const rect of without(fitting, before)) {
    const neighbours = done.filter((other) => areNeighbours(rect, other));
    const taken = neighbours.map((other) => tints[ownerOf(day, other)]);
    const last = tints[ownerOf(day, rect)];
    const choices = [last, ...PALETTE.slice(last), ...PALETTE, ...SPARES];
    tints[ownerOf(day, rect)] = choices.find((tint) => !taken.includes(tint)) ?? last;
    done.push(rect);
  }
  return { ...game, tints };
}
