// Puts the game into words. Rows and columns count from 1, and sizes give the width first.

import { area, without } from "./geometry.js";
import { gettext, ngettext } from "./language.js";
import { fault, medal, onBoard } from "./rules.js";

/** @import { Cell, Clue, Day, Rect } from "lotgen" */
/** @import { Game, Medal } from "./rules.js" */

// More rectangles than this are counted, not listed.
const MOST_LISTED = 3;

/** @param {{width: number, height: number}} rect */
export const size = ({ width, height }) => `${width}×${height}`;
/** @param {Rect} rect */
export const sum = (rect) => `${size(rect)} = ${area(rect)}`;
/** @param {(string | null | undefined | false)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** Gives a clue as the board shows it. @param {Clue} clue */
export const figure = ({ area }) => String(area ?? "?");

/**
 * Fences in a text, if it has anything that runs from right to left, so that it cannot
 * reorder the words beside it. Its own fences are dropped, as one of them could close ours.
 * @param {string} text
 */
export function isolated(text) {
  if (!/[\p{Bidi_Control}\u0590-\u08ff\ufb1d-\ufefc]/u.test(text)) return text;
  return `\u2068${text.replace(/[\u2066-\u2069\u2029\n]/g, "")}\u2069`;
}

/** Joins whole sentences, in the way of the language. @param {string[]} all */
export function sentences(...all) {
  const [first = "", ...rest] = all.filter(Boolean);
  return rest.reduce(
    (sentence, next) => gettext("{sentence} {next_sentence}", { sentence, next_sentence: next }),
    first,
  );
}

/** @param {Cell} cell */
export const cellName = ({ row, col }) =>
  gettext("row {row}, column {column}", { row: row + 1, column: col + 1 });

/** @param {Rect} rect */
export function place(rect) {
  const [top, left] = [rect.row + 1, rect.col + 1];
  const ends = { top, left, bottom: rect.row + rect.height, right: rect.col + rect.width };
  if (area(rect) === 1) return cellName(rect);
  if (rect.height === 1) return gettext("row {row}, columns {left}–{right}", { row: top, ...ends });
  if (rect.width === 1) {
    return gettext("column {column}, rows {top}–{bottom}", { column: left, ...ends });
  }
  return gettext("rows {top}–{bottom}, columns {left}–{right}", ends);
}

/** @param {Rect} rect */
export const about = (rect) => ({ size: size(rect), place: place(rect) });

/** @param {number} seconds */
export function clock(seconds) {
  const two = (/** @type {number} */ value) => String(value).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (!hours) return `${minutes}:${two(seconds % 60)}`;
  return `${hours}:${two(minutes)}:${two(seconds % 60)}`;
}

/** Gives the words for each shape: its rule, and the note and sentence for breaking it. */
export const shapeWords = () => ({
  square: {
    rule: gettext("Its rectangle must be square."),
    note: gettext("not square"),
    spoken: gettext("It is not square, as it must be."),
  },
  tall: {
    rule: gettext("Its rectangle must be taller than it is wide."),
    note: gettext("not tall"),
    spoken: gettext("It is not taller than it is wide, as it must be."),
  },
  wide: {
    rule: gettext("Its rectangle must be wider than it is tall."),
    note: gettext("not wide"),
    spoken: gettext("It is not wider than it is tall, as it must be."),
  },
});

/**
 * Judges a rectangle in three ways: a note for its corner, a sign for where the note has no room,
 * and a sentence. The sign for a wrong shape is followed by the outline of the right one.
 * @param {Day} day @param {Rect} rect
 * @returns {{note: string, sign: string, spoken: string, shape?: string}}
 */
export function verdict(day, rect) {
  const found = fault(day, rect);
  if (!found) return { note: "✓", sign: "✓", spoken: gettext("It fits its number.") };
  const [clue, count] = [found.clues[0], found.clues.length];
  if (found.kind === "shape" && clue.shape) {
    return { ...shapeWords()[clue.shape], sign: "≠", shape: clue.shape };
  }
  if (found.kind === "area") {
    const figures = { area: area(rect), number: figure(clue) };
    const sign = `${figures.area}≠${figures.number}`;
    return { note: sign, sign, spoken: gettext("Its area is {area}, not {number}.", figures) };
  }
  // Translators: A short note in the corner of a rectangle.
  const note = gettext("no number");
  if (!count) return { note, sign: "∅", spoken: gettext("It holds no number.") };
  return {
    note: ngettext("{count} number", "{count} numbers", count),
    sign: `${figure(clue)}+${count > 2 ? "…" : figure(found.clues[1])}`,
    spoken: ngettext("It holds {count} number.", "It holds {count} numbers.", count),
  };
}

/** Names the rectangles that a move took off the board. @param {Game} before @param {Game} after */
export function removals(before, after) {
  const gone = without(onBoard(before), onBoard(after));
  if (gone.length > MOST_LISTED) {
    return ngettext("Removed {count} rectangle.", "Removed {count} rectangles.", gone.length);
  }
  return sentences(...gone.map((rect) => gettext("Removed the {size} on {place}.", about(rect))));
}

/** Names the rectangles that Undo brought back. @param {Game} before @param {Game} after */
export function returns(before, after) {
  const back = without(onBoard(after), onBoard(before));
  if (back.length > MOST_LISTED) {
    return ngettext("Put back {count} rectangle.", "Put back {count} rectangles.", back.length);
  }
  return sentences(...back.map((rect) => gettext("Put back the {size} on {place}.", about(rect))));
}

// The signs differ in shape, as the medals' colours alone would not tell them apart.
export const MEDAL_SIGNS = { gold: "★", silver: "◆", bronze: "●" };

/** @param {Medal} name */
export const medalName = (name) =>
  ({ gold: gettext("Gold"), silver: gettext("Silver"), bronze: gettext("Bronze") })[name];

/** @param {Day} day @param {Game} game */
export function headline(day, game) {
  const headlines = {
    gold: gettext("Solved: gold medal"),
    silver: gettext("Solved: silver medal"),
    bronze: gettext("Solved: bronze medal"),
  };
  const won = medal(day, game);
  return won ? headlines[won] : gettext("Run ended: no medal");
}

/** Says how a move has changed the medal, if it has. @param {Day} day @param {Game} before @param {Game} after */
export function consequence(day, before, after) {
  const inReach = medal(day, after);
  if (after.outcome || !inReach) return headline(day, after);
  if (inReach === medal(day, before)) return "";
  return gettext("The best medal in reach is now {medal}.", { medal: medalName(inReach) });
}

/** @param {number} count */
export const placementCount = (count) => ngettext("{count} placement", "{count} placements", count);
/** @param {number} count */
export const hintCount = (count) => ngettext("{count} hint", "{count} hints", count);

/**
 * Words a result for sharing. It never shows the grid, which would give the answer away.
 * @param {Day} day @param {Game} game @param {boolean} hasTime @param {{name: string, link: string}} [sharing]
 */
export function shareText(day, game, hasTime, sharing) {
  const counts = [placementCount(game.placements), hintCount(game.locked.length)];
  const figures = dotted(size(day), ...counts, hasTime && clock(game.seconds));
  const won = medal(day, game);
  const emoji = won ? { gold: " 🥇", silver: " 🥈", bronze: " 🥉" }[won] : "";
  const lines = [sharing?.name, headline(day, game) + emoji, figures, sharing?.link];
  return lines.filter(Boolean).join("\n");
}

/** @param {string} name The date, or the place in a pack. @param {Day} day */
export function dateline(name, day) {
  const credit = day.author && gettext("by {author}", { author: isolated(day.author) });
  // The spaces do not break, so that no line starts with a bare size.
  const kind = `${isolated(day.grade.label)}\u00a0·\u00a0${size(day)}`;
  return dotted(name, kind, credit);
}
