// Shows and words the messages that are not about a move.

import { showDialog } from "./dialog.js";
import { button, element, iconButton } from "./dom.js";
import { gettext, longDate } from "./language.js";

/** @typedef {{name: string, press: () => unknown}} Action */

/** Makes a list that holds at most one notice on each topic. @param {string} id @param {HTMLElement} root */
export function createNotices(id, root) {
  const node = element("div", { id, role: "status" });
  /** What was last said on each topic, which is not said again once dismissed. */
  const said = new Map();

  /** @param {string} topic */
  function drop(topic) {
    node.querySelector(`#notice-${topic}`)?.remove();
    said.delete(topic);
  }

  /** @param {string} topic @param {string} text @param {Action[]} actions */
  function show(topic, text, actions = [], canDismiss = true) {
    const whole = [text, ...actions.map(({ name }) => name)].join();
    if (said.get(topic) === whole) return;
    drop(topic);
    said.set(topic, whole);
    const buttons = () => actions.map(({ name, press }) => button({ class: "link" }, press, name));
    // The buttons are laid out first, so that a small panel never cuts them off.
    const words = element("div", {}, element("p", {}, text), ...buttons());
    const notice = element("div", { id: `notice-${topic}`, class: "notice" }, words);
    if (canDismiss) {
      // Where the text is large, the stylesheet cuts a notice to one line and shows this button.
      const content = () => [element("p", {}, text), ...buttons()];
      const read = () => showDialog(root, "whole-notice", gettext("Notice"), content());
      notice.append(
        iconButton("next", gettext("Read the notice"), read, { "data-more": true }),
        iconButton("close", gettext("Dismiss"), () => notice.remove()),
      );
    }
    node.prepend(notice);
  }

  return { node, show, drop };
}

/** @param {import("./storage.js").Mishap} mishap */
export const mishapText = (mishap) =>
  ({
    blocked: gettext(
      "This browser is not letting the game save. You can play, but it may not be kept.",
    ),
    lostGame: gettext("Your saved game for this day could not be read, so it starts afresh."),
    lostResult: gettext("A saved result could not be read."),
    replaced: gettext("This day's puzzle has been replaced, so it starts afresh."),
  })[mishap];

/** Says that a date has no puzzle. @param {string | null} date @param {string} today */
export function missingText(date, today) {
  if (!date) return gettext("That is not a date that has a puzzle.");
  return date > today
    ? gettext("There is no puzzle for {date} yet.", { date: longDate(date) })
    : gettext("There is no puzzle for {date}.", { date: longDate(date) });
}

/** @param {import("./source.js").Kind} kind */
export const troubleText = (kind) =>
  ({
    offline: gettext("The puzzle could not be loaded. Check your connection."),
    unavailable: gettext("The puzzle is not available just now."),
    damaged: gettext("The puzzle did not arrive as it should, so it is not shown."),
    newer: gettext("This puzzle needs a newer version of the game."),
    browser: gettext("This browser is too old for the game. Please update it."),
    insecure: gettext("The game needs a secure address, one that starts with https."),
    setup: gettext("The game is not set up correctly on this page."),
  })[kind];
