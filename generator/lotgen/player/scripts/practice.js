// Runs the practice course, which plays one puzzle of a pack. Its games are saved apart from the
// days', so they never touch the streak or the statistics.

import { gettext } from "./language.js";
import { usualRules } from "./rules.js";
import { loadPack } from "./source.js";
import { dotted, isolated } from "./words.js";

/** @import { Day, Pack, PackPuzzle } from "lotgen" */

/** Gives the name by which an address refers to a pack. @param {import("./source.js").PackListing} listing */
export const slugOf = ({ file }) => file.replace(/^packs\/|\.json$/g, "");

/** Dresses a pack's puzzle as a day without a date. @param {Pack} pack @param {PackPuzzle} puzzle @returns {Day} */
function asDay({ series, title, format, language }, puzzle) {
  const fromPack = { ...puzzle, series, title, format, language, rules: usualRules(puzzle.par) };
  return { ...fromPack, type: "lotgen/day", date: "", timezone: "UTC", revision: 1, made_with: {} };
}

/** @param {import("./visit.js").Stage} stage @returns {import("./visit.js").Course} */
export function practiceCourse(stage) {
  const { request } = stage;
  const [slug, number] = [request.pack ?? "", request.puzzle];

  /** @param {Pack} pack @param {Day} day @returns {import("./play.js").Occasion} */
  function occasionOf(pack, day) {
    const link = new URL(request.link);
    link.searchParams.set("pack", slug);
    link.searchParams.set("puzzle", String(number));
    const next = { name: gettext("Next puzzle"), press: () => request.practise(slug, number + 1) };
    const name = dotted(isolated(pack.title), gettext("Puzzle {number}", { number }));
    const onward = () => (number < pack.puzzles.length ? next : stage.practice());
    const occasion = { saves: stage.practiceSaves(), heading: name, onward };
    // An editor who previews a pack may play each puzzle any number of times.
    if (request.isPreview) return { ...occasion, onFinish: () => occasion.saves.forget(day) };
    return { ...occasion, sharing: { name, link: link.href } };
  }

  /** @param {import("./source.js").Site} site */
  async function follow(site) {
    const listing = site.index.packs?.find((each) => slugOf(each) === slug);
    if (stage.playing && (!listing || listing.sha256 === stage.playing.hash)) return;
    const pack = listing && (await loadPack(site, listing));
    const puzzle = pack?.puzzles[number - 1];
    if (!listing || !pack || !puzzle) {
      return stage.showAbsence(gettext("There is no such practice puzzle."));
    }
    const day = asDay(pack, puzzle);
    stage.start(day, listing.sha256, occasionOf(pack, day));
  }

  return { date: () => null, follow };
}
