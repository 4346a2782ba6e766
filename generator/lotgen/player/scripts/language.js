// Translates into the site's language. As usual with gettext, the English in the code is the key.

import { BUILT } from "./built.js";

/** @typedef {Record<string, string | number>} Values */

const { tag, entries, plurals, forms } = BUILT.catalogue;

export const LANGUAGE = tag;

/** @param {string} text @param {Values} values */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @type {(english: string, values?: Values) => string} */
export const gettext = (english, values = {}) => filled(entries[english] ?? english, values);

/** @type {(one: string, several: string, count: number, values?: Values) => string} */
export const ngettext = (one, several, count, values = {}) => {
  // From 100 on, every plural rule repeats with each hundred.
  const translated = plurals[one]?.[forms[count < 200 ? count : 100 + (count % 100)]];
  const form = translated ?? (count === 1 ? one : several);
  return filled(form, { count, ...values });
};

/**
 * Words dates in the calendar of the puzzle files, which is not every language's usual one.
 * @param {Intl.DateTimeFormatOptions} fields @returns {(date: string) => string}
 */
function dateWording(fields) {
  const format = new Intl.DateTimeFormat(tag, { timeZone: "UTC", calendar: "gregory", ...fields });
  return (date) => format.format(Date.parse(date));
}

export const longDate = dateWording({ dateStyle: "full" });
export const monthName = dateWording({ month: "long", year: "numeric" });
export const weekdayName = dateWording({ weekday: "long" });
export const shortWeekday = dateWording({ weekday: "short" });
export const percent = new Intl.NumberFormat(tag, { style: "percent" }).format;
