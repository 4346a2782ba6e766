// Shows a finished game's medal, the text to share, and what comes next.

import { button, element } from "./dom.js";
import { gettext } from "./language.js";
import { headline, shareText } from "./words.js";

/**
 * @param {import("lotgen").Day} day @param {import("./play.js").Occasion} occasion
 * @param {(said: string) => void} say
 */
export function createResult(day, occasion, say) {
  const title = element("p", { id: "result-title", tabindex: -1 });
  const text = element("p", { id: "share-text" });
  const share = button({ id: "share", hidden: !occasion.sharing }, copy, gettext("Copy result"));
  const onward = button({ id: "onward" }, () => occasion.onward()?.press());
  const countdown = element("span", { id: "next-puzzle" });
  const attributes = { id: "result", role: "group", "aria-labelledby": title.id, hidden: true };
  // The buttons come before the text, so that they are in sight however small the panel is.
  const buttons = element("p", { class: "buttons" }, share, onward, countdown);
  const node = element("div", attributes, title, buttons, text);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text.textContent ?? "");
      share.textContent = gettext("Copied");
    } catch {
      getSelection()?.selectAllChildren(text);
      share.textContent = gettext("Copy it from below");
    }
    say(share.textContent);
  }

  function showNext() {
    const name = occasion.onward()?.name ?? "";
    if (onward.textContent !== name) onward.textContent = name;
    onward.hidden = !name;
    countdown.textContent = occasion.countdown?.() ?? "";
  }

  /** @param {import("./rules.js").Game} game */
  function render(game) {
    if (!game.outcome) return;
    title.textContent = headline(day, game);
    text.textContent = shareText(day, game, occasion.sharing);
    showNext();
  }

  return { node, render, showNext, focus: () => title.focus({ preventScroll: true }) };
}
