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
 * @property {(next: Game, spoken: string, shown?: string) => void} change
 * @property {(clue: number) => void} offer Shows a number's rectangles to choose from.
 * @property {import("./board.js").Board} board
 * @property {import("./view.js").View} view
 * @property {ReturnType<typeof import("./choices.js").createChoices>} choices
 * @property {ReturnType<typeof import("./status.js").createStatus>} status
 *
 * @typedef {ReturnType<typeof createMoves>} Moves
 */

/** @param {Day} day @param {Table} table */
export function createMoves(day, { game, change, offer, board, view, choices, status }) {
  const { say, refuse } = status;
  const isMarking = () => game().isMarking;
  const isChoosing = () => day.rules.input === "choose" && !isMarking();
  const clueAt = (/** @type {Cell} */ cell) => day.clues.find((each) => sameCell(each, cell));
  const isCovered = (/** @type {Cell} */ cell) =>
    (isMarking() ? game().pencilled : rules.onBoard(game())).some((rect) => holds(rect, cell));
  /** Tells whether one cell is a rectangle that fits its number. @param {Cell} cell */
  const isWholeLot = (cell) => !isMarking() && !rules.fault(day, around(cell));
  /** The first corner of a rectangle that is drawn a cell at a time. @type {Cell | null} */
  let corner = null;

  function dropCorner() {
    if (corner) board.showDraft(null);
    corner = null;
  }

  /** @param {Game} next @param {string} refusal @param {string} spoken @param {string} shown */
  function attempt(next, refusal, spoken = "", shown = "") {
    dropCorner();
    if (game().outcome) return;
    if (next === game()) refuse(refusal);
    else change(next, sentences(spoken, removals(game(), next)), shown);
  }

  /** @param {Rect} stretch */
  function mark(stretch) {
    const rect = pencil.grown(day, game(), stretch);
    if (!rect) return attempt(game(), gettext("A mark must join cells to exactly one number."));
    const rival = pencil.crossed(day, game(), rect);
    if (rival) {
      const number = figure(rival);
      const refusal = gettext("That crosses the mark of the {number}. Tap a mark to remove it.", {
        number,
      });
      return attempt(game(), refusal);
    }
    const done = gettext("Marked {place}.", about(rect));
    attempt(pencil.mark(game(), rect), gettext("Those cells are already marked."), done);
  }

  /** @param {Rect} rect */
  function draw(rect) {
    if (isMarking()) return mark(rect);
    const refusal = among(rules.onBoard(game()), rect)
      ? gettext("That rectangle is already there.")
      : gettext("That is not drawn, as a hint's rectangle is locked.");
    const done = gettext("Drew {size} on {place}.", about(rect));
    const { spoken } = verdict(day, rect);
    const shown = rules.fault(day, rect) ? spoken : "";
    attempt(rules.draw(day, game(), rect), refusal, sentences(done, spoken), shown);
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
      return area(rect) > 1 || isWholeLot(cell) ? draw(rect) : cancel();
    }
    if (isCovered(cell)) return remove(cell);
    corner = cell;
    board.showDraft(around(cell));
    const spoken = gettext("One corner is {cell}.", { cell: cellName(cell) });
    const shown = gettext("Now pick the opposite corner.");
    say(sentences(spoken, shown), shown);
  }

  /** @param {Cell} cell */
  function tap(cell) {
    if (game().outcome) return;
    if (isChoosing() || settings.isOn("tapsCorners")) return pickCorner(cell);
    if (view.isPanning()) return refuse(gettext("Choose Draw to play here."));
    if (isMarking() || corner) return pickCorner(cell);
    const clue = clueAt(cell);
    if (isCovered(cell)) remove(cell);
    else if (!clue || isWholeLot(cell)) draw(around(cell));
    else {
      const number = figure(clue);
      refuse(
        gettext("To draw the rectangle of this {number}, drag from corner to corner.", { number }),
      );
    }
  }

  /**
   * Handles Enter when nothing is sized. It picks a corner, as a screen reader's own gesture does,
   * but it removes nothing, so that a second Enter never takes back the first.
   * @param {Cell} cell
   */
  function enter(cell) {
    if (game().outcome) return;
    if (isChoosing() && (clueAt(cell) || !isCovered(cell))) return choose(cell);
    if (corner) return pickCorner(cell);
    if (isCovered(cell)) refuse(gettext("This cell is taken. Backspace frees it."));
    else if (clueAt(cell)?.area === 1 && isWholeLot(cell)) draw(around(cell));
    else pickCorner(cell);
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
    /** Shows the rectangle between a picked corner and the cursor. @param {Cell} cell */
    reach(cell) {
      if (corner) board.showDraft(around(corner, cell));
    },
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
      const next = rules.undo(day, game());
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
