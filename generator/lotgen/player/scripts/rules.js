// Holds the rules of play, which need no solver. A game is plain data, and a move returns a new one.
// A move that is not allowed, or that would change nothing, returns the same game.

import { among, area, holds, overlap, without } from "./geometry.js";

/** @import { Cell, Day, Rect } from "lotgen" */

/**
 * @typedef {object} Game
 * @property {Rect[]} drawn The player's own rectangles.
 * @property {Rect[]} locked Those that hints gave, in order.
 * @property {Rect[]} pencilled The marks of pencil.js.
 * @property {Rect[][]} past What `drawn` was before each move.
 * @property {number} placements
 * @property {number} seconds
 * @property {Outcome | null} outcome
 * @property {boolean} begunOnTheDay
 *
 * @typedef {"solved" | "ended"} Outcome
 * @typedef {"gold" | "silver" | "bronze"} Medal
 * @typedef {{kind: "numbers" | "area" | "shape", clues: Day["clues"]}} Fault The clues are those inside.
 */

const UNDO_DEPTH = 100;
/** @type {Medal[]} */
export const MEDALS = ["gold", "silver", "bronze"];

/** @param {boolean} begunOnTheDay @returns {Game} */
export const newGame = (begunOnTheDay) => ({
  drawn: [],
  locked: [],
  pencilled: [],
  past: [],
  placements: 0,
  seconds: 0,
  outcome: null,
  begunOnTheDay,
});

/** @param {Game} game */
export const onBoard = (game) => [...game.locked, ...game.drawn];

/** Tells whether the player has done anything yet. @param {Game} game */
export const isTouched = (game) =>
  game.placements + game.locked.length + game.pencilled.length > 0 || game.outcome !== null;

/** Gives the rules for a pack's puzzle, which has none of its own. @param {number} par @returns {Day["rules"]} */
export const usualRules = (par) => ({
  id: "lot-lines/1",
  input: "draw",
  hints: 3,
  gold: { hints: 0, placements: par + 2 },
  silver: { hints: 1, placements: par + 6 },
});

/** @param {Rect} rect */
function shapeOf({ width, height }) {
  if (width === height) return "square";
  return height > width ? "tall" : "wide";
}

/** Finds what is wrong with a rectangle on its own. @param {Day} day @param {Rect} rect @returns {Fault | null} */
export function fault(day, rect) {
  const clues = day.clues.filter((clue) => holds(rect, clue));
  if (clues.length !== 1) return { kind: "numbers", clues };
  const [clue] = clues;
  if (clue.area !== null && clue.area !== area(rect)) return { kind: "area", clues };
  return clue.shape && clue.shape !== shapeOf(rect) ? { kind: "shape", clues } : null;
}

/** @param {Day} day @param {Game} game @returns {Game} */
export function settled(day, game) {
  const rects = onBoard(game);
  const covered = rects.reduce((sum, rect) => sum + area(rect), 0) === day.width * day.height;
  const solved = covered && rects.every((rect) => !fault(day, rect));
  return solved && !game.outcome ? { ...game, outcome: "solved" } : game;
}

/** @param {Game} game @param {Rect[]} drawn */
const redrawn = (game, drawn) => ({
  ...game,
  drawn,
  past: [...game.past, game.drawn].slice(-UNDO_DEPTH),
});

/** @param {Rect[]} rects @param {Rect} rect */
const clearOf = (rects, rect) => rects.filter((other) => !overlap(other, rect));

/** @param {Day} day @param {Game} game @param {Rect} rect */
export function draw(day, game, rect) {
  const offered = day.rules.input !== "choose" || among(day.candidates?.flat() ?? [], rect);
  const isFree = !game.locked.some((each) => overlap(each, rect));
  if (game.outcome || !offered || !isFree || among(game.drawn, rect)) return game;
  const next = redrawn(game, [...clearOf(game.drawn, rect), rect]);
  return settled(day, { ...next, placements: game.placements + 1 });
}

/** @param {Game} game @param {Cell} cell */
export function remove(game, cell) {
  const kept = game.drawn.filter((rect) => !holds(rect, cell));
  return game.outcome || kept.length === game.drawn.length ? game : redrawn(game, kept);
}

/** @param {Game} game */
export const clear = (game) => (game.outcome || !game.drawn.length ? game : redrawn(game, []));

/** Takes back the last move, passing over those that a hint has since made void. @param {Day} day @param {Game} game */
export function undo(day, game) {
  const at = game.past.findLastIndex(
    (drawn) => drawn.length !== game.drawn.length || without(drawn, game.drawn).length,
  );
  if (game.outcome || at < 0) return game;
  return settled(day, { ...game, drawn: game.past[at], past: game.past.slice(0, at) });
}

/** @param {Day} day @param {Game} game */
export const hintsLeft = (day, game) => Math.max(0, day.rules.hints - game.locked.length);

/** Puts a rectangle beyond the reach of every move, Undo too. @param {Game} game @param {Rect} rect @returns {Game} */
export const lock = (game, rect) => ({
  ...game,
  locked: [...game.locked, rect],
  drawn: clearOf(game.drawn, rect),
  past: game.past.map((drawn) => clearOf(drawn, rect)),
});

/**
 * Gives the first hint that is missing from the board, as each assumes those before it.
 * @param {Day} day @param {Game} game
 */
export function hint(day, game) {
  const given = day.hints.find((each) => !among(onBoard(game), each.rect));
  if (game.outcome || !given || hintsLeft(day, game) === 0) return game;
  return settled(day, lock(game, given.rect));
}

/** @param {Day} day @param {Game} game */
export const endRun = (day, game) =>
  game.outcome ? game : finished(day, { ...game, outcome: "ended" });

/** Puts the answer on the board of a game that is over. @param {Day} day @param {Game} game @returns {Game} */
export const finished = (day, game) => ({
  ...game,
  drawn: without(day.solution, game.locked),
  pencilled: [],
  past: [],
});

/**
 * Gives the medal won or, during play, the best that perfect play from here would win. That play may undo
 * back to a better board, and let the hints that the medal allows draw a rectangle each.
 * @param {Day} day @param {Game} game @returns {Medal | null}
 */
export function medal(day, game) {
  if (game.outcome === "ended") return null;
  const answer = new Set(day.solution.map(keyOf));
  const right = (/** @type {Rect[]} */ drawn) => drawn.filter((r) => answer.has(keyOf(r))).length;
  const missing = day.par - game.locked.length - Math.max(...[game.drawn, ...game.past].map(right));
  const isInReach = (/** @type {Day["rules"]["gold"]} */ most) => {
    const spare = Math.min(most.hints - game.locked.length, hintsLeft(day, game));
    return spare >= 0 && game.placements + Math.max(0, missing - spare) <= most.placements;
  };
  return isInReach(day.rules.gold) ? "gold" : isInReach(day.rules.silver) ? "silver" : "bronze";
}

/** @param {Rect} rect */
const keyOf = ({ row, col, height, width }) => `${row} ${col} ${height} ${width}`;
