// Says what each move did, in a line under the board and to a screen reader.

import { button, element } from "./dom.js";
import { gettext } from "./language.js";

// A refusal covers part of the panel for this many milliseconds.
const REFUSAL_TIME = 4000;

/** @param {import("lotgen").Day} day @param {() => void} readAgain */
export function createStatus(day, readAgain) {
  const advice =
    day.rules.input === "choose"
      ? gettext("Tap a number, then choose its rectangle.")
      : gettext("Drag to draw a rectangle. Tap one to remove it.");
  // A screen reader gets other advice, from the board's description, as it cannot drag.
  const guide = element("p", { "aria-hidden": "true" }, advice);
  const announcer = element("p", { id: "announcer", "aria-live": "polite" });
  const reread = button({ id: "reread", class: "link" }, readAgain, gettext("Read hints again"));
  const refusal = element("p", { id: "refusal", "aria-hidden": "true", hidden: true });
  let timer = 0;

  function hideRefusal() {
    clearTimeout(timer);
    refusal.hidden = true;
  }

  /** The text goes in a new node, so that the same words are announced again. @param {string} text */
  function say(text) {
    announcer.replaceChildren(element("span", {}, text));
    guide.hidden = Boolean(text);
    hideRefusal();
  }

  /** Also shows the words over the panel, where a hint may hide this line. @param {string} text */
  function refuse(text) {
    say(text);
    refusal.textContent = text;
    refusal.hidden = false;
    timer = setTimeout(hideRefusal, REFUSAL_TIME);
  }

  const node = element("div", { id: "status" }, element("div", {}, guide, announcer), reread);
  return { node, reread, refusal, say, refuse };
}
