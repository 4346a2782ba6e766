// Plays one puzzle. It joins the rules to the board, the panel, the input and the storage.

import { createBoard } from "./board.js";
import { createChoices } from "./choices.js";
import { showDialog } from "./dialog.js";
import { button, element, styled } from "./dom.js";
import { createResult } from "./finish.js";
import { sameRects, without } from "./geometry.js";
import { listenForUndo, listenToKeys } from "./keyboard.js";
import { gettext } from "./language.js";
import { createMoves } from "./moves.js";
import { listenToPointers } from "./pointer.js";
import { createReader } from "./reader.js";
import { onBoard } from "./rules.js";
import { shareSwipes } from "./scrolling.js";
import { settings } from "./settings.js";
import { createStatus } from "./status.js";
import { createControls, createTally } from "./tally.js";
import { tinted } from "./tints.js";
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
 * @property {() => {streak: number, usual: import("./statistics.js").Usual | null}} [standing] What to set a result beside.
 * @property {boolean} [canReplay]
 * @property {(before: Game, after: Game) => void} [onMove]
 */

/**
 * Plays until the signal aborts, and gives a function that tells how the game stands.
 * @param {Day} day @param {import("./visit.js").Stage} stage
 * @param {Occasion} occasion @param {AbortSignal} signal @returns {() => Game}
 */
export function play(day, { request, shell, look }, occasion, signal) {
  const { saves } = occasion;
  let game = tinted(day, saves.load(day, occasion.isOnTheDay ?? false));

  const status = createStatus(day, readAgain);
  const { say } = status;
  const board = createBoard(day);
  const view = createView(day, board, saves, signal);
  const choices = createChoices(day, board, choose);
  const moves = createMoves(day, { game: () => game, change, offer, board, view, choices, status });
  const tally = createTally(day);
  const controls = createControls(day, { ...moves, pencil: togglePencil, end: confirmEnd });
  const reader = createReader(day, board, view, say, closeReader);
  const result = createResult(day, occasion, say, { tour, replay });
  // A player with a result from before the settings existed has no need of the basic rule.
  if (saves.history().finished.size) settings.set("knowsRules", true);
  const welcome = request.isPreview || game.outcome ? null : createWelcome(day, begin);
  const parts = [reader.node, choices.node, result.node, ...(welcome ? [welcome] : [])];

  /** Shows one part in the panel. With none, a finished game shows its result. @param {HTMLElement | null} part */
  function showPanel(part) {
    const shown = part ?? (game.outcome ? result.node : null);
    for (const node of parts) node.hidden = node !== shown;
    shell.root.dataset.panel = shown?.id ?? "";
    status.reread.hidden = !game.locked.length || Boolean(shown);
    board.mark();
    if (shown !== reader.node) view.restore();
  }

  /** @param {Game} before */
  function renderParts(before = game) {
    shell.root.classList.toggle("marking", game.isMarking);
    shell.root.dataset.outcome = game.outcome ?? "";
    // Only a game that has just ended is celebrated, and not one that is opened again.
    shell.root.classList.toggle("just-ended", game.outcome !== before.outcome);
    board.render(game, onBoard(before));
    for (const part of [tally, controls, status, result]) part.render(game);
  }

  /** @param {Game} before */
  function render(before = game) {
    renderParts(before);
    // Closing the reader may resize the board, which must not happen between two moves.
    const isReading = !reader.node.hidden && !game.outcome && !reader.isTouring();
    if (!isReading) return showPanel(null);
    // The pencil is for following a hint, so only a change of rectangles wipes the hint's marks.
    if (!sameRects(onBoard(before), onBoard(game))) reader.unmark();
  }

  function begin() {
    showPanel(null);
    board.moveCursor(board.cursor());
  }

  /** @param {Game} next @param {string} spoken @param {string} shown */
  function change(next, spoken, shown = "") {
    const before = game;
    game = tinted(day, next, onBoard(before));
    if (game.outcome) saves.finish(day, game, occasion.counts?.(game) ?? false);
    else saves.save(day, game);
    render(before);
    if (game.locked.length > before.locked.length && !game.outcome) {
      showPanel(reader.node);
      reader.open(game.locked, without(before.drawn, game.drawn));
    }
    const news = consequence(day, before, game);
    say(sentences(spoken, news), sentences(shown, news));
    if (game.outcome) result.focus();
    occasion.onMove?.(before, game);
  }

  function togglePencil() {
    if (game.outcome) return;
    moves.dropCorner();
    const isMarking = !game.isMarking;
    const spoken = isMarking
      ? gettext("The pencil is on. Join a number to cells that must be its own. That is free.")
      : gettext("The pencil is off.");
    change({ ...game, isMarking }, spoken);
  }

  function tour() {
    renderParts();
    showPanel(reader.node);
    reader.tour();
  }

  function replay() {
    game = tinted(day, saves.replay(day));
    renderParts();
    say("");
    begin();
  }

  function readAgain() {
    showPanel(reader.node);
    reader.open(game.locked);
  }

  function closeReader() {
    showPanel(null);
    say("");
    if (game.outcome) result.focus();
    else status.reread.focus({ preventScroll: true });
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
      button({ class: "primary" }, end, gettext("Show the answer")),
    ];
    const [title, closing] = [gettext("End this run?"), gettext("Keep playing")];
    const close = showDialog(shell.root, "confirm-end", title, content, closing);
  }

  /** Follows a move made in another window, or in another element. @param {boolean} isSameBoard */
  function catchUp(isSameBoard) {
    if (!isSameBoard) return look();
    const saved = saves.find(day);
    const position = (/** @type {Game} */ each) =>
      JSON.stringify([each.drawn, each.locked, each.pencilled, each.placements, each.outcome]);
    if (!saved || position(saved) === position(game)) return;
    // What is saved of a replay is the best game, which need not be the one just played.
    if (saved.outcome && game.outcome) return;
    const before = game;
    game = tinted(day, saved);
    render(before);
  }

  // The clock counts ticks, so that it stops while the device sleeps.
  function tick() {
    if (game.outcome) return result.showCountdown();
    if (!shell.isInSight() || welcome?.hidden === false) return;
    game = saves.tick(day, game, Date.now());
    tally.showTime(game);
  }

  const node = element("div", { id: "game" }, tally.node, view.node, controls.node, status.refusal);
  styled(shell.root, { columns: day.width, rows: day.height });
  shell.root.dataset.input = day.rules.input;
  shell.mount(node, [...parts, ...view.panelParts], status.node, signal);
  render();
  if (welcome) showPanel(welcome);
  shareSwipes(view.viewport, request.isPage, signal);
  listenToPointers(board, view, moves, signal);
  listenToKeys(day, board, view, moves, togglePencil);
  listenForUndo(shell.root, moves.undo, signal);
  saves.watch(day, catchUp, signal);
  settings.watch(() => result.render(game), signal);
  const ticking = setInterval(tick, 1000);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return () => game;
}
