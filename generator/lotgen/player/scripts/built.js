// Holds what a site's player knows before it has fetched anything. lotgen writes this module afresh
// for each site; these values stand in for the type checker and the tests.

/**
 * @typedef {object} Built
 * @property {string} series
 * @property {string} title
 * @property {string} style
 * @property {Catalogue} catalogue
 * @property {Zone} zone
 * @property {import("./rules.js").Terms} terms
 * @property {{start: string, days: Weekday[]}[]} weeks The usual week from each date on.
 *
 * @typedef {object} Catalogue Its texts are keyed by the English, or by its singular.
 * @property {string} tag
 * @property {Record<string, string>} entries
 * @property {Record<string, string[]>} plurals
 * @property {number[]} forms Which plural form each count below 200 takes.
 *
 * @typedef {object} Zone
 * @property {string} name
 * @property {[number, number][]} offsets From each moment on, the seconds ahead of UTC.
 * @property {number} until The moment at which those offsets end.
 *
 * @typedef {object} Weekday
 * @property {string | null} label
 * @property {number} width
 * @property {number} height
 * @property {import("lotgen").Grade["hardest"] | null} needs The hardest technique it must need.
 */

/** @type {Built} */
export const BUILT = {
  series: "",
  title: "",
  style: "",
  catalogue: { tag: "en", entries: {}, plurals: {}, forms: [] },
  zone: { name: "UTC", offsets: [], until: 0 },
  terms: {
    id: "",
    input: "draw",
    hints: 0,
    gold: { hints: 0, over_par: 0 },
    silver: { hints: 0, over_par: 0 },
  },
  weeks: [],
};
