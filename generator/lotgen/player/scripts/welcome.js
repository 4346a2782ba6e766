// Shows the rules in the place of the board until the player has seen them once. They are
// not a dialog, as a dialog would interrupt the reader of an article that embeds the game.

import { button, element } from "./dom.js";
import { example, lessonsOf } from "./help.js";
import { gettext } from "./language.js";
import { settings } from "./settings.js";

/**
 * Gives the card, or null if the player knows every rule that this board needs.
 * @param {import("lotgen").Day} day @param {() => void} onStart
 */
export function createWelcome(day, onStart) {
  const lessons = lessonsOf(day).filter(({ setting }) => !settings.isOn(setting));
  if (!lessons.length) return null;
  const start = () => {
    for (const { setting } of lessons) settings.set(setting, true);
    onStart();
  };
  const par = gettext(
    "Par is {par}, one rectangle for each number. The fewer you draw beyond that, the better your medal.",
    { par: day.par },
  );
  const basics = settings.isOn("knowsRules") ? [] : [example(), element("p", {}, par)];
  const parts = [...lessons.flatMap(({ nodes }) => nodes), ...basics];
  return element(
    "div",
    { id: "welcome", role: "group", "aria-label": gettext("How to play") },
    element("div", { class: "content", tabindex: 0 }, ...parts),
    button({ id: "start", class: "primary" }, start, gettext("Start")),
  );
}
