// Carries results between devices in a file. Reading one can only add to what a device has.

import { addDays, readDate } from "./calendar.js";
import { isResult } from "./results.js";

/**
 * @typedef {object} Saved Everything that a player has finished in one series.
 * @property {string} series
 * @property {import("./storage.js").Saves} days
 * @property {import("./storage.js").Saves} practice
 */

const [TYPE, VERSION] = ["lotgen/results", 1];

/** Gives the text of the file. @param {Saved} saved */
export function exportResults({ series, days, practice }) {
  const { results, excused } = days.history();
  const lists = { results, excused: [...excused], practice: practice.history().results };
  return JSON.stringify({ type: TYPE, version: VERSION, series, ...lists });
}

/** @param {any} text */
const isDate = (text) => typeof text === "string" && readDate(text) === text;
/** @param {any} list @param {(each: any) => boolean} isGood */
const isListOf = (list, isGood) => Array.isArray(list) && list.every(isGood);

/**
 * Gives those of a file's excuses that cover no day which the player skipped here. A day was skipped
 * if its puzzle was opened here, or if a streak that was kept here stopped at it. The second does
 * not hold against a streak that the file carries across the day by itself.
 * @param {Saved["days"]} days @param {import("./results.js").Result[]} results @param {string[]} excused
 */
function fairExcuses(days, results, excused) {
  const here = days.history().kept;
  const there = new Set(results.filter((each) => each.onTheDay).map((each) => each.date));
  const gaps = new Set(excused);
  /** Gives the nearest date on one side that is not excused. @param {string} date @param {number} by */
  function beyond(date, by) {
    let next = date;
    while (gaps.has(next)) next = addDays(next, by);
    return next;
  }
  return excused.filter((date) => {
    if (days.wasBegunOnTheDay(date)) return false;
    const [before, after] = [beyond(date, -1), beyond(date, 1)];
    return !here.has(before) || (there.has(before) && there.has(after));
  });
}

/**
 * Merges a file into this device's results. The whole file is checked before anything is written.
 * @param {Saved} saved @param {string} text
 * @returns {"merged" | "blocked" | "damaged" | "foreign" | "newer"}
 */
export function importResults({ series, days, practice }, text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return "damaged";
  }
  if (file?.type !== TYPE) return "damaged";
  if (file.series !== series) return "foreign";
  if (file.version > VERSION) return "newer";
  const isWhole =
    isListOf(file.results, (each) => isResult(each) && isDate(each.date)) &&
    isListOf(file.practice, (each) => isResult(each) && each.date === "") &&
    isListOf(file.excused, isDate);
  if (!isWhole) return "damaged";
  const excuses = fairExcuses(days, file.results, file.excused);
  const written = [
    ...file.results.map(days.merge),
    ...file.practice.map(practice.merge),
    ...excuses.map(days.excuse),
  ];
  return written.every(Boolean) ? "merged" : "blocked";
}
