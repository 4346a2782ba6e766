// Builds the figures above the board, and the buttons below it.

import { button, element, enable, icon } from "./dom.js";
import { gettext } from "./language.js";
import { hintsLeft, medal, undo } from "./rules.js";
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
    // Translators: Before the best medal that can still be won.
    medal: figure("medal", gettext("In reach")),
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
    const best = medal(day, game);
    figures.medal.value.className = best ?? "";
    figures.medal.value.textContent = best ? medalName(best) : "–";
  }

  return { node: element("dl", { id: "tally" }, ...pairs), render, showTime };
}

/** @param {Day} day @param {Record<"undo" | "clear" | "pencil" | "hint" | "end", () => void>} presses */
export function createControls(day, presses) {
  /** @param {keyof typeof presses} id @param {Node | string} name */
  const control = (id, name, attributes = {}) =>
    button({ id, ...attributes }, presses[id], icon(id), name);
  const hintName = element("span");
  const buttons = {
    undo: control("undo", gettext("Undo"), { "data-repeats": true }),
    clear: control("clear", gettext("Clear")),
    pencil: control("pencil", gettext("Pencil")),
    hint: control("hint", hintName),
    end: control("end", gettext("End run")),
  };
  const node = element("div", { id: "controls" }, ...Object.values(buttons));

  /** While the pencil is on, Clear acts on its marks. @param {Game} game */
  function render(game) {
    node.hidden = Boolean(game.outcome);
    hintName.textContent = gettext("Hint ({left})", { left: hintsLeft(day, game) });
    buttons.pencil.setAttribute("aria-pressed", String(game.isMarking));
    enable(buttons.undo, undo(day, game) !== game);
    enable(buttons.clear, (game.isMarking ? game.pencilled : game.drawn).length > 0);
    enable(buttons.hint, hintsLeft(day, game) > 0);
  }

  return { node, render };
}
