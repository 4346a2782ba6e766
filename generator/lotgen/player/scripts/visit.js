// Runs a visit to one puzzle of a site. It reads the site again and again, opens the dialogs, and
// says what is wrong when there is nothing to show. A course picks the puzzle and says what is at
// stake in it. The three courses are daily.js, practice.js and preview.js.

import { showArchive } from "./archive.js";
import { BUILT } from "./built.js";
import { zoneNamed } from "./calendar.js";
import { dailyCourse } from "./daily.js";
import { device } from "./device.js";
import { showStatistics } from "./figures.js";
import { showHelp } from "./help.js";
import { gettext } from "./language.js";
import { mishapText, troubleText } from "./notices.js";
import { showPacks } from "./packs.js";
import { play } from "./play.js";
import { practiceCourse } from "./practice.js";
import { previewCourse } from "./preview.js";
import { showSettings } from "./settings.js";
import { createShell } from "./shell.js";
import { loadSite, Trouble } from "./source.js";
import { openStorage } from "./storage.js";
import { dateline } from "./words.js";

/** @import { Day, Listing } from "lotgen" */
/** @import { Action } from "./notices.js" */
/** @import { Occasion } from "./play.js" */
/** @import { Game } from "./rules.js" */
/** @import { Kind, Site, Source } from "./source.js" */
/** @import { Saves } from "./storage.js" */

/**
 * @typedef {object} Request What the element asks for.
 * @property {Source} source
 * @property {boolean} isOwnSite Whether this script is that site's, and so knows something of it.
 * @property {string | null} date The date as it was typed, or null for today.
 * @property {string | null} pack The pack to practise, in the place of a day.
 * @property {number} puzzle The puzzle's number in that pack.
 * @property {string} link The page that a shared result leads to.
 * @property {number} level The level of the title among the page's headings.
 * @property {boolean} isPage Whether the game is the whole page, and not embedded in one.
 * @property {boolean} isPreview
 * @property {boolean} wasPicked Whether the player has just asked for this puzzle.
 * @property {(date: string | null) => void} open
 * @property {(pack: string, puzzle: number) => void} practise
 * @property {(title: string) => void} onTitle
 * @property {(day: Day, game: Game) => void} onFinish
 *
 * @typedef {object} Stage What a course and the dialogs know of the visit.
 * @property {Request} request
 * @property {import("./shell.js").Shell} shell
 * @property {import("./calendar.js").DateAt} dateAt
 * @property {() => string} today
 * @property {() => string} series Its name is empty until it is known.
 * @property {() => Listing[]} released
 * @property {string[]} damaged The dates whose file cannot be played. Only a preview has any.
 * @property {() => Saves} saves
 * @property {() => Saves} practiceSaves
 * @property {{day: Day, hash: string, game: () => Game, stop: AbortController} | null} playing
 * @property {(day: Day, hash: string, occasion: Occasion) => void} start
 * @property {(text: string) => void} showAbsence
 * @property {() => void} look Reads the site again.
 * @property {() => Action | null} practice The way to the packs, if the site has any.
 *
 * @typedef {object} Course
 * @property {() => string | null} date The date that it is about.
 * @property {(site: Site) => Promise<void>} follow Starts the puzzle that the site now has for it.
 * @property {() => void} [onSecond]
 * @property {(kind: Kind) => void} [onTrouble]
 */

// The milliseconds between looks at the calendar, and at the site with and without a puzzle.
const PACE = { calendar: 1000, playing: 300_000, waiting: 30_000 };

addEventListener("storage", ({ key }) => key && device.changed(key));

/** @param {Request} request @param {AbortSignal} signal */
export function visit(request, signal) {
  const { source, isPreview, open } = request;
  const presses = {
    practice: () => site && showPacks(stage, site),
    archive: () => showArchive(stage, course.date() ?? today()),
    statistics: () => showStatistics(stage),
    settings: () => showSettings(shell.root),
    help: () => showHelp(stage, course.date() ?? today()),
  };
  /** @type {import("./shell.js").Shell} */
  const shell = createShell(request.level, presses, signal);
  const { notices } = shell;
  /** @type {Site | null} */
  let site = null;
  let lastLook = { at: 0, date: "", isOver: true };

  const today = () => stage.dateAt(Date.now());
  const series = () =>
    site?.index.series ?? source.series ?? (request.isOwnSite ? BUILT.series : "");
  const namespace = () => `${isPreview ? "lotgen-preview" : "lotgen"}/${series()}`;
  const storage = (/** @type {string} */ prefix) =>
    openStorage(device, prefix, (mishap) => notices.show(mishap, mishapText(mishap)));

  /** @type {Stage} */
  const stage = {
    request,
    shell,
    dateAt: zoneNamed(BUILT.zone.name, BUILT.zone),
    today,
    series,
    // Tomorrow may be on the site already, so that it is there at midnight.
    released: () => site?.index.days.filter(({ date }) => isPreview || date <= today()) ?? [],
    damaged: [],
    saves: () => storage(namespace()),
    practiceSaves: () => storage(`${namespace()}/practice`),
    playing: null,
    start,
    showAbsence,
    look,
    practice: () =>
      site?.index.packs?.length ? { name: gettext("Practice"), press: presses.practice } : null,
  };
  const dayCourse = isPreview ? previewCourse : dailyCourse;
  const course = request.pack ? practiceCourse(stage) : dayCourse(stage);

  /** @param {string} title */
  function showTitle(title) {
    if (shell.title.textContent === title) return;
    shell.title.textContent = title;
    request.onTitle(title);
  }

  /** @type {Stage["start"]} */
  function start(day, hash, occasion) {
    signal.throwIfAborted();
    shell.dateline.textContent = dateline(occasion.heading, day);
    shell.note.textContent = day.note ?? "";
    shell.keepingFocus(() => {
      stage.playing?.stop.abort();
      notices.drop("absent");
      const stop = new AbortController();
      stage.playing = { day, hash, stop, game: play(day, stage, occasion, stop.signal) };
    });
  }

  /** @param {string} text @param {() => void} retry */
  function showAbsence(text, retry = lookAgain) {
    const latest = stage.released().findLast(({ date }) => date !== course.date())?.date;
    const actions = [{ name: gettext("Try again"), press: retry }];
    if (latest) {
      actions.push({ name: gettext("Play the latest puzzle"), press: () => open(latest) });
    }
    notices.show("absent", text, actions, false);
  }

  /** Reads the site. Trouble is the player's concern only if there is no game on the board. */
  async function look() {
    if (!lastLook.isOver) return;
    lastLook = { at: Date.now(), date: today(), isOver: false };
    try {
      site = await loadSite(source);
      signal.throwIfAborted();
      stage.dateAt = zoneNamed(site.index.timezone, BUILT.zone);
      showTitle(site.index.title);
      shell.archive.disabled = false;
      shell.practice.hidden = !stage.practice();
      await course.follow(site);
    } catch (error) {
      if (signal.aborted) return;
      console.warn("lot-lines:", error);
      if (!stage.playing) showTrouble(error instanceof Trouble ? error.kind : "damaged");
    } finally {
      lastLook.isOver = true;
    }
  }

  /** @param {Kind} kind */
  function showTrouble(kind) {
    if (series()) course.onTrouble?.(kind);
    showAbsence(troubleText(kind), kind === "newer" ? () => location.reload() : lookAgain);
  }

  function lookAgain() {
    notices.show("absent", gettext("Loading…"), [], false);
    look();
  }

  function keepUp() {
    if (document.hidden) return;
    course.onSecond?.();
    const pace = stage.playing && !site?.trouble ? PACE.playing : PACE.waiting;
    if (Date.now() - lastLook.at > pace || lastLook.date !== today()) look();
  }

  showTitle(request.isOwnSite ? BUILT.title : gettext("Daily puzzle"));
  lookAgain();
  const timer = setInterval(keepUp, PACE.calendar);
  document.addEventListener("visibilitychange", () => document.hidden || look(), { signal });
  for (const event of ["online", "focus"]) addEventListener(event, look, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    stage.playing?.stop.abort();
  });
  return shell;
}
