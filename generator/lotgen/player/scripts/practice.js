// Runs the practice course, which plays one puzzle of a pack. Its games are saved apart from the
// days', so they never touch the streak or the statistics.
//
// A pack may be published again with its puzzles in another order. So a puzzle is known by its
// board's id wherever that is at hand, and by its number only otherwise.

import { BUILT } from "./built.js";
import { button, icon } from "./dom.js";
import { gettext } from "./language.js";
import { candidatesOf, rulesFor, USUAL_TERMS } from "./rules.js";
import { loadPack } from "./source.js";
import { dotted, isolated } from "./words.js";

/** @import { Day, Pack, PackPuzzle } from "lotgen" */

/** Gives the name by which an address refers to a pack. @param {import("./source.js").PackListing} listing */
export const slugOf = ({ file }) => file.replace(/^packs\/|\.json$/g, "");

/**
 * Dresses a pack's puzzle as a day without a date.
 * @param {Pack} pack @param {PackPuzzle} puzzle @param {import("./rules.js").Terms} terms @returns {Day}
 */
function asDay({ series, title, format, language }, puzzle, terms) {
  const rules = rulesFor(terms, puzzle.par);
  const fromPack = { ...puzzle, series, title, format, language, rules };
  /** @type {Day} */
  const day = {
    ...fromPack,
    type: "lotgen/day",
    date: "",
    timezone: "UTC",
    revision: 1,
    made_with: {},
  };
  return rules.input === "choose" ? { ...day, candidates: candidatesOf(day) } : day;
}

/** @param {import("./visit.js").Stage} stage @returns {import("./visit.js").Course} */
export function practiceCourse(stage) {
  const { request, shell, practiceSaves } = stage;
  const slug = request.pack ?? "";
  const home = [icon("back"), gettext("Today's puzzle")];
  const toToday = button({ id: "to-today", class: "link" }, () => request.open(null), ...home);
  if (!request.isPreview) shell.top.append(toToday);

  /** Gives the id of the board that the player means, if anything says. */
  function wantedBoard() {
    if (stage.playing) return stage.playing.day.id;
    if (request.board) return request.board;
    const last = practiceSaves().findPlace();
    const isSamePlace = last?.pack === slug && last.number === request.puzzle;
    return isSamePlace && practiceSaves().isBegun({ date: "", id: last.id }) ? last.id : null;
  }

  /** @param {Pack} pack @param {PackPuzzle} puzzle @returns {import("./play.js").Occasion} */
  function occasionOf(pack, { number, id }) {
    const link = new URL(request.link);
    link.searchParams.set("pack", slug);
    link.searchParams.set("puzzle", String(number));
    link.searchParams.set("board", id);
    const name = dotted(isolated(pack.title), gettext("Puzzle {number}", { number }));
    const following = pack.puzzles[number];
    const next = { name: gettext("Next puzzle"), press: () => request.practise(slug, following) };
    return {
      saves: practiceSaves(),
      heading: name,
      onward: () => (following ? next : stage.practice()),
      canReplay: true,
      sharing: request.isPreview ? undefined : { name, link: link.href },
    };
  }

  /** @param {import("./source.js").Site} site */
  async function follow(site) {
    const listing = site.index.packs?.find((each) => slugOf(each) === slug);
    if (stage.playing && (!listing || listing.sha256 === stage.playing.hash)) return;
    const pack = listing && (await loadPack(site, listing));
    const board = wantedBoard();
    const same = pack?.puzzles.find(({ id }) => id === board);
    if (stage.playing && !same) {
      const gone = gettext("This puzzle has left its pack, but you can still finish it.");
      return shell.notices.show("replaced", gone);
    }
    const puzzle = same ?? pack?.puzzles[request.puzzle - 1];
    if (!listing || !pack || !puzzle) {
      return stage.showAbsence(gettext("There is no such practice puzzle."));
    }
    const terms = stage.series() === BUILT.series ? BUILT.terms : USUAL_TERMS;
    stage.start(asDay(pack, puzzle, terms), listing.sha256, occasionOf(pack, puzzle));
    practiceSaves().savePlace({ pack: slug, number: request.puzzle, id: puzzle.id });
    if (board && !same) {
      const swapped = gettext("The pack has changed, and this puzzle has taken the other's place.");
      shell.notices.show("replaced", swapped);
    }
  }

  return { date: () => null, follow };
}
