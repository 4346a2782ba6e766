// Explains how to play, in a dialog. welcome.js shows the first part of it on a first visit.

import { BUILT } from "./built.js";
import { addDays } from "./calendar.js";
import { showDialog } from "./dialog.js";
import { element, isTouchScreen } from "./dom.js";
import { gettext, ngettext, weekdayName } from "./language.js";
import { thumbnail } from "./thumbnail.js";
import { hintCount, isolated, placementCount, sentences, size } from "./words.js";

/** @import { Day } from "lotgen" */
/** @import { Weekday } from "./built.js" */

const A_MONDAY = "2024-01-01";

const paragraph = (/** @type {string[]} */ ...all) => element("p", {}, sentences(...all));
const heading = (/** @type {string} */ text) => element("h3", {}, text);
const list = (/** @type {(Node | string)[][]} */ items) =>
  element("ul", {}, ...items.map((parts) => element("li", {}, ...parts)));

/** @param {"square" | "tall" | "wide"} shape @param {number} height @param {number} width @param {string} text */
function shapeExample(shape, height, width, text) {
  const clues = [{ row: 0, col: 0, area: height * width, shape }];
  const rect = { row: 0, col: 0, height, width };
  return element("li", {}, thumbnail({ ...rect, height: 3, width: 3 }, clues, [], rect), text);
}

/**
 * Gives the rules that a board needs, each with the setting that says the player has seen it.
 * @param {Day | null} day @returns {{setting: import("./settings.js").Setting, nodes: Node[]}[]}
 */
export function lessonsOf(day) {
  const goal = gettext(
    "Divide the whole board into rectangles. Each holds one number, which is how many cells it covers. There is one answer, and you never have to guess.",
  );
  /** @type {ReturnType<typeof lessonsOf>} */
  const lessons = [{ setting: "knowsRules", nodes: [paragraph(goal)] }];
  if (day?.clues.some(({ area }) => area === null)) {
    const rule = gettext("A ? is a hidden number: its rectangle may be of any size.");
    lessons.push({ setting: "knowsHidden", nodes: [paragraph(rule)] });
  }
  if (day?.clues.some(({ shape }) => shape)) {
    const rule = gettext("An outline around a number gives the shape of its rectangle.");
    const pictures = element(
      "ul",
      { class: "example" },
      shapeExample("square", 2, 2, gettext("Square")),
      shapeExample("tall", 3, 2, gettext("Taller than wide")),
      shapeExample("wide", 2, 3, gettext("Wider than tall")),
    );
    lessons.push({ setting: "knowsShapes", nodes: [paragraph(rule), pictures] });
  }
  return lessons;
}

/** Draws the solve of a 3×3 board in three pictures. */
export function example() {
  const clues = [
    { row: 0, col: 1, area: 2 },
    { row: 1, col: 0, area: 3 },
    { row: 2, col: 2, area: 4 },
  ];
  const rects = [
    { row: 1, col: 1, height: 2, width: 2 },
    { row: 0, col: 0, height: 3, width: 1 },
    { row: 0, col: 1, height: 1, width: 2 },
  ];
  const steps = [
    gettext("The 4 fits only as a square."),
    gettext("Then the 3 can only go down."),
    gettext("The 2 takes what is left."),
  ].map((text, at) => {
    const picture = thumbnail(
      { row: 0, col: 0, height: 3, width: 3 },
      clues,
      rects.slice(0, at),
      rects[at],
    );
    return element("li", {}, picture, text);
  });
  return element("ol", { id: "example", class: "example" }, ...steps);
}

/** @param {Day | null} day */
function drawing(day) {
  const ways =
    day?.rules.input === "choose"
      ? [
          gettext(
            "Tap a number, then choose one of its rectangles. A choice replaces any that it overlaps. Tap the rest of a rectangle to remove it.",
          ),
          gettext(
            "With a keyboard, the arrows move, Enter on a number lists its choices, Backspace removes and Ctrl-Z undoes.",
          ),
        ]
      : [
          gettext(
            "Drag between opposite corners to draw. A new rectangle replaces any that it overlaps. Tap a rectangle to remove it, or a 1 or an empty cell to draw a 1×1.",
          ),
          gettext(
            "With a keyboard, the arrows move. Press Enter on two opposite corners, or size with Shift and an arrow and press Enter. Backspace removes and Ctrl-Z undoes.",
          ),
        ];
  const looks = gettext(
    "A rectangle with one number and the right area is solid, with a tick, though it may still be in the wrong place. Any other is dashed, with a note.",
  );
  const signs = gettext("In a small cell, ∅ means no number, and 2+3 means two numbers.");
  const pencil = gettext(
    "To note cells that must belong to a number, turn on the pencil, or press M, and drag from the number to them. Tap a mark to remove it. Marks are not placements.",
  );
  const zoom = isTouchScreen() ? [gettext("Two fingers zoom and move the board.")] : [];
  const texts = [...ways, ...zoom, sentences(looks, signs), pencil];
  return [heading(gettext("Drawing")), ...texts.map((text) => paragraph(text))];
}

/** @param {Day | null} day */
function medalsAndHints(day) {
  const most = (/** @type {Day["rules"]["gold"]} */ { hints, placements }) => ({
    hints: hintCount(hints),
    placements: placementCount(placements),
  });
  const limits = day && [
    gettext("Gold: at most {placements} and {hints}.", most(day.rules.gold)),
    gettext("Silver: at most {placements} and {hints}.", most(day.rules.silver)),
    gettext("Bronze: any finish."),
  ];
  const allowance =
    day && ngettext("You have {count} hint.", "You have {count} hints.", day.rules.hints);
  return [
    heading(gettext("Medals")),
    paragraph(
      gettext(
        "Every rectangle that you draw is a placement, even if you take it back. Par is the count of numbers. Fewer placements and hints win a better medal.",
      ),
    ),
    ...(limits ? [list(limits.map((text) => [text]))] : []),
    heading(gettext("Hints")),
    paragraph(
      allowance ?? "",
      gettext(
        "A hint draws one right rectangle, locks it, and shows why it is forced. It is not a placement.",
      ),
    ),
  ];
}

const techniques = () => ({
  one_fit: [
    gettext("One fit"),
    gettext("A number has room for only one rectangle. Try large numbers and primes."),
  ],
  only_cover: [
    gettext("Only cover"),
    gettext("Pick an awkward cell. If just one rectangle can cover it, draw that."),
  ],
  shared_cells: [
    gettext("Shared cells"),
    gettext("If a number covers a cell whichever way it goes, no other can have that cell."),
  ],
  only_owner: [
    gettext("Only owner"),
    gettext("If just one number can reach a cell, drop its rectangles that miss it."),
  ],
  trial: [
    gettext("Trial"),
    gettext(
      "Imagine a rectangle and follow what it forces. If that strands a cell or a number, it is wrong.",
    ),
  ],
});

/** @param {Weekday[]} week */
function weekGuide(week) {
  const rows = week.map((day, at) => {
    const cells = [
      isolated(day.label ?? ""),
      size(day),
      day.needs ? techniques()[day.needs][0] : "",
    ];
    const name = element("th", { scope: "row" }, weekdayName(addDays(A_MONDAY, at)));
    return element("tr", {}, name, ...cells.map((text) => element("td", {}, text)));
  });
  const caption = gettext(
    "Each day's board, and the hardest way of thinking that it is sure to need.",
  );
  return [
    heading(gettext("The week")),
    paragraph(caption),
    element("table", { id: "week" }, ...rows),
  ];
}

/** @param {import("./visit.js").Stage} stage @param {string} date The date whose week to describe. */
export function showHelp({ request, shell, series, playing }, date) {
  const day = playing?.day ?? null;
  const weeks = series() === BUILT.series ? BUILT.weeks : [];
  const week = weeks.findLast(({ start }) => start <= date)?.days ?? [];
  const streaks = [
    heading(gettext("Streaks")),
    paragraph(
      gettext(
        "Begin a puzzle on its own day, and finish it or end the run by an hour after midnight, to keep your streak. A day when you were told that there was no puzzle does not break it.",
      ),
    ),
  ];
  const ways = Object.values(techniques()).flatMap(([name, text]) => [
    element("dt", {}, name),
    element("dd", {}, text),
  ]);
  showDialog(shell.root, "help", gettext("How to play"), [
    ...lessonsOf(day).flatMap(({ nodes }) => nodes),
    example(),
    ...drawing(day),
    ...medalsAndHints(day),
    ...(request.isPreview ? [] : streaks),
    heading(gettext("Five ways to think")),
    element("dl", { id: "ways" }, ...ways),
    ...(week.length ? weekGuide(week) : []),
  ]);
}
