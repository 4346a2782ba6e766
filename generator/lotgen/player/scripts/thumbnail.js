// Draws clues, and small boards that are only pictures.

import { element, position, styled } from "./dom.js";
import { figure } from "./words.js";

/** @import { Clue, Rect } from "lotgen" */

/** Draws a clue: its number, inside the outline of its shape if it has one. @param {Clue} clue */
export const clueNode = (clue) =>
  styled(element("span", { class: `clue ${clue.shape ?? ""}` }, figure(clue)), {
    digits: figure(clue).length,
  });

/**
 * @param {Rect} part The part of the board to show.
 * @param {Clue[]} clues @param {Rect[]} drawn @param {Rect} [lit]
 */
export function thumbnail(part, clues, drawn, lit) {
  const placed = (
    /** @type {string} */ look,
    /** @type {Clue | Rect} */ place,
    /** @type {Node[]} */ ...inside
  ) =>
    position(element("span", { class: look }, ...inside), {
      ...place,
      row: place.row - part.row,
      col: place.col - part.col,
    });
  const picture = element(
    "span",
    { class: "thumbnail", "aria-hidden": "true" },
    ...drawn.map((rect) => placed("plot", rect)),
    ...(lit ? [placed("plot lit", lit)] : []),
    ...clues.map((clue) => placed("figure", clue, clueNode(clue))),
  );
  const side = Math.max(part.width, part.height);
  return styled(picture, { columns: part.width, rows: part.height, side });
}

/** Draws one of a number's ways by itself, as large as fits. Where the number stands tells it from the others. @param {Clue} clue @param {Rect} rect */
export const wayPicture = (clue, rect) =>
  styled(thumbnail(rect, [clue], [], rect), { side: Math.max(3, rect.width, rect.height) });
