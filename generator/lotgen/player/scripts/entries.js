// Reads a game from an entry that any release saved. Nothing in an entry is trusted.

import { among, overlap } from "./geometry.js";
import { isCount } from "./results.js";
import { finished, lock, newGame, settled } from "./rules.js";
import { isTint } from "./tints.js";

/** @import { Day, Rect } from "lotgen" */
/** @import { Game, Position } from "./rules.js" */

/** Tells whether a saved game has any move in it. @param {any} entry */
export function hasMove(entry) {
  const hints = entry?.locked ?? entry?.hinted;
  return Boolean(entry?.placements || hints?.length || entry?.pencilled?.length);
}

/** Tells whether these could lie on the board together. @param {Day} day @param {any} rects */
function isLayout(day, rects) {
  const fits = (/** @type {any} */ rect) =>
    [rect?.row, rect?.col, rect?.height - 1, rect?.width - 1].every(isCount) &&
    rect.row + rect.height <= day.height &&
    rect.col + rect.width <= day.width;
  return (
    Array.isArray(rects) &&
    rects.every(fits) &&
    rects.every((rect, at) => !rects.some((other, later) => later > at && overlap(rect, other)))
  );
}

/** Gives the rectangles of an entry's hints, or null. Release 1.0 saved only `hinted`. @param {Day} day @param {any} entry @returns {Rect[] | null} */
function lockedOf(day, { locked, hinted }) {
  let rects = locked;
  if (!rects && Array.isArray(hinted)) rects = hinted.map((at) => day.hints[at]?.rect);
  const isRight = (/** @type {Rect} */ rect) => among(day.solution, rect);
  return isLayout(day, rects) && rects.every(isRight) ? rects : null;
}

/** @param {any} entry @returns {number[]} */
const tintsOf = ({ tints }) => (Array.isArray(tints) && tints.every(isTint) ? tints : []);

/** Reads a saved game, or gives null unless the rules could have reached it. @param {Day} day @param {any} entry @returns {Game | null} */
export function gameOf(day, entry) {
  const locked = entry?.id === day.id && lockedOf(day, entry);
  if (!locked || !Array.isArray(entry.past)) return null;
  const { drawn, placements, seconds } = entry;
  if (![placements, seconds].every(isCount)) return null;
  const pencilled = isLayout(day, entry.pencilled) ? entry.pencilled : [];
  // Before release 3.0, the past held only what was drawn.
  /** @type {Position[]} */
  const past = entry.past.map((/** @type {any} */ each) =>
    Array.isArray(each) ? { drawn: each, pencilled } : each,
  );
  const layouts = [drawn, ...past.flatMap((each) => [each?.drawn, each?.pencilled])];
  if (!layouts.every((rects) => isLayout(day, rects))) return null;
  const bare = {
    ...newGame(entry.begunOnTheDay !== false),
    ...{ drawn, pencilled, past, placements, seconds },
    tints: tintsOf(entry),
    isMarking: entry.isMarking === true,
    isReplay: entry.isReplay === true,
  };
  // Locking clears the way, which saves a game of release 1.0 whose hints have been reordered.
  const game = locked.reduce(lock, bare);
  return entry.outcome === "ended" ? { ...game, outcome: "ended" } : settled(day, game);
}

/** Gives the finished game that a result stands for. @param {Day} day @param {import("./results.js").Result} result */
export function gameBehind(day, result) {
  const { outcome, placements, seconds, hinted } = result;
  const locked = lockedOf(day, result) ?? day.solution.slice(0, hinted.length);
  const score = { outcome, placements, seconds, locked };
  return finished(day, { ...newGame(false), ...score, tints: tintsOf(result) });
}
