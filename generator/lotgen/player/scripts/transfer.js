// Carries results between devices in a file. Reading one can only add to what a device has.

import { readDate } from "./calendar.js";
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
  const written = [
    ...file.results.map(days.merge),
    ...file.practice.map(practice.merge),
    ...file.excused.map(days.excuse),
  ];
  return written.every(Boolean) ? "merged" : "blocked";
}
