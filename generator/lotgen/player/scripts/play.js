// Plays one puzzle. It joins the rules to the board, the panel, the input and the storage.

import { createBoard } from "./board.js";
import { createChoices } from "./choices.js";
import { showDialog } from "./dialog.js";
import { button, element, styled } from "./dom.js";
import { createResult } from "./finish.js";
import { without } from "./geometry.js";
import { listenForUndo, listenToKeys } from "./keyboard.js";
import { gettext } from "./language.js";
import { createMoves } from "./moves.js";
import { listenToPointers } from "./pointer.js";
import { createReader } from "./reader.js";
import { shareSwipes } from "./scrolling.js";
import { settings } from "./settings.js";
import { createStatus } from "./status.js";
import { createControls, createTally } from "./tally.js";
import { createView } from "./view.js";
import { createWelcome } from "./welcome.js";
import { consequence, sentences } from "./words.js";

/** @import { Day, Rect } from "lotgen" */
/** @import { Game } from "./rules.js" */

/**
 * @typedef {object} Occasion What a game needs to know of the world around it.
 * @property {import("./storage.js").Saves} saves
 * @property {string} heading The puzzle's date, or its place in a pack.
 * @property {() => import("./notices.js").Action | null} onward What to play after this.
 * @property {{name: string, link: string}} [sharing] The name and the link in a shared result.
 * @property {boolean} [isOnTheDay] Whether a new game counts as begun on its own date.
 * @property {(game: Game) => boolean} [counts] Whether finishing now would count for the streak.
 * @property {() => string} [countdown] When the next puzzle comes, in words.
 * @property {(game: Game) => void} [onFinish]
 */

/**
 * Plays until the signal aborts, and gives a function that tells how the game stands.
 * @param {Day} day @param {import("./visit.js").Stage} stage
 * @param {Occasion} occasion @param {AbortSignal} signal @returns {() => Game}
 */
export function play(day, { request, shell, look }, occasion, signal) {
  const { saves } = occasion;
  let game = saves.load(day, occasion.isOnTheDay ?? false);
  let isMarking = false;

  const status = createStatus(day, readAgain);
  const { say } = status;
  const board = createBoard(day);
  const view = createView(day, board, saves, signal);
  const choices = createChoices(day, board, choose);
  const state = { game: () => game, isMarking: () => isMarking };
  const moves = createMoves(day, { ...state, change, offer, board, view, choices, status });
  const tally = createTally(day);
  const controls = createControls(day, { ...moves, pencil: togglePencil, end: confirmEnd });
  const reader = createReader(day, board, view, say, closeReader);
  const result = createResult(day, occasion, say);
  // A player with a result from before the settings existed has no need of the basic rule.
  if (saves.history().finished.size) settings.set("knowsRules", true);
  const welcome = request.isPreview || game.outcome ? null : createWelcome(day, begin);
  const parts = [reader.node, choices.node, result.node, ...(welcome ? [welcome] : [])];

  /** Shows one part in the panel. With none, a finished game shows its result. @param {HTMLElement | null} part */
  function showPanel(part) {
    const shown = part ?? (game.outcome ? result.node : null);
    for (const node of parts) node.hidden = node !== shown;
    shell.root.dataset.panel = shown?.id ?? "";
    status.reread.hidden = !game.locked.length || Boolean(part);
    board.mark();
    if (shown !== reader.node) view.restore();
  }

  function render() {
    for (const part of [board, tally, result]) part.render(game);
    controls.render(game, isMarking);
    // Closing the reader may resize the board, which must not happen between two moves.
    showPanel(reader.node.hidden || game.outcome ? null : reader.node);
    reader.unmark();
  }

  function begin() {
    showPanel(null);
    board.moveCursor(board.cursor());
  }

  /** @param {Game} next @param {string} said */
  function change(next, said) {
    const before = game;
    game = next;
    if (game.outcome) saves.finish(day, game, occasion.counts?.(game) ?? false);
    else saves.save(day, game);
    render();
    if (game.locked.length > before.locked.length && !game.outcome) {
      showPanel(reader.node);
      reader.open(game.locked, without(before.drawn, game.drawn));
    }
    say(sentences(said, consequence(day, before, game)));
    if (!game.outcome) return;
    result.focus();
    occasion.onFinish?.(game);
  }

  function togglePencil() {
    if (game.outcome) return;
    isMarking = !isMarking;
    moves.dropCorner();
    shell.root.classList.toggle("marking", isMarking);
    render();
    if (!isMarking) return say(gettext("The pencil is off."));
    say(gettext("The pencil is on. Join a number to cells that must be its own. That is free."));
  }

  function readAgain() {
    showPanel(reader.node);
    reader.open(game.locked);
  }

  function closeReader() {
    showPanel(null);
    say("");
    status.reread.focus({ preventScroll: true });
  }

  /** @param {number} clue */
  function offer(clue) {
    showPanel(choices.node);
    choices.open(clue, game.drawn);
  }

  /** @param {Rect | null} rect */
  function choose(rect) {
    showPanel(null);
    board.moveCursor(board.cursor());
    if (rect) moves.draw(rect);
  }

  function stakes() {
    if (!occasion.counts) return "";
    return occasion.counts(game)
      ? gettext("This puzzle still counts for your streak.")
      : gettext("This puzzle does not count for your streak.");
  }

  function confirmEnd() {
    const end = () => {
      close();
      moves.endRun();
    };
    const content = [
      element("p", {}, sentences(gettext("You will see the answer and get no medal."), stakes())),
      button({}, end, gettext("Show the answer")),
    ];
    const [title, closing] = [gettext("End this run?"), gettext("Keep playing")];
    const close = showDialog(shell.root, "confirm-end", title, content, closing);
  }

  /** Follows a move made in another window, or in another element. @param {boolean} isSameBoard */
  function catchUp(isSameBoard) {
    if (!isSameBoard) return look();
    const saved = saves.find(day);
    const position = (/** @type {Game} */ each) =>
      JSON.stringify(each.outcome ?? [each.drawn, each.locked, each.pencilled, each.placements]);
    if (!saved || position(saved) === position(game)) return;
    game = saved;
    render();
  }

  // The clock counts ticks, so that it stops while the device sleeps.
  function tick() {
    if (game.outcome) return result.showNext();
    if (!shell.isInSight() || welcome?.hidden === false) return;
    game = saves.tick(day, game, Date.now());
    tally.showTime(game);
  }

  const node = element("div", { id: "game" }, tally.node, view.node, controls.node, status.refusal);
  styled(shell.root, { columns: day.width, rows: day.height });
  shell.root.dataset.input = day.rules.input;
  shell.root.classList.remove("marking");
  shell.mount(node, [...parts, ...view.panelParts], status.node, signal);
  render();
  if (welcome) showPanel(welcome);
  shareSwipes(view.viewport, request.isPage, signal);
  listenToPointers(board, view, moves, signal);
  listenToKeys(day, board, view, moves, togglePencil);
  listenForUndo(shell.root, moves.undo, signal);
  saves.watch(day, catchUp, signal);
  const ticking = setInterval(tick, 1000);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return () => game;
}
