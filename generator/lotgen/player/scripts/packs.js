// Shows the practice dialog, which lists a pack's puzzles by level with the player's progress.

import { signNode, standingName, standingOf } from "./archive.js";
import { showDialog } from "./dialog.js";
import { button, element } from "./dom.js";
import { gettext } from "./language.js";
import { troubleText } from "./notices.js";
import { slugOf } from "./practice.js";
import { loadPack } from "./source.js";
import { dotted, isolated, size } from "./words.js";

/** @import { Pack, PackPuzzle } from "lotgen" */

/** Groups puzzles by level, or by label in a pack of release 1.1, which has no levels. @param {Pack} pack */
function levelsOf({ puzzles }) {
  /** @type {Map<string, PackPuzzle[]>} */
  const groups = new Map();
  for (const puzzle of puzzles.toSorted((a, b) => (a.level ?? 0) - (b.level ?? 0))) {
    const { level, grade } = puzzle;
    const name = level ? gettext("Level {level}", { level }) : isolated(grade.label);
    groups.set(name, [...(groups.get(name) ?? []), puzzle]);
  }
  return [...groups];
}

/** @param {import("./visit.js").Stage} stage @param {import("./source.js").Site} site */
export function showPacks({ request, shell, practiceSaves }, site) {
  const listings = site.index.packs ?? [];
  // It opens where the player is, or last was.
  const place = practiceSaves().findPlace();
  const present = request.pack ?? place?.pack;
  const options = listings.map((each) => element("option", {}, isolated(each.title)));
  const picker = element(
    "select",
    { id: "pack-picker", "aria-label": gettext("Pack") },
    ...options,
  );
  picker.selectedIndex = Math.max(0, listings.map(slugOf).indexOf(present ?? ""));
  const levels = element("div", { id: "levels" });

  /** @param {Pack} pack @param {string} slug */
  function levelNodes(pack, slug) {
    const saves = practiceSaves();
    const { results } = saves.history();
    const resultsOf = (/** @type {PackPuzzle} */ { id }) => results.filter((r) => r.id === id);

    /** @param {PackPuzzle} puzzle */
    function puzzleNode(puzzle) {
      const { id, number, grade } = puzzle;
      const standing = standingOf(resultsOf(puzzle), saves.isBegun({ date: "", id }));
      const kind = dotted(isolated(grade.label), size(puzzle), standing && standingName(standing));
      const name = dotted(gettext("Puzzle {number}", { number }), kind);
      const sign = standing ? signNode(standing) : "";
      const open = () => request.practise(slug, puzzle);
      const state = { "aria-label": name, title: name, "aria-current": id === place?.id && "true" };
      return button(state, open, String(number), sign);
    }

    const groups = levelsOf(pack);
    const current = groups.findIndex(([, puzzles]) => puzzles.some(({ id }) => id === place?.id));
    const unfinished = groups.findIndex(([, puzzles]) => puzzles.some((p) => !resultsOf(p).length));
    const opened = current < 0 ? unfinished : current;
    return groups.map(([name, puzzles], at) => {
      const solved = puzzles.filter((each) => resultsOf(each)[0]?.outcome === "solved").length;
      const progress = gettext("{solved} of {total} solved", { solved, total: puzzles.length });
      return element(
        "details",
        { open: at === opened },
        element("summary", {}, dotted(name, progress)),
        element("div", { class: "tiles" }, ...puzzles.map(puzzleNode)),
      );
    });
  }

  async function showPicked() {
    const listing = listings[picker.selectedIndex];
    levels.replaceChildren(element("p", {}, gettext("Loading…")));
    const nodes = await loadPack(site, listing).then(
      (pack) => levelNodes(pack, slugOf(listing)),
      (error) => [element("p", { role: "alert" }, troubleText(error.kind))],
    );
    if (listing === listings[picker.selectedIndex]) levels.replaceChildren(...nodes);
  }

  picker.addEventListener("change", showPicked);
  showPicked();
  const advice = gettext("Practice does not count toward your streak or your statistics.");
  const footnote = element("p", { class: "small" }, request.isPreview ? "" : advice);
  showDialog(shell.root, "packs", gettext("Practice"), [picker, levels, footnote]);
}
