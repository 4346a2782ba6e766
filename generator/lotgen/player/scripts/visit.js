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
import { collectorOf, report, sendWaiting } from "./reports.js";
import { showSettings } from "./settings.js";
import { createShell } from "./shell.js";
import { keptDates, loadDay, loadSite, Trouble } from "./source.js";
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
 * @property {string | null} board That puzzle's id, which finds it even if its number has changed.
 * @property {string} link The page that a shared result leads to.
 * @property {number} level The level of the title among the page's headings.
 * @property {boolean} isPage Whether the game is the whole page, and not embedded in one.
 * @property {boolean} isPreview
 * @property {boolean} wasPicked Whether the player has just asked for this puzzle.
 * @property {(date: string | null) => void} open
 * @property {(pack: string, puzzle: import("lotgen").PackPuzzle) => void} practise
 * @property {(title: string) => void} onTitle
 * @property {(day: Day) => void} onStart
 * @property {(day: Day, game: Game) => void} onFinish
 *
 * @typedef {object} Stage What a course and the dialogs know of the visit.
 * @property {Request} request
 * @property {import("./shell.js").Shell} shell
 * @property {import("./calendar.js").DateAt} dateAt
 * @property {() => string} today
 * @property {() => string} series Its name is empty until it is known.
 * @property {() => Listing[]} released
 * @property {(date: string) => boolean} canOpen While the site is out of reach, only a kept day can be opened.
 * @property {string[]} damaged The dates whose file cannot be played. Only a preview has any.
 * @property {() => Saves} saves
 * @property {() => Saves} practiceSaves
 * @property {Playing | null} playing
 * @property {(day: Day, hash: string, occasion: Occasion) => void} start
 * @property {() => void} stop Takes the puzzle off the board.
 * @property {(day: Day, game: Game) => void} report
 * @property {(text: string) => void} showAbsence
 * @property {() => void} look Reads the site again.
 * @property {() => Action | null} practice The way to the packs, if the site has any.
 *
 * @typedef {object} Playing
 * @property {Day} day
 * @property {string} hash
 * @property {() => Game} game
 * @property {AbortController} stop
 * @property {boolean} isKeptCopy Whether the site has yet to confirm it.
 *
 * @typedef {object} Course
 * @property {() => string | null} date The date that it is about.
 * @property {(site: Site) => Promise<void>} follow Starts the puzzle that the site now has for it.
 * @property {() => void} [onSecond]
 * @property {(kind: Kind) => void} [onTrouble]
 */

// The milliseconds between looks at the calendar, and at the site with and without a puzzle.
const PACE = { calendar: 1000, playing: 300_000, waiting: 30_000 };
// After this many milliseconds without an answer, what is kept on the device is shown. After the
// second figure a player may well leave, so a day that has not come by then is excused until it does.
const PATIENCE = { kept: 800, excuse: 3000 };

addEventListener("storage", ({ key }) => key && device.changed(key));

/** @param {Request} request @param {AbortSignal} signal */
export function visit(request, signal) {
  const { source, isPreview, open } = request;
  const presses = {
    practice: () => site && showPacks(stage, site),
    archive: () => showArchive(stage, course.date() ?? today()),
    statistics: () => showStatistics(stage),
    settings: () => showSettings(shell.root, collectorsHost()),
    help: () => showHelp(stage, course.date() ?? today()),
  };
  /** @type {import("./shell.js").Shell} */
  const shell = createShell(request.level, presses, signal);
  const { notices } = shell;
  /** @type {Site | null} */
  let site = null;
  let lastLook = { at: 0, date: "", isOver: true };
  /** The dates that are kept, while the site is out of reach. @type {Set<string> | null} */
  let withinReach = null;

  function collectorsHost() {
    if (!site || isPreview) return null;
    return collectorOf(site)?.hostname ?? null;
  }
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
    canOpen: (date) => withinReach?.has(date) ?? true,
    damaged: [],
    saves: () => storage(namespace()),
    practiceSaves: () => storage(`${namespace()}/practice`),
    playing: null,
    start,
    stop,
    report: (day, game) => site && report(site, day, game),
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
      const game = play(day, stage, occasion, stop.signal);
      stage.playing = { day, hash, stop, game, isKeptCopy: Boolean(site?.trouble) };
    });
  }

  function stop() {
    stage.playing?.stop.abort();
    stage.playing = null;
    shell.dateline.textContent = "";
    shell.note.textContent = "";
    notices.drop("standing");
  }

  /** @param {string} text @param {() => void} retry */
  function showAbsence(text, retry = lookAgain) {
    const dates = stage.released().map(({ date }) => date);
    const latest = dates.findLast((date) => date !== course.date() && stage.canOpen(date));
    const actions = [{ name: gettext("Try again"), press: retry }];
    if (latest) {
      actions.push({ name: gettext("Play the latest puzzle"), press: () => open(latest) });
    }
    notices.show("absent", text, actions, false);
  }

  /** @param {Site} found */
  async function follow(found) {
    withinReach = found.trouble ? await keptDates(source) : null;
    signal.throwIfAborted();
    site = found;
    stage.dateAt = zoneNamed(found.index.timezone, BUILT.zone);
    showTitle(found.index.title);
    shell.archive.disabled = false;
    shell.practice.hidden = !stage.practice();
    await course.follow(found);
    if (stage.playing && !found.trouble) stage.playing.isKeptCopy = false;
  }

  /** Shows what is kept on the device, if the site is slow to answer. @param {Promise<Site>} answer */
  async function bridge(answer) {
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE.kept, "late"));
    if ((await Promise.race([answer, late])) !== "late") return;
    try {
      await follow(await loadSite(source, true));
    } catch {
      // With nothing kept, the site's answer is still awaited.
    }
  }

  /** Keeps today and the days that are out early, so that they open offline too. @param {Site} found */
  function keepComingDays(found) {
    if (!source.keepsCopies || found.trouble) return;
    const coming = found.index.days.filter(({ date }) => date >= today() && date !== course.date());
    for (const listing of coming.slice(0, 3)) loadDay(found, listing).catch(() => {});
  }

  /** Reads the site. Trouble is the player's concern only if there is no game on the board. */
  async function look() {
    if (!lastLook.isOver) return;
    lastLook = { at: Date.now(), date: today(), isOver: false };
    const timer = setTimeout(noteTrouble, PATIENCE.excuse, "unavailable");
    try {
      const answer = loadSite(source);
      if (!stage.playing) await bridge(answer);
      const found = await answer;
      signal.throwIfAborted();
      if (!isPreview) sendWaiting(found);
      await follow(found);
      keepComingDays(found);
    } catch (error) {
      if (!signal.aborted) await fail(error);
    } finally {
      clearTimeout(timer);
      lastLook.isOver = true;
    }
  }

  /** @param {unknown} error */
  async function fail(error) {
    console.warn("lot-lines:", error);
    const kind = error instanceof Trouble ? error.kind : "damaged";
    if (kind === "offline") withinReach = await keptDates(source);
    // The site has answered, and what it said does not confirm the kept copy. Its keys may be revoked.
    if (kind === "damaged" && stage.playing?.isKeptCopy) stop();
    if (stage.playing) return;
    noteTrouble(kind);
    showAbsence(troubleText(kind), kind === "newer" ? () => location.reload() : lookAgain);
  }

  /** @param {Kind} kind */
  function noteTrouble(kind) {
    if (series() && !stage.playing && !signal.aborted) course.onTrouble?.(kind);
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
  for (const event of ["online", "offline", "focus"]) addEventListener(event, look, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    stage.playing?.stop.abort();
  });
  return shell;
}
