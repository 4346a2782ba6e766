// Works out the statistics from the finished days, so that one damaged entry cannot spoil the rest.

import { addDays, weekdayOf } from "./calendar.js";
import { MEDALS } from "./rules.js";

/** @typedef {{seconds: number, isOfWeekday: boolean}} Usual */

// A player gets quicker, so only this many of the latest wins say what is usual.
const RECENT = 10;

/**
 * Gives the middle time of the player's other wins. Each weekday is harder than the last, so those
 * of the date's own weekday are taken, once there are any.
 * @param {import("./results.js").Result[]} results @param {string} date @returns {Usual | null}
 */
export function usualTime(results, date) {
  const wins = results.filter((each) => each.outcome === "solved" && each.date !== date);
  const alike = wins.filter((each) => weekdayOf(each.date) === weekdayOf(date));
  const byDate = (alike.length ? alike : wins).toSorted((a, b) => a.date.localeCompare(b.date));
  const times = byDate.slice(-RECENT).map((each) => each.seconds);
  if (!times.length) return null;
  times.sort((a, b) => a - b);
  const middle = (times.length - 1) / 2;
  const seconds = Math.round((times[Math.floor(middle)] + times[Math.ceil(middle)]) / 2);
  return { seconds, isOfWeekday: alike.length > 0 };
}

/**
 * Gives the streak on each date that has one. A date with no puzzle carries it over, and adds nothing.
 * @param {Set<string>} kept @param {Set<string>} excused
 */
function streaks(kept, excused) {
  /** @type {Map<string, number>} */
  const lengths = new Map();
  for (const date of [...new Set([...kept, ...excused])].sort()) {
    lengths.set(date, (lengths.get(addDays(date, -1)) ?? 0) + Number(kept.has(date)));
  }
  return lengths;
}

/** @param {import("./storage.js").History} history @param {string} today */
export function statistics({ results, finished, kept, excused }, today) {
  const wins = results.filter((result) => result.outcome === "solved");
  // A day that was replaced may have a result for each of its boards, but it is one day.
  const [known, won] = [results, wins].map((some) => new Set(some.map(({ date }) => date)).size);
  const least = (/** @type {"seconds" | "placements"} */ key) =>
    wins.length ? Math.min(...wins.map((win) => win[key])) : null;
  const lengths = streaks(kept, excused);
  return {
    played: finished.size,
    wins: won,
    // A result that cannot be read was played, but is neither a win nor a loss.
    winRate: known ? won / known : null,
    fastest: least("seconds"),
    fewestMoves: least("placements"),
    bestMedal: MEDALS.find((name) => wins.some((win) => win.medal === name)) ?? null,
    // Yesterday's streak stands until today is over.
    streak: lengths.get(today) ?? lengths.get(addDays(today, -1)) ?? 0,
    bestStreak: Math.max(0, ...lengths.values()),
  };
}
