// Shows the hints given, or after the game the whole solve, a frame at a time: the words in the
// panel and the marks on the board.

import { element, enable, iconButton } from "./dom.js";
import { framesOf } from "./frames.js";
import { around, sameRect } from "./geometry.js";
import { STEPS } from "./keyboard.js";
import { gettext, ngettext } from "./language.js";
import { wayPicture } from "./thumbnail.js";

/** @import { Day, Rect } from "lotgen" */
/** @import { Frame, Marks } from "./frames.js" */

// A row of the panel has room for this many pictures.
const MOST_WAYS = 7;

/** Draws a number's ways side by side, as on the board they lie over each other. @param {Day} day @param {Marks} marks */
function waysOf(day, { way = [], subject = [] }) {
  const clue = day.clues.find((each) => subject.includes(each));
  if (!clue || way.length < 2 || way.length > MOST_WAYS) return [];
  return way.map((each) => wayPicture(clue, around(each)));
}

/** Keeps a line from breaking inside a range such as 3–5. @param {string} text */
function withWholeRanges(text) {
  // Splitting on a group puts its matches at the odd places.
  const parts = text.split(/(\d+–\d+)/);
  return parts.map((part, at) => (at % 2 ? element("span", { class: "range" }, part) : part));
}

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
  const ways = element("div", { id: "hint-ways" });
  const words = element("p", {}, text, " ", removal);
  const legend = element("div", { id: "legend" }, ways, key);
  const body = element("div", { id: "hint-body", tabindex: 0 }, words, legend);
  const node = element(
    "div",
    { id: "hint-box", role: "group", "aria-label": gettext("Hint"), tabindex: -1, hidden: true },
    element("div", { class: "bar" }, picker, stepper, close),
    body,
  );
  /** @type {{rects: Rect[], removed: Rect[], isTour: boolean, frames: Frame[], assumed: Rect[], at: number}} */
  let reading = { rects: [], removed: [], isTour: false, frames: [], assumed: [], at: 0 };

  /** A tour runs on from one hint into the next. @param {number} by */
  const leadsOn = (by) => reading.isTour && Boolean(reading.rects[picker.selectedIndex + by]);
  /** @param {number} by */
  const canTurn = (by) => Boolean(reading.frames[reading.at + by]) || leadsOn(by);

  function show() {
    const { frames, assumed, at, rects } = reading;
    const isFresh = at === 0 && picker.selectedIndex === rects.length - 1;
    const removed = isFresh ? reading.removed : [];
    const marks = { ...frames[at].marks, removed };
    text.replaceChildren(...withWholeRanges(frames[at].text));
    removal.textContent = removed.length
      ? ngettext(
          "This hint removed {count} rectangle of yours.",
          "This hint removed {count} rectangles of yours.",
          removed.length,
        )
      : "";
    counter.textContent = frames[at].label;
    counter.classList.toggle("link", at === 0);
    stepper.hidden = frames.length < 2 && !reading.isTour;
    enable(back, canTurn(-1));
    enable(next, canTurn(1));
    key.replaceChildren(...keyOf(marks));
    ways.replaceChildren(...waysOf(day, marks));
    body.scrollTop = 0;
    board.mark(marks, assumed);
    view.centre(around(...Object.values(frames[at].marks).flat()));
  }

  /** @param {number} by */
  function turn(by) {
    if (!canTurn(by)) return;
    if (reading.frames[reading.at + by]) reading.at += by;
    else {
      picker.selectedIndex += by;
      pick();
      if (by < 0) reading.at = reading.frames.length - 1;
    }
    show();
    say(reading.frames[reading.at].text);
  }

  function pick() {
    const rect = reading.rects[picker.selectedIndex];
    const index = day.hints.findIndex((hint) => sameRect(hint.rect, rect));
    const assumed = day.hints.slice(0, index).map((hint) => hint.rect);
    reading = { ...reading, frames: framesOf(day, day.hints[index]), assumed, at: 0 };
  }

  /** Takes the focus, so that Tab leads to the steps. @param {string[]} names @param {number} first */
  function begin(names, first) {
    picker.replaceChildren(...names.map((name) => element("option", {}, name)));
    picker.selectedIndex = first;
    picker.hidden = names.length < 2;
    pick();
    show();
    node.focus({ preventScroll: true });
  }

  picker.addEventListener("change", () => {
    pick();
    show();
    say(reading.frames[0].text);
  });
  counter.addEventListener("click", () => {
    if (reading.at === 0) turn(1);
  });
  node.addEventListener("keydown", (event) => {
    if (event.key === "Escape") onClose();
    if (event.key in STEPS && event.target !== picker && STEPS[event.key][1])
      turn(STEPS[event.key][1]);
  });

  return {
    node,
    /** Opens on the latest hint. @param {Rect[]} locked @param {Rect[]} removed The player's rectangles that it removed. */
    open(locked, removed = []) {
      reading = { ...reading, rects: locked, removed, isTour: false };
      const names = locked.map((_, at) => gettext("Hint {number}", { number: at + 1 }));
      begin(names, locked.length - 1);
    },
    /** Opens on the first hint of the whole solve. */
    tour() {
      const rects = day.hints.map((hint) => hint.rect);
      reading = { ...reading, rects, removed: [], isTour: true };
      begin(
        rects.map((_, at) => `${at + 1} / ${rects.length}`),
        0,
      );
      say(reading.frames[0].text);
    },
    isTouring: () => reading.isTour,
    /** Takes the marks off the board, once a move has outdated them. The words stay. */
    unmark() {
      board.mark();
      key.replaceChildren();
    },
  };
}
