// What is there with or without a puzzle: the heading, the dialogs' buttons and the panel.

import { element, iconButton } from "./dom.js";
import { guardButtons, listenForEchoes } from "./echo.js";
import { gettext, LANGUAGE } from "./language.js";
import { createNotices } from "./notices.js";

/** @typedef {ReturnType<typeof createShell>} Shell */

// All games on a page share one record of taps, as a double tap may begin in a game that the first tap replaces.
const isEcho = listenForEchoes();

// The clock runs only while this share of the board is on the screen.
const IN_SIGHT = 0.6;

/**
 * @param {import("./visit.js").Request} request
 * @param {Record<"practice" | "archive" | "statistics" | "settings" | "help", () => void>} presses
 * @param {import("./settings.js").Settings} settings @param {AbortSignal} signal
 */
export function createShell({ level, isPage, isPreview }, presses, settings, signal) {
  // The title and the note are an editor's own words, which may run from right to left.
  const title = element(/** @type {"h1"} */ (`h${level}`), {
    id: "title",
    tabindex: -1,
    dir: "auto",
  });
  const note = element("p", { id: "note", dir: "auto" });
  const dateline = element("p", { id: "dateline" });
  const practice = iconButton("practice", gettext("Practice"), presses.practice, { hidden: true });
  const archive = iconButton("calendar", gettext("Archive"), presses.archive, { disabled: true });
  const menu = element(
    "div",
    { id: "menu" },
    practice,
    archive,
    iconButton("chart", gettext("Statistics"), presses.statistics),
    iconButton("settings", gettext("Settings"), presses.settings),
    iconButton("help", gettext("How to play"), presses.help),
  );
  const desk = element("div", { id: "desk", hidden: true });
  const top = element("div", { id: "top" }, title, menu, dateline, note, desk);
  const notices = createNotices();
  const panel = element("div", { id: "panel" }, notices.node);
  const root = element("div", { id: "app", lang: LANGUAGE }, top, panel);
  guardButtons(root, isEcho);
  // A focus that follows a finger gets no ring, which on a cell would pass for a rectangle.
  root.addEventListener("pointerdown", () => root.classList.add("touched"), { capture: true });
  addEventListener("keydown", () => root.classList.remove("touched"), { signal, capture: true });

  const applySettings = () => root.classList.toggle("no-clock", settings.isOn("hidesClock"));
  applySettings();
  settings.watch(applySettings, signal);

  let isOnScreen = true;
  const observer = new IntersectionObserver(
    (entries) => {
      isOnScreen = entries[entries.length - 1].intersectionRatio >= IN_SIGHT;
    },
    { threshold: IN_SIGHT },
  );
  signal.addEventListener("abort", () => observer.disconnect());

  /** Holds a game until the signal aborts. @param {Element} game @param {Element[]} parts @param {Element} status @param {AbortSignal} until */
  function mount(game, parts, status, until) {
    top.after(game);
    observer.disconnect();
    observer.observe(game.querySelector("#viewport") ?? root);
    panel.prepend(...parts);
    panel.append(status);
    until.addEventListener("abort", () => {
      for (const each of [game, ...parts, status, root.querySelector("#confirm-end")])
        each?.remove();
      delete root.dataset.panel;
    });
  }

  /** The id of the control that had the focus before it was rebuilt. @type {string | undefined} */
  let wantedFocus;

  /** Focuses the title, until the control with this id is there again. @param {string} [id] */
  function takeFocus(id) {
    wantedFocus = id;
    title.focus({ preventScroll: true });
  }

  /** Rebuilds a part of the game without losing the keyboard's place. @param {() => void} rebuild */
  function keepingFocus(rebuild) {
    const focused = () => /** @type {ShadowRoot} */ (root.getRootNode()).activeElement;
    const before = focused();
    rebuild();
    if (before && !before.isConnected) takeFocus(before.id);
    if (!wantedFocus || focused() !== title) return;
    /** @type {HTMLElement | null} */ (root.querySelector(`#${wantedFocus}`))?.focus({
      preventScroll: true,
    });
  }

  /** Tells whether the player can see the board. */
  const isInSight = () => isOnScreen && !document.hidden && !root.querySelector("dialog");

  const nodes = { root, title, dateline, note, desk, archive, practice };
  const facts = { settings, isPage, isPreview, isEcho, isInSight };
  return { ...nodes, ...facts, notices, mount, takeFocus, keepingFocus };
}
