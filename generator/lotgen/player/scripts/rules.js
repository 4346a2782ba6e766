// Holds the rules of play, which need no solver. A game is plain data, and a move returns a new one.
// A move that is not allowed, or that would change nothing, returns the same game.

import { among, area, around, cellsOf, holds, overlap, sameRects, without } from "./geometry.js";

/** @import { Cell, Day, Rect } from "lotgen" */

/**
 * @typedef {object} Game
 * @property {Rect[]} drawn The player's own rectangles.
 * @property {Rect[]} locked Those that hints gave, in order.
 * @property {Rect[]} pencilled The marks of pencil.js.
 * @property {Position[]} past What was drawn and marked before each move.
 * @property {number[]} tints Each number's, which tints.js chooses.
 * @property {number} placements
 * @property {number} seconds
 * @property {Outcome | null} outcome
 * @property {boolean} begunOnTheDay
 * @property {boolean} isMarking Whether the pencil is on.
 * @property {boolean} isReplay Whether this puzzle had a result before the game began.
 *
 * @typedef {{drawn: Rect[], pencilled: Rect[]}} Position
 * @typedef {{hints: number, over_par: number}} MedalTerms
 * @typedef {Omit<Day["rules"], "gold" | "silver"> & Record<"gold" | "silver", MedalTerms>} Terms A series' rules, for any par.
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
  tints: [],
  placements: 0,
  seconds: 0,
  outcome: null,
  begunOnTheDay,
  isMarking: false,
  isReplay: false,
});

/** @param {Game} game */
export const onBoard = (game) => [...game.locked, ...game.drawn];

/** Tells whether the player has done anything yet. @param {Game} game */
export const isTouched = (game) =>
  game.placements + game.locked.length + game.pencilled.length + game.past.length > 0 ||
  game.outcome !== null;

/** @type {Terms} */
export const USUAL_TERMS = {
  id: "lot-lines/1",
  input: "draw",
  hints: 3,
  gold: { hints: 0, over_par: 2 },
  silver: { hints: 1, over_par: 6 },
};

/** Gives the rules for a pack's puzzle, which has none of its own. @param {Terms} terms @param {number} par @returns {Day["rules"]} */
export function rulesFor(terms, par) {
  const limit = (/** @type {MedalTerms} */ { hints, over_par }) => ({
    hints,
    placements: par + over_par,
  });
  return { ...terms, gold: limit(terms.gold), silver: limit(terms.silver) };
}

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

/** Lists the rectangles that fit each number, for a pack's puzzle, which has no such list. @param {Day} day */
export const candidatesOf = (day) =>
  day.clues.map((clue) => {
    const corners = cellsOf({ row: 0, col: 0, height: clue.row + 1, width: clue.col + 1 });
    const opposites = cellsOf(around(clue, { row: day.height - 1, col: day.width - 1 }));
    const rects = corners.flatMap((corner) => opposites.map((other) => around(corner, other)));
    return rects.filter((rect) => area(rect) === (clue.area ?? area(rect)) && !fault(day, rect));
  });

/** @param {Day} day @param {Game} game @returns {Game} */
export function settled(day, game) {
  const rects = onBoard(game);
  const covered = rects.reduce((sum, rect) => sum + area(rect), 0) === day.width * day.height;
  const solved = covered && rects.every((rect) => !fault(day, rect));
  return solved && !game.outcome ? { ...game, outcome: "solved" } : game;
}

/** Makes a move that Undo can take back. @param {Game} game @param {Partial<Position>} changes @returns {Game} */
export function moved(game, changes) {
  const { drawn, pencilled } = game;
  return { ...game, ...changes, past: [...game.past, { drawn, pencilled }].slice(-UNDO_DEPTH) };
}

/** @param {Rect[]} rects @param {Rect} rect */
const clearOf = (rects, rect) => rects.filter((other) => !overlap(other, rect));

/** @param {Day} day @param {Game} game @param {Rect} rect */
export function draw(day, game, rect) {
  const offered = day.rules.input !== "choose" || among(day.candidates?.flat() ?? [], rect);
  const isFree = !game.locked.some((each) => overlap(each, rect));
  if (game.outcome || !offered || !isFree || among(game.drawn, rect)) return game;
  const next = moved(game, { drawn: [...clearOf(game.drawn, rect), rect] });
  return settled(day, { ...next, placements: game.placements + 1 });
}

/** @param {Game} game @param {Cell} cell */
export function remove(game, cell) {
  const kept = game.drawn.filter((rect) => !holds(rect, cell));
  return game.outcome || kept.length === game.drawn.length ? game : moved(game, { drawn: kept });
}

/** @param {Game} game */
export const clear = (game) =>
  game.outcome || !game.drawn.length ? game : moved(game, { drawn: [] });

/** Takes back the last move, passing over those that a hint has since made void. @param {Day} day @param {Game} game */
export function undo(day, game) {
  const at = game.past.findLastIndex(
    (each) => !sameRects(each.drawn, game.drawn) || !sameRects(each.pencilled, game.pencilled),
  );
  if (game.outcome || at < 0) return game;
  return settled(day, { ...game, ...game.past[at], past: game.past.slice(0, at) });
}

/** @param {Day} day @param {Game} game */
export const hintsLeft = (day, game) => Math.max(0, day.rules.hints - game.locked.length);

/** Puts a rectangle beyond the reach of every move, Undo too. @param {Game} game @param {Rect} rect @returns {Game} */
export const lock = (game, rect) => ({
  ...game,
  locked: [...game.locked, rect],
  drawn: clearOf(game.drawn, rect),
  past: game.past.map((each) => ({ ...each, drawn: clearOf(each.drawn, rect) })),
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
  isMarking: false,
});

/**
 * Gives the medal won or, during play, the best that perfect play from here would win. That play may undo
 * back to a better board, and let the hints that the medal allows draw a rectangle each.
 * @param {Day} day @param {Game} game @returns {Medal | null}
 */
export function medal(day, game) {
  if (game.outcome === "ended") return null;
  const answer = new Set(day.solution.map(keyOf));
  const countRight = (/** @type {Position} */ { drawn }) =>
    drawn.filter((rect) => answer.has(keyOf(rect))).length;
  const missing = day.par - game.locked.length - Math.max(...[game, ...game.past].map(countRight));
  const isInReach = (/** @type {Day["rules"]["gold"]} */ most) => {
    const spare = Math.min(most.hints - game.locked.length, hintsLeft(day, game));
    return spare >= 0 && game.placements + Math.max(0, missing - spare) <= most.placements;
  };
  if (isInReach(day.rules.gold)) return "gold";
  return isInReach(day.rules.silver) ? "silver" : "bronze";
}

/** @param {Rect} rect */
const keyOf = ({ row, col, height, width }) => `${row} ${col} ${height} ${width}`;
