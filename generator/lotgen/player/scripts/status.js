// Says what each move did to a screen reader. The eye sees the move itself, so the line under the
// board speaks only when there is something more to say.

import { button, element } from "./dom.js";
import { gettext } from "./language.js";
import { isTouched } from "./rules.js";

// A refusal covers part of the panel for this many milliseconds.
const REFUSAL_TIME = 4000;

/** @param {import("lotgen").Day} day @param {import("./rules.js").Game} game */
function adviceOn(day, game) {
  if (game.isMarking) return gettext("Pencil: join a number to cells that must be its own.");
  if (isTouched(game)) return "";
  if (day.rules.input === "choose") return gettext("Tap a number, then choose its rectangle.");
  return gettext("Drag from corner to corner to draw a rectangle.");
}

/** @param {import("lotgen").Day} day @param {() => void} readAgain */
export function createStatus(day, readAgain) {
  // A screen reader gets other advice, from the board's description, as it cannot drag.
  const guide = element("p", { id: "guide", "aria-hidden": "true" });
  const line = element("p", { id: "line", "aria-hidden": "true" });
  const announcer = element("p", { id: "announcer", class: "unseen", "aria-live": "polite" });
  const reread = button({ id: "reread", class: "link" }, readAgain, gettext("Read hints again"));
  const refusal = element("p", { id: "refusal", "aria-hidden": "true", hidden: true });
  let timer = 0;

  function hideRefusal() {
    clearTimeout(timer);
    refusal.hidden = true;
  }

  /** @param {string} spoken @param {string} shown */
  function say(spoken, shown = "") {
    // The text goes in a new node, so that the same words are announced again.
    announcer.replaceChildren(element("span", {}, spoken));
    line.textContent = shown;
    hideRefusal();
  }

  /** Also shows the words over the panel, where a hint may hide the line. @param {string} text */
  function refuse(text) {
    say(text, text);
    refusal.textContent = text;
    refusal.hidden = false;
    timer = setTimeout(hideRefusal, REFUSAL_TIME);
  }

  /** @param {import("./rules.js").Game} game */
  function render(game) {
    guide.textContent = adviceOn(day, game);
  }

  const node = element("div", { id: "status" }, line, guide, announcer, reread);
  return { node, reread, refusal, say, refuse, render };
}
