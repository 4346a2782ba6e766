// The archive: a calendar of the days that can be played, a month at a time.

import { addDays, weekdayOf } from "./calendar.js";
import { showDialog } from "./dialog.js";
import { button, element, enable, iconButton, styled } from "./dom.js";
import { gettext, longDate, monthName, shortWeekday } from "./language.js";
import { MEDALS } from "./rules.js";
import { dotted, isolated, medalName, size } from "./words.js";

/** @import { Listing } from "lotgen" */
/**
 * @typedef {import("./rules.js").Medal | "ended" | "begun" | "damaged"} Standing
 * @typedef {object} Shelf
 * @property {Listing[]} listings
 * @property {string[]} damaged Dates whose file cannot be played. Only an editor sees those.
 * @property {string} current The date to open on.
 * @property {string} footnote
 */

/** Gives each standing's sign and name. The signs differ in shape as well as colour. @returns {Record<Standing, [string, string]>} */
const signs = () => ({
  gold: ["★", medalName("gold")],
  silver: ["◆", medalName("silver")],
  bronze: ["●", medalName("bronze")],
  ended: ["×", gettext("Ended")],
  begun: ["◐", gettext("Half played")],
  damaged: ["!", gettext("Damaged")],
});

/** @param {Standing} standing */
export const signNode = (standing) =>
  element("span", { class: `sign ${standing}` }, signs()[standing][0]);

/** @param {Standing} standing */
export const standingName = (standing) => signs()[standing][1];

/** @param {import("./results.js").Result[]} results One puzzle's. @param {boolean} isBegun @returns {Standing | null} */
export function standingOf(results, isBegun) {
  if (!results.length) return isBegun ? "begun" : null;
  return MEDALS.find((name) => results.some(({ medal }) => medal === name)) ?? "ended";
}

/**
 * @param {HTMLElement} root @param {Shelf} shelf @param {import("./storage.js").Saves} saves
 * @param {(date: string) => void} open
 */
export function showArchive(root, { listings, damaged, current, footnote }, saves, open) {
  const { results } = saves.history();
  const dates = [...listings.map(({ date }) => date), ...damaged].sort();
  const months = [...new Set(dates.map((date) => date.slice(0, 7)))];
  let at = months.includes(current.slice(0, 7))
    ? months.indexOf(current.slice(0, 7))
    : months.length - 1;

  /** @param {string} date @param {() => void} close */
  function dayNode(date, close) {
    const number = String(Number(date.slice(8)));
    if (!dates.includes(date)) return element("span", { "aria-hidden": "true" }, number);
    const listing = listings.find((each) => each.date === date);
    const own = results.filter((each) => each.date === date);
    const standing = listing ? standingOf(own, saves.isBegun(listing)) : "damaged";
    const kind = listing && dotted(isolated(listing.label), size(listing));
    const name = dotted(longDate(date), kind, standing && standingName(standing));
    const attributes = {
      "aria-label": name,
      title: name,
      "aria-current": date === current && "date",
    };
    const press = () => {
      close();
      open(date);
    };
    return button(attributes, press, number, standing ? signNode(standing) : "");
  }

  /** @param {() => void} close */
  function calendar(close) {
    const repeats = { "data-repeats": true };
    const back = iconButton("back", gettext("Previous month"), () => turn(-1), repeats);
    const next = iconButton("next", gettext("Next month"), () => turn(1), repeats);
    const options = months.map((month) => element("option", {}, monthName(`${month}-01`)));
    const name = element("select", { id: "month", "aria-label": gettext("Month") }, ...options);
    name.addEventListener("change", () => turn(name.selectedIndex - at));
    const spoken = element("span", { class: "unseen", "aria-live": "polite" });
    const days = element("div", { id: "days", class: "tiles" });

    /** @param {number} by */
    function turn(by) {
      if (!months[at + by]) return;
      at += by;
      const first = `${months[at]}-01`;
      const weekdays = Array.from({ length: 7 }, (_, day) =>
        addDays(first, day - weekdayOf(first)),
      );
      const month = Array.from({ length: 31 }, (_, day) => addDays(first, day));
      const nodes = month.filter((d) => d.startsWith(months[at])).map((d) => dayNode(d, close));
      styled(nodes[0], { start: weekdayOf(first) + 1 }).classList.add("first");
      days.replaceChildren(
        ...weekdays.map((date) => element("small", { "aria-hidden": "true" }, shortWeekday(date))),
        ...nodes,
      );
      name.selectedIndex = at;
      spoken.textContent = monthName(first);
      enable(back, at > 0);
      enable(next, at < months.length - 1);
    }
    turn(0);
    const kinds = /** @type {Standing[]} */ (Object.keys(signs()));
    const key = kinds
      .filter((each) => each !== "damaged" || damaged.length)
      .map((each) => element("li", {}, signNode(each), standingName(each)));
    return [
      element("div", { class: "bar" }, back, name, next, spoken),
      days,
      element("ul", { class: "key", "aria-hidden": "true" }, ...key),
      element("p", { class: "small" }, footnote),
    ];
  }

  const empty = () => [element("p", {}, gettext("No puzzle is out yet."))];
  showDialog(root, "archive", gettext("Archive"), months.length ? calendar : empty);
}
