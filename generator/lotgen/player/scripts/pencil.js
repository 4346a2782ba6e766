// Keeps pencil marks, which note the cells that must belong to a number and cost no placement.
//
// If a cell belongs to a number, so does every cell between the two. So each number has at most one
// mark, and that is a rectangle. As in rules.js, a move that changes nothing returns the same game.

import { among, area, around, holds, overlap } from "./geometry.js";

/** @import { Cell, Day, Rect } from "lotgen" */
/** @import { Game } from "./rules.js" */

/** @param {Game} game @param {Rect[]} kept */
const keeping = (game, kept) =>
  kept.length === game.pencilled.length ? game : { ...game, pencilled: kept };

/**
 * Marks a stretch of cells, which must hold one number or touch one mark. That number's mark grows.
 * @param {Day} day @param {Game} game @param {Rect} stretch @returns {Game}
 */
export function mark(day, game, stretch) {
  const cluesIn = (/** @type {Rect} */ rect) => day.clues.filter((clue) => holds(rect, clue));
  const [clue] = cluesIn(stretch);
  const own = game.pencilled.filter((each) => (clue ? holds(each, clue) : overlap(each, stretch)));
  const rect = around(stretch, ...own);
  if (cluesIn(rect).length !== 1 || area(rect) === 1 || among(game.pencilled, rect)) return game;
  return { ...game, pencilled: [...game.pencilled.filter((each) => !overlap(each, rect)), rect] };
}

/** @param {Game} game @param {Cell} cell */
export const rub = (game, cell) =>
  keeping(
    game,
    game.pencilled.filter((rect) => !holds(rect, cell)),
  );

/** Rubs out the mark that was made or grown last. @param {Game} game */
export const undo = (game) => keeping(game, game.pencilled.slice(0, -1));

/** @param {Game} game */
export const clear = (game) => keeping(game, []);
