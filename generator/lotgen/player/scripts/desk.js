// What `lotgen play` adds for the editor: the days before and after, and what is amiss with this one.

import { element, iconButton } from "./dom.js";
import { gettext } from "./language.js";
import { sentences } from "./words.js";

/**
 * @typedef {object} Desk What the preview's server says of a date.
 * @property {string[]} dates Every stored day, damaged ones too.
 * @property {string | null} damage
 * @property {string[]} changed The profile's keys that would now give another day.
 * @property {string} remake The command that would make that day.
 * @property {string} [profileError]
 * @property {string} [otherSeries] The series that the profile now names, if it has changed.
 */

/** @param {HTMLElement} node @param {string} date @param {Desk} desk @param {(date: string) => void} open */
export function showDesk(node, date, desk, open) {
  const { dates, damage, changed, remake, profileError, otherSeries } = desk;
  /** @param {"back" | "next"} icon @param {string} name @param {string | undefined} to */
  const step = (icon, name, to) =>
    iconButton(icon, name, () => to && open(to), {
      id: `day-${icon}`,
      "aria-disabled": String(!to),
      "data-repeats": true,
    });
  const stale = sentences(
    gettext("This stored day no longer matches the profile: {keys}.", { keys: changed.join(", ") }),
    gettext("To remake it, run: {command}", { command: remake }),
  );
  const warnings = [
    damage && gettext("This day is damaged. {cause}", { cause: damage }),
    changed.length > 0 && stale,
    profileError && gettext("The profile cannot be read now. {cause}", { cause: profileError }),
    otherSeries &&
      gettext("The profile now names another series, {series}. Restart the preview to see it.", {
        series: otherSeries,
      }),
  ].flatMap((text) =>
    text ? [element("p", { class: "notice warning", role: "alert" }, text)] : [],
  );
  const before = dates.findLast((each) => each < date);
  const after = dates.find((each) => each > date);
  const bar = element(
    "div",
    { class: "bar" },
    step("back", gettext("Previous day"), before),
    gettext("This is a preview."),
    step("next", gettext("Next day"), after),
  );
  const made = [bar, ...warnings];
  const words = (/** @type {Iterable<Element>} */ all) =>
    [...all].map((each) => each.outerHTML).join();
  if (words(node.children) !== words(made)) node.replaceChildren(...made);
  node.hidden = false;
}
