// Turns each thing that the player does into a change of the game, and says what it did.

import { among, area, around, holds, sameCell } from "./geometry.js";
import { gettext } from "./language.js";
import * as pencil from "./pencil.js";
import * as rules from "./rules.js";
import { settings } from "./settings.js";
import { about, cellName, figure, removals, returns, sentences, sum, verdict } from "./words.js";

/** @import { Cell, Day, Rect } from "lotgen" */
/** @import { Game } from "./rules.js" */

/**
 * @typedef {object} Table What moves act on.
 * @property {() => Game} game
 * @property {() => boolean} isMarking Whether the pencil is on.
 * @property {(next: Game, said: string) => void} change
 * @property {(clue: number) => void} offer Shows a number's rectangles to choose from.
 * @property {import("./board.js").Board} board
 * @property {import("./view.js").View} view
 * @property {ReturnType<typeof import("./choices.js").createChoices>} choices
 * @property {ReturnType<typeof import("./status.js").createStatus>} status
 *
 * @typedef {ReturnType<typeof createMoves>} Moves
 */

/** @param {Day} day @param {Table} table */
export function createMoves(day, { game, isMarking, change, offer, board, view, choices, status }) {
  const { say, refuse } = status;
  const isChoosing = () => day.rules.input === "choose" && !isMarking();
  const clueAt = (/** @type {Cell} */ cell) => day.clues.find((each) => sameCell(each, cell));
  const isCovered = (/** @type {Cell} */ cell) =>
    (isMarking() ? game().pencilled : rules.onBoard(game())).some((rect) => holds(rect, cell));
  /** The first corner of a rectangle that is drawn a cell at a time. @type {Cell | null} */
  let corner = null;

  function dropCorner() {
    if (corner) board.showDraft(null);
    corner = null;
  }

  /** @param {Game} next @param {string} refusal @param {string} [done] */
  function attempt(next, refusal, done = "") {
    dropCorner();
    if (game().outcome) return;
    if (next === game()) refuse(refusal);
    else change(next, sentences(done, removals(game(), next)));
  }

  /** @param {Rect} rect */
  function draw(rect) {
    if (isMarking()) {
      const next = pencil.mark(day, game(), rect);
      const done = gettext("Marked {place}.", about(next.pencilled.at(-1) ?? rect));
      return attempt(next, gettext("A mark must join cells to exactly one number."), done);
    }
    const refusal = among(rules.onBoard(game()), rect)
      ? gettext("That rectangle is already there.")
      : gettext("That is not drawn, as a hint's rectangle is locked.");
    const done = gettext("Drew {size} on {place}.", about(rect));
    attempt(rules.draw(day, game(), rect), refusal, sentences(done, verdict(day, rect).spoken));
  }

  /** @param {Cell} cell */
  function remove(cell) {
    const nothing = gettext("There is nothing to remove.");
    if (isMarking()) attempt(pencil.rub(game(), cell), nothing, gettext("Removed the mark."));
    else if (isCovered(cell))
      attempt(rules.remove(game(), cell), gettext("A hint's rectangle is locked."));
    else attempt(game(), nothing);
  }

  function cancel() {
    dropCorner();
    board.showDraft(null);
    say(gettext("Cancelled. Nothing was drawn."));
  }

  /** Acts on a cell of a day whose rectangles are chosen. @param {Cell} cell */
  function choose(cell) {
    const clue = clueAt(cell);
    if (clue) offer(day.clues.indexOf(clue));
    else if (choices.pointAt(cell)) return;
    else if (isCovered(cell)) remove(cell);
    else refuse(gettext("Pick a number to see its rectangles."));
  }

  /** Draws a rectangle by two corners, for a player who acts on one cell at a time. @param {Cell} cell */
  function pickCorner(cell) {
    if (game().outcome) return;
    if (isChoosing()) return choose(cell);
    if (corner) {
      const rect = around(corner, cell);
      return area(rect) > 1 || (!isMarking() && !rules.fault(day, rect)) ? draw(rect) : cancel();
    }
    if (isCovered(cell)) return remove(cell);
    corner = cell;
    board.showDraft(around(cell));
    say(gettext("One corner is {cell}. Now pick the opposite one.", { cell: cellName(cell) }));
  }

  /** @param {Cell} cell */
  function tap(cell) {
    if (game().outcome) return;
    if (isChoosing() || isMarking() || corner || settings.isOn("tapsCorners"))
      return pickCorner(cell);
    const clue = clueAt(cell);
    if (isCovered(cell)) remove(cell);
    else if (!rules.fault(day, around(cell))) draw(around(cell));
    else if (view.isPanning()) refuse(gettext("Swipe to move. Hold, then drag, to draw."));
    else if (clue) {
      const number = figure(clue);
      refuse(
        gettext("To draw the rectangle of this {number}, drag from corner to corner.", { number }),
      );
    } else draw(around(cell));
  }

  /** Handles Enter when nothing is sized. A 1×1 never replaces a rectangle. @param {Cell} cell */
  function enter(cell) {
    if (game().outcome) return;
    if (isChoosing() && (clueAt(cell) || !isCovered(cell))) return choose(cell);
    if (corner) return pickCorner(cell);
    if (isCovered(cell)) refuse(gettext("This cell is taken. Backspace frees it."));
    else if (isMarking() || (clueAt(cell) && rules.fault(day, around(cell)))) {
      refuse(gettext("Hold Shift and press the arrows to size a rectangle, then press Enter."));
    } else draw(around(cell));
  }

  return {
    draw,
    remove,
    cancel,
    pickCorner,
    dropCorner,
    tap,
    enter,
    isCovered,
    hasCorner: () => corner !== null,
    canDraw: () => !isChoosing() && !game().outcome,
    /** Shows a rectangle that keys are sizing, in the place of any picked corner. @param {Rect} rect */
    sizing(rect) {
      dropCorner();
      board.showDraft(rect);
      say(sum(rect));
    },
    clear() {
      const next = isMarking() ? pencil.clear(game()) : rules.clear(game());
      attempt(next, gettext("There is nothing to clear."), gettext("Cleared."));
    },
    undo() {
      const next = isMarking() ? pencil.undo(game()) : rules.undo(day, game());
      const done = sentences(gettext("Undone."), returns(game(), next));
      attempt(next, gettext("There is nothing to undo."), done);
    },
    hint() {
      const next = rules.hint(day, game());
      const given = day.hints.find(({ rect }) => among(next.locked.slice(-1), rect));
      const done =
        given &&
        sentences(gettext("A hint locked the {size} on {place}.", about(given.rect)), given.text);
      attempt(next, gettext("There are no hints left."), done);
    },
    endRun() {
      dropCorner();
      if (!game().outcome) change(rules.endRun(day, game()), gettext("Here is the answer."));
    },
  };
}
