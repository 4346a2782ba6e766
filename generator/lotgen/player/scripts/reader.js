// Shows the hints given, a frame at a time: the words in the panel and the marks on the board.

import { element, enable, iconButton } from "./dom.js";
import { framesOf } from "./frames.js";
import { around, sameRect } from "./geometry.js";
import { gettext, ngettext } from "./language.js";

/** @import { Day, Rect } from "lotgen" */
/** @import { Frame, Marks } from "./frames.js" */

/** Lists what the marks on the board mean. @param {Marks} marks */
function keyOf(marks) {
  const names = {
    forced: gettext("the answer"),
    look: gettext("look here"),
    subject: gettext("this number"),
    other: gettext("other number"),
    blocker: gettext("in the way"),
    way: gettext("possible"),
    move: gettext("supposed"),
    "ruled-out": gettext("ruled out"),
    stuck: gettext("dead end"),
    removed: gettext("removed"),
  };
  return Object.entries(names)
    .filter(([kind]) => marks[/** @type {keyof Marks} */ (kind)]?.length)
    .map(([kind, name]) => element("li", {}, element("span", { class: `swatch ${kind}` }), name));
}

/**
 * @param {Day} day @param {import("./board.js").Board} board
 * @param {import("./view.js").View} view @param {(said: string) => void} say
 * @param {() => void} onClose
 */
export function createReader(day, board, view, say, onClose) {
  const picker = element("select", { id: "hint-picker", "aria-label": gettext("Hint to read") });
  const repeats = { "data-repeats": true };
  const back = iconButton("back", gettext("Previous step"), () => turn(-1), repeats);
  const next = iconButton("next", gettext("Next step"), () => turn(1), repeats);
  const counter = element("span", { id: "hint-step" });
  const stepper = element("span", { id: "stepper" }, back, counter, next);
  const close = iconButton("close", gettext("Close the hint"), onClose);
  const text = element("span", { id: "hint-text", lang: day.language ?? "en" });
  const removal = element("strong", { id: "hint-removal" });
  const key = element("ul", { id: "key", "aria-hidden": "true" });
  const node = element(
    "div",
    { id: "hint-box", role: "group", "aria-label": gettext("Hint"), tabindex: -1, hidden: true },
    element("div", { class: "bar" }, picker, stepper, close),
    element("div", { id: "hint-body", tabindex: 0 }, element("p", {}, text, " ", removal), key),
  );
  /** @type {{locked: Rect[], removed: Rect[], frames: Frame[], assumed: Rect[], at: number}} */
  let reading = { locked: [], removed: [], frames: [], assumed: [], at: 0 };

  function show() {
    const { frames, assumed, at, locked } = reading;
    const isFresh = at === 0 && picker.selectedIndex === locked.length - 1;
    const removed = isFresh ? reading.removed : [];
    const marks = { ...frames[at].marks, removed };
    text.textContent = frames[at].text;
    removal.textContent = removed.length
      ? ngettext(
          "This hint removed {count} rectangle of yours.",
          "This hint removed {count} rectangles of yours.",
          removed.length,
        )
      : "";
    counter.textContent = frames[at].label;
    stepper.hidden = frames.length < 2;
    enable(back, at > 0);
    enable(next, at < frames.length - 1);
    key.replaceChildren(...keyOf(marks));
    board.mark(marks, assumed);
    view.centre(around(...Object.values(frames[at].marks).flat()));
  }

  /** @param {number} by */
  function turn(by) {
    if (!reading.frames[reading.at + by]) return;
    reading.at += by;
    show();
    say(reading.frames[reading.at].text);
  }

  function pick() {
    const rect = reading.locked[picker.selectedIndex];
    const index = day.hints.findIndex((hint) => sameRect(hint.rect, rect));
    const assumed = day.hints.slice(0, index).map((hint) => hint.rect);
    reading = { ...reading, frames: framesOf(day, day.hints[index]), assumed, at: 0 };
    show();
  }
  picker.addEventListener("change", () => {
    pick();
    say(reading.frames[0].text);
  });
  counter.addEventListener("click", () => reading.at || turn(1));
  node.addEventListener("keydown", (event) => event.key === "Escape" && onClose());

  return {
    node,
    /**
     * Opens on the latest hint, and takes the focus so that Tab leads to its steps.
     * @param {Rect[]} locked @param {Rect[]} removed The player's rectangles that it removed.
     */
    open(locked, removed = []) {
      const names = locked.map((_, at) => gettext("Hint {number}", { number: at + 1 }));
      picker.replaceChildren(...names.map((name) => element("option", {}, name)));
      picker.selectedIndex = locked.length - 1;
      picker.hidden = locked.length < 2;
      reading = { ...reading, locked, removed };
      pick();
      node.focus({ preventScroll: true });
    },
    /** Clears the key once a move has taken the marks off the board. The words stay. */
    unmark: () => key.replaceChildren(),
  };
}
