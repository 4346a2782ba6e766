// Shows how a game ended: its medal and figures, the way to share it, and what comes next.

import { button, element, icon, isTouchScreen } from "./dom.js";
import { gettext, weekdayName } from "./language.js";
import { medal } from "./rules.js";
import { settings } from "./settings.js";
import { clock, headline, MEDAL_SIGNS, shareText } from "./words.js";

/** @import { Day } from "lotgen" */
/** @import { Game } from "./rules.js" */
/** @import { Usual } from "./statistics.js" */

/** @param {Day} day @param {Game} game @param {Usual | null} usual */
function againstUsual(day, { seconds }, usual) {
  if (!usual) return "";
  if (!usual.isOfWeekday) {
    return gettext("On other days you usually take {time}.", { time: clock(usual.seconds) });
  }
  const values = { time: clock(Math.abs(seconds - usual.seconds)), weekday: weekdayName(day.date) };
  if (seconds < usual.seconds) return gettext("{time} faster than your usual {weekday}.", values);
  return gettext("Your usual {weekday} takes {time}.", { ...values, time: clock(usual.seconds) });
}

/** @param {Day} day @param {Game} game @param {Usual | null} usual */
function remarkOn(day, game, usual) {
  if (game.outcome === "ended") return gettext("Here is the answer.");
  return settings.isOn("hidesClock") ? "" : againstUsual(day, game, usual);
}

/** @param {Day} day @param {Game} game @param {number} streak */
function figureNodes(day, game, streak) {
  const isSolved = game.outcome === "solved";
  /** @type {[string, string | number, boolean][]} */
  const figures = [
    [gettext("Time"), clock(game.seconds), isSolved && !settings.isOn("hidesClock")],
    [gettext("Placements"), game.placements, isSolved],
    [gettext("Par"), day.par, isSolved],
    [gettext("Streak"), streak, streak > 0],
  ];
  const pair = (/** @type {(typeof figures)[0]} */ [name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, String(value)));
  return figures.filter(([, , isShown]) => isShown).map(pair);
}

/** Offers a phone's share sheet, and tells whether it came up. @param {string} text */
async function offerSheet(text) {
  if (!isTouchScreen() || !navigator.share) return false;
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return /** @type {Error} */ (error).name === "AbortError";
  }
}

/**
 * @param {Day} day @param {import("./play.js").Occasion} occasion
 * @param {(said: string) => void} say @param {Record<"tour" | "replay", () => void>} presses
 */
export function createResult(day, occasion, say, presses) {
  const badge = element("span", { id: "badge", "aria-hidden": "true" });
  const title = element("p", { id: "result-title", tabindex: -1 });
  const remark = element("p", { id: "remark" });
  const figures = element("dl", { id: "score" });
  const text = element("p", { id: "share-text", hidden: true });
  const shareLabel = element("span");
  const share = button({ id: "share", hidden: !occasion.sharing }, send, icon("share"), shareLabel);
  const tour = button({ id: "tour" }, presses.tour, gettext("See the solve"));
  const onward = button({ id: "onward", class: "link" }, () => occasion.onward()?.press());
  const replaying = { id: "replay", class: "link", hidden: !occasion.canReplay };
  const replay = button(replaying, presses.replay, gettext("Play again"));
  const countdown = element("span", { id: "next-puzzle" });
  const node = element(
    "div",
    { id: "result", role: "group", "aria-labelledby": title.id, hidden: true },
    element("div", { id: "verdict" }, badge, element("div", {}, title, remark)),
    figures,
    element("p", { id: "result-buttons" }, share, tour),
    element("p", { id: "afterwards" }, countdown, replay, onward),
    text,
  );

  async function send() {
    const words = text.textContent ?? "";
    if (await offerSheet(words)) return;
    try {
      await navigator.clipboard.writeText(words);
      shareLabel.textContent = gettext("Copied");
    } catch {
      text.hidden = false;
      text.scrollIntoView({ block: "nearest" });
      getSelection()?.selectAllChildren(text);
      shareLabel.textContent = gettext("Copy it from below");
    }
    say(shareLabel.textContent);
  }

  function showOnward() {
    onward.textContent = occasion.onward()?.name ?? "";
    onward.hidden = !onward.textContent;
  }

  function showCountdown() {
    const words = occasion.countdown?.() ?? "";
    // The countdown stops at midnight, and then there is a new puzzle to offer.
    if (countdown.textContent && !words) showOnward();
    countdown.textContent = words;
  }

  /** @param {Game} game */
  function render(game) {
    if (!game.outcome) return;
    const won = medal(day, game);
    const { streak, usual } = occasion.standing?.() ?? { streak: 0, usual: null };
    badge.hidden = !won;
    badge.className = won ?? "";
    badge.replaceChildren(element("span", {}, won ? MEDAL_SIGNS[won] : ""));
    title.textContent = headline(day, game);
    remark.textContent = remarkOn(day, game, usual);
    figures.replaceChildren(...figureNodes(day, game, streak));
    text.textContent = shareText(day, game, !settings.isOn("hidesClock"), occasion.sharing);
    shareLabel.textContent = gettext("Share");
    // A winner's next step is to tell someone. Anyone else wants to know how it is done.
    share.classList.toggle("primary", Boolean(won));
    tour.classList.toggle("primary", !won);
    showOnward();
    showCountdown();
  }

  return { node, render, showCountdown, focus: () => title.focus({ preventScroll: true }) };
}
