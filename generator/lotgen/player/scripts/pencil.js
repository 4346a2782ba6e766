// Keeps pencil marks, which note the cells that must belong to a number and cost no placement.
//
// If a cell belongs to a number, so does every cell between the two. So each number has at most one
// mark, and that is a rectangle. As in rules.js, a move that changes nothing returns the same game.

import { among, area, around, holds, overlap } from "./geometry.js";
import { moved } from "./rules.js";

/** @import { Cell, Day, Rect } from "lotgen" */
/** @import { Game } from "./rules.js" */

/**
 * Gives the mark that a stretch of cells asks for, or null. The stretch must hold one number or
 * touch one mark, and that number's mark grows.
 * @param {Day} day @param {Game} game @param {Rect} stretch
 */
export function grown(day, game, stretch) {
  const cluesIn = (/** @type {Rect} */ rect) => day.clues.filter((clue) => holds(rect, clue));
  const [clue] = cluesIn(stretch);
  const own = game.pencilled.filter((each) => (clue ? holds(each, clue) : overlap(each, stretch)));
  const rect = around(stretch, ...own);
  return cluesIn(rect).length === 1 && area(rect) > 1 ? rect : null;
}

/** Finds another number whose mark this one would cross. @param {Day} day @param {Game} game @param {Rect} rect */
export function crossed(day, game, rect) {
  const touched = game.pencilled.filter((each) => overlap(each, rect));
  return day.clues.find((clue) => !holds(rect, clue) && touched.some((each) => holds(each, clue)));
}

/** @param {Game} game @param {Rect} rect A mark that `grown` gave, and that crosses no other. */
export function mark(game, rect) {
  if (among(game.pencilled, rect)) return game;
  const others = game.pencilled.filter((each) => !overlap(each, rect));
  return moved(game, { pencilled: [...others, rect] });
}

/** @param {Game} game @param {Cell} cell */
export function rub(game, cell) {
  const kept = game.pencilled.filter((rect) => !holds(rect, cell));
  return kept.length === game.pencilled.length ? game : moved(game, { pencilled: kept });
}

/** @param {Game} game */
export const clear = (game) => (game.pencilled.length ? moved(game, { pencilled: [] }) : game);
