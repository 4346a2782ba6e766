// The practice dialog: a pack's puzzles by level, with the player's progress.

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
export function showPacks({ request, shell, signal, practiceSaves }, site) {
  const listings = site.index.packs ?? [];
  const options = listings.map((each) =>
    element("option", { selected: slugOf(each) === request.pack }, isolated(each.title)),
  );
  const picker = element(
    "select",
    { id: "pack-picker", "aria-label": gettext("Pack") },
    ...options,
  );
  const levels = element("div", { id: "levels" });

  /** @param {Pack} pack @param {(number: number) => void} open */
  function levelNodes(pack, open) {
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
      return button({ "aria-label": name, title: name }, () => open(number), String(number), sign);
    }

    const groups = levelsOf(pack);
    const next = groups.findIndex(([, puzzles]) => puzzles.some((p) => !resultsOf(p).length));
    return groups.map(([name, puzzles], at) => {
      const solved = puzzles.filter((each) => resultsOf(each)[0]?.outcome === "solved").length;
      const progress = gettext("{solved} of {total} solved", { solved, total: puzzles.length });
      return element(
        "details",
        { open: at === next },
        element("summary", {}, dotted(name, progress)),
        element("div", { class: "tiles" }, ...puzzles.map(puzzleNode)),
      );
    });
  }

  /** @param {() => void} close */
  async function showPicked(close) {
    const listing = listings[picker.selectedIndex];
    const open = (/** @type {number} */ number) => {
      close();
      request.practise(slugOf(listing), number);
    };
    levels.replaceChildren(element("p", {}, gettext("Loading…")));
    const nodes = await loadPack(request.source, site, listing, signal).then(
      (pack) => levelNodes(pack, open),
      (error) => [element("p", { role: "alert" }, troubleText(error.kind))],
    );
    if (listing === listings[picker.selectedIndex]) levels.replaceChildren(...nodes);
  }

  showDialog(shell.root, "packs", gettext("Practice"), (close) => {
    picker.addEventListener("change", () => showPicked(close));
    showPicked(close);
    const footnote = gettext("Practice does not count toward your streak or your statistics.");
    return [picker, levels, element("p", { class: "small" }, request.isPreview ? "" : footnote)];
  });
}
