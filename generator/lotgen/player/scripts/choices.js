// Offers a number's rectangles to choose from, on a day with `input: choose`.

import { button, element } from "./dom.js";
import { among, clamp, holds } from "./geometry.js";
import { STEPS } from "./keyboard.js";
import { gettext, ngettext } from "./language.js";
import { wayPicture } from "./thumbnail.js";
import { about, cellName, figure, sentences } from "./words.js";

/** @import { Cell, Day, Rect } from "lotgen" */

// More rectangles than this cannot be told apart on the board, so only their buttons show them.
const MOST_SHOWN = 3;

/** @param {Day} day @param {import("./board.js").Board} board @param {(rect: Rect | null) => void} onClose */
export function createChoices(day, board, onClose) {
  const title = element("p", { id: "choices-title" });
  const list = element("div", { id: "choice-list" });
  const attributes = {
    id: "choices",
    role: "group",
    "aria-labelledby": title.id,
    tabindex: -1,
    hidden: true,
  };
  const node = element("div", attributes, title, list);
  node.addEventListener("keydown", (event) => {
    if (event.key === "Escape") onClose(null);
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    moveFocus(event.target, STEPS[event.key]);
  });
  /** @type {{at: number, drawn: Rect[], listed: Rect[]}} */
  let offer = { at: 0, drawn: [], listed: [] };
  const candidates = (/** @type {number} */ at) => day.candidates?.[at] ?? [];

  /** @param {number} at The number's place among the clues. @param {Rect[]} drawn */
  function open(at, drawn, listed = candidates(at)) {
    offer = { at, drawn, listed };
    const clue = day.clues[at];
    const marks = { way: listed.length > MOST_SHOWN ? [] : listed, subject: [clue] };
    const where = { number: figure(clue), cell: cellName(clue) };
    title.textContent = sentences(
      gettext("Choose for the {number} in {cell}:", where),
      ngettext("{count} way", "{count} ways", listed.length),
    );
    const choices = listed.map((rect) => {
      const name = gettext("{size} on {place}", about(rect));
      const picture = wayPicture(clue, rect);
      const state = { "aria-label": name, title: name, "aria-pressed": String(among(drawn, rect)) };
      const choice = button(state, () => onClose(rect), picture);
      const light = () => board.mark({ ...marks, move: [rect] });
      choice.addEventListener("pointerenter", light);
      choice.addEventListener("focus", light);
      return choice;
    });
    list.replaceChildren(...choices);
    board.mark(marks);
    list.scrollTop = 0;
    // No choice has the focus yet, so that a second Enter places nothing.
    node.focus({ preventScroll: true });
  }

  /** @param {EventTarget | null} from @param {[number, number]} step */
  function moveFocus(from, [rows, cols]) {
    const choices = [...list.querySelectorAll("button")];
    const across = choices.filter((each) => each.offsetTop === choices[0].offsetTop).length;
    const at = choices.indexOf(/** @type {HTMLButtonElement} */ (from));
    const next = at < 0 ? 0 : clamp(at + rows * across + cols, 0, choices.length - 1);
    choices[next]?.focus();
  }

  /**
   * Narrows the offer to the rectangles that hold a cell, and tells whether any does. The last one
   * is chosen only if the board already showed it, so that a stray tap costs nothing.
   * @param {Cell} cell
   */
  function pointAt(cell) {
    if (node.hidden) return false;
    const { at, drawn, listed } = offer;
    const [near, all] = [listed, candidates(at)].map((some) => some.filter((r) => holds(r, cell)));
    if (near.length === 1 && listed.length <= MOST_SHOWN) onClose(near[0]);
    else if (all.length) open(at, drawn, near.length ? near : all);
    return all.length > 0;
  }

  return { node, open, pointAt };
}
