// Shows the days that can be played, as a calendar in a dialog.

import { addDays, weekdayOf } from "./calendar.js";
import { showDialog } from "./dialog.js";
import { button, element, enable, iconButton, styled } from "./dom.js";
import { gettext, longDate, monthName, shortWeekday } from "./language.js";
import { MEDALS } from "./rules.js";
import { dotted, isolated, MEDAL_SIGNS, medalName, size } from "./words.js";

/** @typedef {import("./rules.js").Medal | "ended" | "begun" | "damaged"} Standing */

/** Gives each standing's sign and name. The signs differ in shape as well as colour. @returns {Record<Standing, [string, string]>} */
const signs = () => ({
  gold: [MEDAL_SIGNS.gold, medalName("gold")],
  silver: [MEDAL_SIGNS.silver, medalName("silver")],
  bronze: [MEDAL_SIGNS.bronze, medalName("bronze")],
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

/** Lists what the signs mean. @param {boolean} hasDamage */
function keyNode(hasDamage) {
  const items = /** @type {Standing[]} */ (Object.keys(signs()))
    .filter((each) => each !== "damaged" || hasDamage)
    .map((each) => element("li", {}, signNode(each), standingName(each)));
  return element("ul", { class: "key", "aria-hidden": "true" }, ...items);
}

/**
 * Builds a calendar that turns between the months of these dates.
 * @param {string[]} dates @param {string} current @param {(date: string) => HTMLElement} dayNode
 */
function calendarNodes(dates, current, dayNode) {
  const months = [...new Set(dates.map((date) => date.slice(0, 7)))].sort();
  const options = months.map((month) => element("option", {}, monthName(`${month}-01`)));
  const picker = element("select", { id: "month", "aria-label": gettext("Month") }, ...options);
  const repeats = { "data-repeats": true };
  const back = iconButton("back", gettext("Previous month"), () => turn(-1), repeats);
  const next = iconButton("next", gettext("Next month"), () => turn(1), repeats);
  const spoken = element("span", { class: "unseen", "aria-live": "polite" });
  const days = element("div", { id: "days", class: "tiles" });

  /** @param {number} at */
  function show(at) {
    if (!months[at]) return;
    const first = `${months[at]}-01`;
    const weekdays = Array.from({ length: 7 }, (_, day) => addDays(first, day - weekdayOf(first)));
    const month = Array.from({ length: 31 }, (_, day) => addDays(first, day));
    const nodes = month.filter((date) => date.startsWith(months[at])).map(dayNode);
    styled(nodes[0], { start: weekdayOf(first) + 1 }).classList.add("first");
    days.replaceChildren(
      ...weekdays.map((date) => element("small", { "aria-hidden": "true" }, shortWeekday(date))),
      ...nodes,
    );
    picker.selectedIndex = at;
    spoken.textContent = monthName(first);
    enable(back, at > 0);
    enable(next, at < months.length - 1);
  }

  const turn = (/** @type {number} */ by) => show(picker.selectedIndex + by);
  picker.addEventListener("change", () => show(picker.selectedIndex));
  const opening = months.indexOf(current.slice(0, 7));
  show(opening < 0 ? months.length - 1 : opening);
  return [element("div", { class: "bar" }, back, picker, next, spoken), days];
}

/** @param {import("./visit.js").Stage} stage @param {string} current The date to open on. */
export function showArchive({ request, shell, released, damaged, saves, today, canOpen }, current) {
  const [listings, { results }] = [released(), saves().history()];
  const dates = [...listings.map(({ date }) => date), ...damaged];

  /** @param {string} date */
  function dayNode(date) {
    const number = String(Number(date.slice(8)));
    if (!dates.includes(date)) return element("span", { "aria-hidden": "true" }, number);
    const listing = listings.find((each) => each.date === date);
    const own = results.filter((each) => each.date === date);
    const standing = listing ? standingOf(own, saves().isBegun(listing)) : "damaged";
    const kind = listing && dotted(isolated(listing.label), size(listing));
    const name = dotted(longDate(date), kind, standing && standingName(standing));
    const state = {
      "aria-label": name,
      title: name,
      "aria-current": date === current && "date",
      disabled: !canOpen(date),
    };
    const open = () => request.open(date === today() ? null : date);
    return button(state, open, number, standing ? signNode(standing) : "");
  }

  const show = (/** @type {Node[]} */ ...content) =>
    showDialog(shell.root, "archive", gettext("Archive"), content);
  if (!dates.length) return show(element("p", {}, gettext("No puzzle is out yet.")));
  const footnote = gettext("Only today's puzzle counts toward your streak.");
  const offline = gettext("Without a connection, only the days kept on this device can be opened.");
  show(
    ...calendarNodes(dates, current, dayNode),
    keyNode(damaged.length > 0),
    element("p", { class: "small", hidden: dates.every(canOpen) }, offline),
    element("p", { class: "small" }, request.isPreview ? "" : footnote),
  );
}
