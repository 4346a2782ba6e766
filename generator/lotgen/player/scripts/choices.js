// Offers a number's rectangles to choose from, on a day with `input: choose`.

import { button, element, styled } from "./dom.js";
import { among, around, clamp, holds } from "./geometry.js";
import { gettext, ngettext } from "./language.js";
import { thumbnail } from "./thumbnail.js";
import { about, cellName, figure, sentences } from "./words.js";

/** @import { Cell, Day, Rect } from "lotgen" */

// More rectangles than this cannot be told apart on the board, so only their buttons show them.
const MOST_SHOWN = 3;
// The buttons shrink to fit two rows, but a row has no more than a finger can tell apart.
const PER_ROW = { least: 5, most: 7 };

/** @param {Day} day @param {import("./board.js").Board} board @param {(rect: Rect | null) => void} onClose */
export function createChoices(day, board, onClose) {
  const title = element("p", { id: "choices-title" });
  const list = element("div", { id: "choice-list" });
  const attributes = { id: "choices", role: "group", "aria-labelledby": title.id, hidden: true };
  const node = element("div", attributes, title, list);
  node.addEventListener("keydown", (event) => event.key === "Escape" && onClose(null));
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
      const picture = thumbnail(around(...listed), [clue], [], rect);
      const state = { "aria-label": name, title: name, "aria-pressed": String(among(drawn, rect)) };
      const choice = button(state, () => onClose(rect), picture);
      const light = () => board.mark({ ...marks, move: [rect] });
      choice.addEventListener("pointerenter", light);
      choice.addEventListener("focus", () => choice.closest(".touched") || light());
      return choice;
    });
    styled(list, { across: clamp(Math.ceil(listed.length / 2), PER_ROW.least, PER_ROW.most) });
    list.replaceChildren(...choices);
    board.mark(marks);
    choices[0]?.focus({ preventScroll: true });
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
