// Builds what is there with or without a puzzle: the heading, the dialogs' buttons and the panel.

import { element, iconButton } from "./dom.js";
import { guardButtons } from "./echo.js";
import { gettext, LANGUAGE } from "./language.js";
import { createNotices } from "./notices.js";
import { settings } from "./settings.js";

/** @typedef {ReturnType<typeof createShell>} Shell */

// The clock runs only while this share of the board is on the screen.
const IN_SIGHT = 0.6;

/**
 * @param {number} level The level of the title among the page's headings.
 * @param {Record<"practice" | "archive" | "statistics" | "settings" | "help", () => void>} presses
 * @param {AbortSignal} signal
 */
export function createShell(level, presses, signal) {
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
  const top = element("div", { id: "top" }, title, menu, dateline, note);
  const root = element("div", { id: "app", lang: LANGUAGE }, top);
  const notices = createNotices("notices", root);
  const panel = element("div", { id: "panel" }, notices.node);
  root.append(panel);
  guardButtons(root);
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
      delete root.dataset.outcome;
    });
  }

  const shadow = () => /** @type {ShadowRoot} */ (root.getRootNode());

  /** Focuses the control with this id, or the title if it cannot. @param {string} id */
  function takeFocus(id) {
    title.focus({ preventScroll: true });
    shadow().getElementById(id)?.focus({ preventScroll: true });
  }

  /** Rebuilds a part of the game without losing the keyboard's place. @param {() => void} rebuild */
  function keepingFocus(rebuild) {
    const before = shadow().activeElement;
    rebuild();
    if (before && !before.isConnected) takeFocus(before.id);
  }

  /** Tells whether the player can see the board. */
  const isInSight = () => isOnScreen && !document.hidden && !root.querySelector("dialog");

  const nodes = { root, top, title, dateline, note, archive, practice };
  return { ...nodes, notices, mount, takeFocus, keepingFocus, isInSight };
}
