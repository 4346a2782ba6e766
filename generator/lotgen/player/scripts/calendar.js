// Reckons with dates and time zones. A date is a YYYY-MM-DD string, which sorts as a date and
// belongs to no zone. A moment is milliseconds since 1970.

/** @typedef {(moment: number) => string} DateAt The date in some zone. */

const HOUR = 60 * 60 * 1000;
const DAY = 24 * HOUR;

/** @param {number} moment */
const dateInUtc = (moment) => new Date(moment).toISOString().slice(0, 10);

/** @param {string} date @param {number} days */
export const addDays = (date, days) => dateInUtc(Date.parse(date) + days * DAY);

/** Numbers the weekdays from 0 for Monday. @param {string} date */
export const weekdayOf = (date) => (new Date(date).getUTCDay() + 6) % 7;

/** Reads a year-first date however it is typed, or gives null. @param {string} text */
export function readDate(text) {
  const match = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text.normalize("NFKC").trim());
  if (!match) return null;
  const date = `${match[1]}-${match[2].padStart(2, "0")}-${match[3].padStart(2, "0")}`;
  return Number.isFinite(Date.parse(date)) && addDays(date, 0) === date ? date : null;
}

/** @param {string | undefined} timeZone @returns {DateAt} */
function browsersZone(timeZone) {
  const digits = /** @type {const} */ ({ year: "numeric", month: "2-digit", day: "2-digit" });
  const format = new Intl.DateTimeFormat("en-US", { timeZone, ...digits });
  return (moment) => {
    const parts = Object.fromEntries(format.formatToParts(moment).map((p) => [p.type, p.value]));
    return `${parts.year}-${parts.month}-${parts.day}`;
  };
}

/**
 * Gives the date in a zone. The site's own table of offsets comes first, because a browser's rules
 * may be older. If the browser does not know the zone either, the device's zone serves.
 * @param {string} name @param {import("./built.js").Zone} known @returns {DateAt}
 */
export function zoneNamed(name, known) {
  let fallback = browsersZone(undefined);
  try {
    fallback = browsersZone(name);
  } catch {}
  return (moment) => {
    const rule = known.offsets.findLast(([at]) => at * 1000 <= moment);
    const isKnown = rule && name === known.name && moment < known.until * 1000;
    return isKnown ? dateInUtc(moment + rule[1] * 1000) : fallback(moment);
  };
}

/** Finds midnight by bisection, as a day may have 23 or 25 hours. @param {DateAt} dateAt @param {number} now */
export function nextMidnight(dateAt, now) {
  const today = dateAt(now);
  let [before, after] = [now, now + 2 * DAY];
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (dateAt(middle) > today) after = middle;
    else before = middle;
  }
  return after;
}

/**
 * Tells whether finishing now counts for the streak: on the puzzle's own date or, if it was begun then,
 * within an hour after midnight.
 * @param {string} date @param {boolean} begunOnTheDay @param {DateAt} dateAt @param {number} now
 */
export const isInTime = (date, begunOnTheDay, dateAt, now) =>
  dateAt(now) === date || (begunOnTheDay && dateAt(now - HOUR) === date);
