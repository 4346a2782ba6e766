// Shows the statistics in a dialog, with the buttons that carry them to another device.

import { historyNow } from "./daily.js";
import { showDialog } from "./dialog.js";
import { button, element } from "./dom.js";
import { gettext, percent } from "./language.js";
import { mishapText } from "./notices.js";
import { statistics } from "./statistics.js";
import { exportResults, importResults } from "./transfer.js";
import { clock, medalName } from "./words.js";

/** @import { Saved } from "./transfer.js" */
/** @import { Stage } from "./visit.js" */

// A file of more bytes than this cannot be one of results, and is refused unread.
const LARGEST_FILE = 20_000_000;

/** @param {ReturnType<typeof statistics>} found @param {boolean} hasStreaks */
function figureNodes(found, hasStreaks) {
  /** @template T @param {T | null} value @param {(value: T) => string} wording */
  const shown = (value, wording = String) => (value === null ? "–" : wording(value));
  const streaks = [
    [gettext("Current streak"), shown(found.streak)],
    [gettext("Best streak"), shown(found.bestStreak)],
  ];
  return [
    [gettext("Played"), shown(found.played)],
    [gettext("Wins"), shown(found.wins)],
    [gettext("Win rate"), shown(found.winRate, percent)],
    [gettext("Fastest win"), shown(found.fastest, clock)],
    [gettext("Fewest moves"), shown(found.fewestMoves)],
    [gettext("Best score"), shown(found.bestMedal, medalName)],
    ...(hasStreaks ? streaks : []),
  ].map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
}

/** @param {Saved} saved */
const fileOf = (saved) =>
  new File([exportResults(saved)], `${saved.series}-results.json`, { type: "application/json" });

/** @param {File} file */
const download = (file) =>
  element("a", { href: URL.createObjectURL(file), download: file.name }).click();

/** @param {File} file */
const canShare = (file) => navigator.canShare?.({ files: [file] }) === true;

/** Offers the share sheet where there is one, as a game on iOS's home screen cannot download. @param {File} file */
async function save(file) {
  if (!canShare(file)) return download(file);
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") download(file);
  }
}

/** @param {ReturnType<typeof importResults>} outcome */
const outcomeText = (outcome) =>
  ({
    merged: gettext("The file's results have been added to yours."),
    blocked: mishapText("blocked"),
    damaged: gettext("That file is damaged, or holds no saved results. Nothing was changed."),
    foreign: gettext("That file is from another game. Nothing was changed."),
    newer: gettext("That file needs a newer version of the game. Nothing was changed."),
  })[outcome];

/** @param {Saved} saved @param {() => void} onMerge */
function transferNodes(saved, onMerge) {
  const report = element("p", { id: "transfer-report", role: "status" });
  const picker = element("input", { type: "file", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const text = file.size > LARGEST_FILE ? "" : await file.text().catch(() => "");
    report.textContent = outcomeText(importResults(saved, text));
    picker.value = "";
    onMerge();
  });
  const advice = gettext(
    "These are kept on this device only, and a browser may delete them if you stay away for a week. Add the game to your home screen, or save them to a file that you can load on any device.",
  );
  const buttons = [
    button({}, () => save(fileOf(saved)), gettext("Save to a file")),
    // A computer's share sheet may have no way to save.
    button(
      { hidden: !canShare(fileOf(saved)) },
      () => download(fileOf(saved)),
      gettext("Download"),
    ),
    button({}, () => picker.click(), gettext("Load from a file")),
  ];
  return [
    element("p", { class: "buttons" }, ...buttons, picker),
    report,
    element("p", { class: "small" }, advice),
  ];
}

/** A preview has no streak, and nothing that is worth keeping. @param {Stage} stage */
function statisticsNodes(stage) {
  const { isPreview } = stage.request;
  const figures = element("dl", { id: "figures" });
  const count = () => statistics(historyNow(stage), stage.today());
  const render = () => figures.replaceChildren(...figureNodes(count(), !isPreview));
  render();
  const saved = { series: stage.series(), days: stage.saves(), practice: stage.practiceSaves() };
  return isPreview ? [figures] : [figures, ...transferNodes(saved, render)];
}

/** @param {Stage} stage */
export function showStatistics(stage) {
  const waiting = gettext("Your statistics will be here once the game has loaded.");
  const content = stage.series() ? statisticsNodes(stage) : [element("p", {}, waiting)];
  showDialog(stage.shell.root, "stats", gettext("Statistics"), content);
}
