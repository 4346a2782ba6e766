// Builds the figures above the board, and the buttons below it.

import { button, element, enable, iconButton } from "./dom.js";
import { gettext } from "./language.js";
import { clear, hintsLeft, medal, undo } from "./rules.js";
import { clock, medalName } from "./words.js";

/** @import { Day } from "lotgen" */
/** @import { Game } from "./rules.js" */

/** @param {Day} day */
export function createTally(day) {
  const figure = (/** @type {string} */ id, /** @type {string} */ name) => ({
    name: element("dt", {}, name),
    value: element("dd", { id }),
  });
  const figures = {
    par: figure("par", gettext("Par")),
    placements: figure("placements", gettext("Placements")),
    time: figure("time", gettext("Time")),
    medal: figure("medal", ""),
  };
  const pairs = Object.values(figures).map(({ name, value }) => element("div", {}, name, value));
  figures.par.value.textContent = String(day.par);

  /** @param {Game} game */
  function showTime(game) {
    figures.time.value.textContent = clock(game.seconds);
  }

  /** @param {Game} game */
  function render(game) {
    showTime(game);
    figures.placements.value.textContent = String(game.placements);
    // Translators: Before the best medal that can still be won.
    figures.medal.name.textContent = game.outcome ? gettext("Medal") : gettext("In reach");
    const best = medal(day, game);
    figures.medal.value.textContent = best ? medalName(best) : "–";
  }

  return { node: element("dl", { id: "tally" }, ...pairs), render, showTime };
}

/** @param {Day} day @param {Record<"undo" | "clear" | "pencil" | "hint" | "end", () => void>} presses */
export function createControls(day, presses) {
  const buttons = {
    undo: button({ id: "undo", "data-repeats": true }, presses.undo, gettext("Undo")),
    clear: button({ id: "clear" }, presses.clear, gettext("Clear")),
    pencil: iconButton("pencil", gettext("Mark cells"), presses.pencil, { id: "pencil" }),
    hint: button({ id: "hint" }, presses.hint),
    end: button({ id: "end" }, presses.end, gettext("End run")),
  };
  const node = element("div", { id: "controls" }, ...Object.values(buttons));

  /** While the pencil is on, Undo and Clear act on its marks. @param {Game} game @param {boolean} isMarking */
  function render(game, isMarking) {
    node.hidden = Boolean(game.outcome);
    buttons.hint.textContent = gettext("Hint ({left})", { left: hintsLeft(day, game) });
    buttons.pencil.setAttribute("aria-pressed", String(isMarking));
    const hasMarks = game.pencilled.length > 0;
    enable(buttons.undo, isMarking ? hasMarks : undo(day, game) !== game);
    enable(buttons.clear, isMarking ? hasMarks : clear(game) !== game);
    enable(buttons.hint, hintsLeft(day, game) > 0);
  }

  return { node, render };
}
