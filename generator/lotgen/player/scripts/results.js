// Defines the record of a finished game, as it is saved on the device and carried to another.

import { sameRect } from "./geometry.js";
import { MEDALS, medal } from "./rules.js";

/** @import { Day, Rect } from "lotgen" */
/** @import { Game, Medal, Outcome } from "./rules.js" */

/**
 * @typedef {object} Result
 * @property {string} date It is empty for a practice puzzle.
 * @property {string} id
 * @property {boolean} onTheDay Whether it counts for the streak.
 * @property {Outcome} outcome
 * @property {Medal | null} medal
 * @property {number[]} hinted The places, among the day's hints, of those that were given.
 * @property {Rect[]} [locked] Their rectangles. Release 1.0 did not save them.
 * @property {number} placements
 * @property {number} seconds
 * @property {number[]} [tints] Those of the finished board. Releases before 3.0 had none.
 */

/** @param {any} value */
export const isCount = (value) => Number.isInteger(value) && value >= 0;

/** @param {any} entry @returns {boolean} */
export const isResult = (entry) =>
  (entry?.outcome === "solved" ? MEDALS.includes(entry.medal) : entry?.outcome === "ended") &&
  typeof entry.date === "string" &&
  typeof entry.id === "string" &&
  /^\w+$/.test(entry.id) &&
  typeof entry.onTheDay === "boolean" &&
  Array.isArray(entry.hinted) &&
  [entry.placements, entry.seconds].every(isCount);

/** @param {Day} day @param {Game} game @param {boolean} onTheDay @returns {Result} */
export const resultOf = (day, game, onTheDay) => ({
  date: day.date,
  id: day.id,
  onTheDay,
  outcome: game.outcome ?? "ended",
  medal: medal(day, game),
  hinted: game.locked.map((rect) => day.hints.findIndex((each) => sameRect(each.rect, rect))),
  locked: game.locked,
  placements: game.placements,
  seconds: game.seconds,
  tints: game.tints,
});

/** Gives the better of two results, whole: by medal, then placements, then time. @param {Result} own @param {Result} other */
export function better(own, other) {
  const rank = (/** @type {Result} */ { medal }) => [...MEDALS, null].indexOf(medal);
  const lead =
    rank(own) - rank(other) || own.placements - other.placements || own.seconds - other.seconds;
  return lead > 0 ? other : own;
}

/**
 * Gives the one game to keep of a puzzle that was played on two devices. If either was in time, the
 * day stays in the streak.
 * @param {Result} own @param {Result} other @returns {Result}
 */
export const combined = (own, other) => ({
  ...better(own, other),
  onTheDay: own.onTheDay || other.onTheDay,
});
