// Draws the board: an ARIA grid of cells, over a layer of rectangles and a layer of marks.

import { element, position, styled } from "./dom.js";
import { among, cellsOf, holds, without } from "./geometry.js";
import { gettext } from "./language.js";
import { fault, onBoard } from "./rules.js";
import { clueNode } from "./thumbnail.js";
import { cellName, figure, sentences, shapeWords, size, sum, verdict } from "./words.js";

/** @import { Cell, Clue, Day, Rect } from "lotgen" */
/** @import { Marks, MarkKind } from "./frames.js" */
/** @typedef {ReturnType<typeof createBoard>} Board */

/** The kinds of mark, from the bottom layer up. @type {MarkKind[]} */
const LAYERS = [
  "blocker",
  "forced",
  "removed",
  "move",
  "look",
  "way",
  "ruled-out",
  "other",
  "subject",
  "stuck",
];

/** @param {Day} day */
export function createBoard(day) {
  const indexOf = (/** @type {Cell} */ { row, col }) => row * day.width + col;
  const numbers = new Map(day.clues.map((clue) => [indexOf(clue), clue]));
  const cells = cellsOf({ row: 0, col: 0, width: day.width, height: day.height });
  const nodes = cells.map((_, at) => {
    const clue = numbers.get(at);
    return element("div", { role: "gridcell", tabindex: at ? -1 : 0 }, clue ? clueNode(clue) : "");
  });
  const rows = Array.from({ length: day.height }, (_, row) =>
    element("div", { role: "row" }, ...nodes.slice(row * day.width, (row + 1) * day.width)),
  );
  const usage = element("p", { id: "usage", hidden: true }, usageText(day));
  const names = { "aria-label": gettext("Puzzle board"), "aria-describedby": usage.id };
  const grid = element("div", { id: "grid", role: "grid", ...names }, ...rows);
  const [pencilled, lots, marks] = ["pencilled", "lots", "marks"].map((id) =>
    element("div", { id, "aria-hidden": "true" }),
  );
  const draft = element("div", { id: "draft", hidden: true });
  const draftSize = element("span", { id: "draft-size", "aria-hidden": "true", hidden: true });
  /** @type {{rect: Rect, node: HTMLElement}[]} */
  let shown = [];
  let cursor = 0;

  // The cursor follows the focus, which a screen reader may also move.
  grid.addEventListener("focusin", ({ target }) => {
    nodes[cursor].tabIndex = -1;
    cursor = Math.max(0, nodes.indexOf(/** @type {HTMLDivElement} */ (target)));
    nodes[cursor].tabIndex = 0;
  });

  /**
   * Puts a note in cells without a number. If the rectangle has none, it shrinks to their top edge.
   * The stylesheet shows the words where they have room, and otherwise the sign.
   * @param {Rect} rect @param {ReturnType<typeof verdict>} wording
   */
  function noteNode(rect, { note: words, sign, shape }) {
    const isFree = (/** @type {Cell} */ cell) => !numbers.has(indexOf(cell));
    const start = cellsOf(rect).find(isFree);
    const note = element(
      "span",
      { class: start ? "note" : "note tight" },
      element("span", { class: "words" }, words),
      element("span", { class: "brief", "data-shape": shape }, sign),
    );
    if (!start) return position(note, { row: 0, col: 0, width: rect.width });
    const hasRoom =
      start.col + 1 < rect.col + rect.width && isFree({ ...start, col: start.col + 1 });
    const [row, col] = [start.row - rect.row, start.col - rect.col];
    return position(note, { row, col, width: hasRoom ? 2 : 1 });
  }

  /** @param {import("./rules.js").Game} game */
  function render(game) {
    const states = cells.map(() => gettext("Uncovered."));
    const notes = game.pencilled.flatMap((rect) => {
      const clue = day.clues.find((each) => holds(rect, each));
      // A mark has done its work while its number has a rectangle.
      if (!clue || onBoard(game).some((each) => holds(each, clue))) return [];
      const owner = { number: figure(clue), cell: cellName(clue) };
      const state = gettext("Marked for the {number} in {cell}.", owner);
      for (const cell of cellsOf(rect)) states[indexOf(cell)] = state;
      return [position(element("div", { class: "pencil" }), rect)];
    });
    pencilled.replaceChildren(...notes);
    shown = onBoard(game).map((rect) => {
      const [isLocked, judged] = [among(game.locked, rect), verdict(day, rect)];
      const within = isLocked
        ? gettext("In a {size} rectangle that a hint locked.", { size: size(rect) })
        : sentences(gettext("In a {size} rectangle.", { size: size(rect) }), judged.spoken);
      for (const cell of cellsOf(rect)) states[indexOf(cell)] = within;
      const look = `lot ${fault(day, rect) ? "wrong" : "right"}${isLocked ? " locked" : ""}`;
      // Translators: The note on a rectangle that a hint drew. Keep it short.
      const text = isLocked ? { ...judged, note: gettext("✓ hint") } : judged;
      return { rect, node: position(element("div", { class: look }, noteNode(rect, text)), rect) };
    });
    lots.replaceChildren(...shown.map(({ node }) => node));
    for (const [at, node] of nodes.entries()) {
      const label = sentences(cellLabel(cells[at], numbers.get(at)), states[at]);
      if (node.getAttribute("aria-label") !== label) node.setAttribute("aria-label", label);
    }
  }

  /**
   * @param {Marks} given
   * @param {Rect[]} [assumed] The rectangles that the marks take as drawn. The others fade.
   */
  function mark(given = {}, assumed = undefined) {
    const rects = shown.map(({ rect }) => rect);
    for (const { rect, node } of shown) {
      node.classList.toggle("faded", assumed !== undefined && !among(assumed, rect));
    }
    const markNode = (/** @type {string} */ kind, /** @type {Cell} */ place, at = 0) => {
      const order = kind === "move" && given.move?.length !== 1 ? String(at + 1) : "";
      // Those of one kind may overlap, so each is set in by a different amount.
      return styled(position(element("div", { class: `mark ${kind}` }, order), place), {
        nesting: at % 3,
      });
    };
    marks.replaceChildren(
      ...without(assumed ?? [], rects).map((rect) => markNode("assumed", rect)),
      ...LAYERS.flatMap((kind) => (given[kind] ?? []).map((each, at) => markNode(kind, each, at))),
    );
  }

  /** Shows the rectangle that is being sized. @param {Rect | null} rect */
  function showDraft(rect) {
    draft.hidden = draftSize.hidden = !rect;
    if (!rect) return;
    position(draft, rect);
    draftSize.textContent = sum(rect);
  }

  return {
    node: element("div", { id: "board" }, lots, pencilled, marks, grid, draft, usage),
    grid,
    draftSize,
    render,
    mark,
    showDraft,
    cursor: () => cells[cursor],
    /** @param {EventTarget | null} target @returns {Cell | undefined} */
    cellOf: (target) =>
      cells[nodes.findIndex((node) => node.contains(/** @type {Node} */ (target)))],
    /** @param {Cell} cell */
    moveCursor: (cell) => nodes[indexOf(cell)].focus({ preventScroll: true }),
  };
}

/** Tells a screen reader how to play without dragging. @param {Day} day */
const usageText = (day) =>
  day.rules.input === "choose"
    ? gettext("Pick a number to see its rectangles.")
    : gettext(
        "To draw, activate one corner and then the opposite one, or size with Shift and the arrows and press Enter. Activate a rectangle to remove it.",
      );

/** @param {Cell} cell @param {Clue | undefined} clue */
function cellLabel({ row, col }, clue) {
  const where = { row: row + 1, column: col + 1 };
  if (!clue) return gettext("Row {row}, column {column}.", where);
  const label =
    clue.area === null
      ? gettext("Row {row}, column {column}: a hidden number.", where)
      : gettext("Row {row}, column {column}: number {number}.", { number: clue.area, ...where });
  return sentences(label, clue.shape ? shapeWords()[clue.shape].rule : "");
}
