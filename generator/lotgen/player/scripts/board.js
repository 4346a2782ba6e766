// Draws the board: an ARIA grid of cells, over a layer of rectangles and a layer of marks.

import { element, position } from "./dom.js";
import { among, around, cellsOf, holds, sameRect, without } from "./geometry.js";
import { gettext } from "./language.js";
import { fault, onBoard } from "./rules.js";
import { clueNode } from "./thumbnail.js";
import { tintOf } from "./tints.js";
import { cellName, figure, sentences, shapeWords, size, sum, verdict } from "./words.js";

/** @import { Cell, Clue, Day, Rect } from "lotgen" */
/** @import { Marks, MarkKind } from "./frames.js" */
/** @import { Game } from "./rules.js" */
/** @typedef {ReturnType<typeof createBoard>} Board */

/** The kinds of mark, from the bottom layer up. @type {MarkKind[]} */
const LAYERS = [
  "blocker",
  "forced",
  "removed",
  "move",
  "way",
  "look",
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
  /** While a hint is read, only these rectangles are shown in full. @type {Rect[] | undefined} */
  let inFocus;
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
    // A tick belongs in a corner. If the number has the first, then the last is free.
    if (words === "✓" && !isFree(rect)) {
      note.classList.add("far");
      return position(note, { row: rect.height - 1, col: rect.width - 1 });
    }
    const hasRoom =
      start.col + 1 < rect.col + rect.width && isFree({ ...start, col: start.col + 1 });
    const [row, col] = [start.row - rect.row, start.col - rect.col];
    return position(note, { row, col, width: hasRoom ? 2 : 1 });
  }

  /** @param {Game} game @param {Rect} rect @param {boolean} isNew */
  function lotNode(game, rect, isNew) {
    const wording = verdict(day, rect);
    const isLocked = among(game.locked, rect);
    // Translators: The note on a rectangle that a hint drew. Keep it short.
    if (isLocked) wording.note = gettext("✓ hint");
    const node = position(element("div", { class: "lot" }, noteNode(rect, wording)), rect);
    node.classList.add(fault(day, rect) ? "wrong" : "right");
    node.classList.toggle("locked", isLocked);
    node.classList.toggle("new", isNew);
    if (!fault(day, rect)) node.dataset.tint = String(tintOf(day, game, rect));
    return node;
  }

  /** Gives each cell the words that a screen reader says of it. @param {Game} game @param {Rect[]} marked */
  function label(game, marked) {
    const states = cells.map(() => "");
    for (const rect of onBoard(game)) {
      const within = among(game.locked, rect)
        ? gettext("In a {size} rectangle that a hint locked.", { size: size(rect) })
        : sentences(
            gettext("In a {size} rectangle.", { size: size(rect) }),
            verdict(day, rect).spoken,
          );
      for (const cell of cellsOf(rect)) states[indexOf(cell)] = within;
    }
    for (const rect of marked) {
      const clue = day.clues.find((each) => holds(rect, each));
      if (!clue) continue;
      const owner = { number: figure(clue), cell: cellName(clue) };
      const state = gettext("Marked for the {number} in {cell}.", owner);
      for (const at of cellsOf(rect).map(indexOf)) states[at] = sentences(states[at], state);
    }
    for (const [at, node] of nodes.entries()) {
      const words = sentences(
        cellLabel(cells[at], numbers.get(at)),
        states[at] || gettext("Uncovered."),
      );
      if (node.getAttribute("aria-label") !== words) node.setAttribute("aria-label", words);
    }
  }

  /** @param {Game} game @param {Rect[]} before What was on the board before this move. The rest is eased in. */
  function render(game, before) {
    const fitting = onBoard(game).filter((rect) => !fault(day, rect));
    // A mark has done its work once a rectangle that fits its number takes in all of it.
    const isDone = (/** @type {Rect} */ rect) =>
      fitting.some((each) => sameRect(around(each, rect), each));
    const marked = game.pencilled.filter((rect) => game.isMarking || !isDone(rect));
    pencilled.replaceChildren(
      ...marked.map((rect) => position(element("div", { class: "pencil" }), rect)),
    );
    shown = onBoard(game).map((rect) => ({
      rect,
      node: lotNode(game, rect, !among(before, rect)),
    }));
    lots.replaceChildren(...shown.map(({ node }) => node));
    label(game, marked);
    fade();
  }

  function fade() {
    for (const { rect, node } of shown) {
      node.classList.toggle("faded", inFocus !== undefined && !among(inFocus, rect));
    }
  }

  /**
   * @param {Marks} given
   * @param {Rect[]} [assumed] The rectangles that the marks take as drawn. The others fade.
   */
  function mark(given = {}, assumed = undefined) {
    const rects = shown.map(({ rect }) => rect);
    inFocus = assumed;
    fade();
    const markNode = (/** @type {string} */ kind, /** @type {Cell} */ place, at = 0) => {
      const order = kind === "move" && given.move?.length !== 1 ? String(at + 1) : "";
      return position(element("div", { class: `mark ${kind}` }, order), place);
    };
    marks.replaceChildren(
      ...without(assumed ?? [], rects).map((rect) => markNode("assumed", rect)),
      ...LAYERS.flatMap((kind) => (given[kind] ?? []).map((each, at) => markNode(kind, each, at))),
    );
  }

  /** Shows the rectangle that is being sized. @param {Rect | null} rect */
  function showDraft(rect) {
    draft.hidden = !rect;
    draftSize.hidden = !rect;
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
        "To draw, activate one corner and then the opposite one, or size with Shift and the arrows and press Enter. To remove a rectangle, press Backspace or double-tap it.",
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
