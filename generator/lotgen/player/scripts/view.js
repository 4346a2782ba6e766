// Scales and scrolls the board in its window, and numbers the rows and columns at its edges.

import { button, element, isTouchScreen, styled } from "./dom.js";
import { clamp } from "./geometry.js";
import { gettext } from "./language.js";

/** @import { Cell, Day, Rect } from "lotgen" */
/**
 * @typedef {{clientX: number, clientY: number}} Point On the screen.
 * @typedef {{unit: number, left: number, top: number, wantsPanning: boolean}} Position A unit of 0 fits the board.
 * @typedef {ReturnType<typeof createView>} View
 */

// These are in pixels. A unit is a cell's side. The margins are those that the stylesheet leaves.
const MARGIN = { right: 16, below: 4 };
const UNITS = { least: 4, legible: 20, zoomed: 34, closest: 64, most: 88 };
// In cells smaller than this, a finger or a mouse would often hit the wrong one.
const SMALLEST_TARGET = { finger: 20, mouse: 14 };
// A board with a longer side than this gets buttons to zoom.
const LARGE = 12;

/**
 * @param {Day} day @param {import("./board.js").Board} board
 * @param {import("./storage.js").Saves} saves @param {AbortSignal} signal
 */
export function createView(day, board, saves, signal) {
  const ruler = (/** @type {string} */ id, /** @type {number} */ length) => {
    const labels = Array.from({ length }, (_, at) => element("span", {}, String(at + 1)));
    return element("div", { id, class: "ruler", "aria-hidden": "true" }, ...labels);
  };
  const rulers = [ruler("corner", 0), ruler("columns", day.width), ruler("rows", day.height)];
  const sheet = element("div", { id: "sheet" }, ...rulers, board.node);
  const viewport = element("div", { id: "viewport" }, sheet);
  const zoom = button({ id: "zoom" }, () => toggleZoom(middle()));
  // Translators: One of two buttons that say what a drag does on a zoomed board.
  const pan = button({}, () => setPanning(true), gettext("Move"));
  // Translators: The other of those two.
  const draw = button({}, () => setPanning(false), gettext("Draw"));
  const modes = element("span", { id: "modes" }, pan, draw);
  const advice = element("span", { id: "view-advice", class: "small", "aria-hidden": "true" });
  const isLarge = Math.max(day.width, day.height) > LARGE;
  const tools = element("div", { id: "view-tools" }, zoom, modes, advice);
  const knock = element("span", { id: "knock", "aria-hidden": "true" }, gettext("Tap to play"));
  // A small board has its tools only while it is zoomed, in the panel, where they cannot resize it.
  const node = element(
    "div",
    { id: "table" },
    board.draftSize,
    viewport,
    knock,
    isLarge ? tools : "",
  );
  let [fit, unit] = [0, 0];
  // On a touch screen, a swipe over a zoomed board looks around unless the player says otherwise.
  let wantsPanning = isTouchScreen();
  /** The player's own position, while a hint has the view or it is yet to be laid out. @type {Position | null} */
  let setAside = saves.findView(day);

  const isZoomed = () => unit > fit;
  // A hint may zoom a small board, and it also hides the tools, so a drag must then go on drawing.
  const hasTools = () => isLarge || !setAside;
  const isPanning = () => wantsPanning && isZoomed() && hasTools();
  // The rulers grow with the text.
  const rulerWidth = () => rulers[0].offsetWidth;

  /** @param {string} [pointerType] Without it, the device's usual pointer is meant. */
  function isTooSmall(pointerType) {
    const isMouse = pointerType ? pointerType === "mouse" : !isTouchScreen();
    return unit < (isMouse ? SMALLEST_TARGET.mouse : SMALLEST_TARGET.finger);
  }

  /** Says what a drag does now. The usual advice gives way to this. */
  function adviceNow() {
    if (isTooSmall()) return gettext("Tap the board to zoom in.");
    if (!isZoomed() || day.rules.input === "choose") return "";
    if (isPanning()) return gettext("Drag to move the board. Choose Draw to play.");
    if (isTouchScreen()) return gettext("Drag to draw. Two fingers move the board.");
    return gettext("Drag to draw. Scroll to move the board.");
  }

  /** @param {number} wanted */
  function show(wanted) {
    unit = clamp(wanted, fit, Math.max(fit, UNITS.closest));
    styled(viewport, { unit: `${unit}px` });
    viewport.classList.toggle("zoomed", isZoomed());
    viewport.classList.toggle("panning", isPanning());
    viewport.classList.toggle("cramped", unit < UNITS.legible * 0.75);
    tools.hidden = !isLarge && !isZoomed() && !isTooSmall();
    zoom.textContent = isZoomed() ? gettext("Zoom out") : gettext("Zoom in");
    pan.setAttribute("aria-pressed", String(isPanning()));
    draw.setAttribute("aria-pressed", String(!isPanning()));
    modes.hidden = !isZoomed();
    advice.textContent = adviceNow();
  }

  function refit() {
    const across = (viewport.clientWidth - rulerWidth() - MARGIN.right) / day.width;
    const down = (viewport.clientHeight - rulerWidth() - MARGIN.below) / day.height;
    const zoomed = isZoomed() ? unit : 0;
    // Whole pixels keep the lines crisp.
    fit = clamp(Math.floor(Math.min(across, down)), UNITS.least, UNITS.most);
    show(zoomed);
  }

  /** @returns {Position} */
  function position() {
    const { scrollLeft: left, scrollTop: top } = viewport;
    return { unit: isZoomed() ? unit : 0, left, top, wantsPanning };
  }

  /** Saves the position for a reload, and shows which edges have more of the board beyond them. */
  function notePosition() {
    viewport.classList.toggle("more-above", viewport.scrollTop > 1);
    viewport.classList.toggle("more-left", viewport.scrollLeft > 1);
    if (!setAside) saves.saveView(day, position());
  }

  /** Fits the board to its room, and goes back to any position that was set aside. */
  function restore() {
    refit();
    if (!setAside) return;
    const own = setAside;
    setAside = null;
    wantsPanning = own.wantsPanning;
    show(own.unit);
    viewport.scrollTo(own.left, own.top);
  }

  /** @param {Point} point */
  const zoomIn = (point) => hold(spotAt(point), point, Math.max(UNITS.zoomed, 1.5 * fit));

  /** @param {Point} point */
  function toggleZoom(point) {
    if (isZoomed()) hold(spotAt(point), point, fit);
    else zoomIn(point);
  }

  /** @param {boolean} isWanted */
  function setPanning(isWanted) {
    wantsPanning = isWanted;
    show(unit);
    notePosition();
  }

  /** Gives the part of the screen in which cells can be seen. */
  function opening() {
    const { left, top, right, bottom } = viewport.getBoundingClientRect();
    return {
      left: left + rulerWidth(),
      top: top + rulerWidth(),
      right: right - 1,
      bottom: bottom - 1,
    };
  }

  function middle() {
    const { left, top, right, bottom } = opening();
    return { clientX: (left + right) / 2, clientY: (top + bottom) / 2 };
  }

  /** Gives a point in rows and columns, with fractions. @param {Point} point @returns {Cell} */
  function spotAt({ clientX, clientY }) {
    const { left, top, width, height } = board.grid.getBoundingClientRect();
    return {
      row: ((clientY - top) / height) * day.height,
      col: ((clientX - left) / width) * day.width,
    };
  }

  /** Gives the nearest cell in sight, so that a drag may overshoot. @param {Point} point @returns {Cell} */
  function cellAt({ clientX, clientY }) {
    const { left, top, right, bottom } = opening();
    const seen = { clientX: clamp(clientX, left, right), clientY: clamp(clientY, top, bottom) };
    const { row, col } = spotAt(seen);
    return {
      row: clamp(Math.floor(row), 0, day.height - 1),
      col: clamp(Math.floor(col), 0, day.width - 1),
    };
  }

  /** Zooms and pans alike: it puts a spot under a point. @param {Cell} spot @param {Point} point */
  function hold(spot, point, wanted = unit) {
    show(wanted);
    const now = spotAt(point);
    viewport.scrollBy((spot.col - now.col) * unit, (spot.row - now.row) * unit);
    notePosition();
  }

  /** Scrolls one cell toward a point that lies past an edge. @param {Point} point */
  function creep({ clientX, clientY }) {
    const { left, top, right, bottom } = opening();
    const across = Math.sign(clientX - clamp(clientX, left, right - rulerWidth() / 2));
    const down = Math.sign(clientY - clamp(clientY, top, bottom - rulerWidth() / 2));
    viewport.scrollBy(across * unit, down * unit);
  }

  /** Scrolls as little as brings a cell into sight. @param {Cell} cell */
  function reveal({ row, col }) {
    const { left, top, right, bottom } = opening();
    const from = spotAt({ clientX: left, clientY: top });
    const to = spotAt({ clientX: right, clientY: bottom });
    const across = col - clamp(col, from.col, to.col - 1);
    viewport.scrollBy(across * unit, (row - clamp(row, from.row, to.row - 1)) * unit);
  }

  /** Brings a part of the board to the middle, large enough to read, until `restore`. @param {Rect} part */
  function centre(part) {
    setAside ??= position();
    refit();
    if (unit === fit && fit >= UNITS.legible) return;
    const { left, top, right, bottom } = opening();
    const most = Math.min((right - left) / (part.width + 1), (bottom - top) / (part.height + 1));
    const spot = { row: part.row + part.height / 2, col: part.col + part.width / 2 };
    hold(spot, middle(), Math.min(UNITS.zoomed, Math.floor(most)));
  }

  // A trackpad's pinch arrives as a wheel event with Ctrl.
  viewport.addEventListener("wheel", (event) => {
    if (!event.ctrlKey || !isLarge) return;
    event.preventDefault();
    hold(spotAt(event), event, unit * 2 ** (-clamp(event.deltaY, -30, 30) / 100));
  });
  viewport.addEventListener("scroll", notePosition);
  const observer = new ResizeObserver(refit);
  observer.observe(viewport);
  observer.observe(rulers[0]);
  signal.addEventListener("abort", () => observer.disconnect());

  return {
    node,
    viewport,
    panelParts: isLarge ? [] : [tools],
    restore,
    zoomIn,
    toggleZoom,
    spotAt,
    cellAt,
    hold,
    creep,
    reveal,
    centre,
    unit: () => unit,
    isPanning,
    isZoomed,
    isTooSmall,
    canZoom: () => isLarge || isZoomed(),
  };
}
