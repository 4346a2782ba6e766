// Runs the daily course. It decides which day is shown, whether that counts for the streak, and
// what midnight does.

import { addDays, isInTime, nextMidnight, readDate } from "./calendar.js";
import { gettext, longDate } from "./language.js";
import { mishapText, missingText } from "./notices.js";
import { isTouched } from "./rules.js";
import { loadDay } from "./source.js";
import { statistics, usualTime } from "./statistics.js";
import { clock, isolated } from "./words.js";

/** @import { Day } from "lotgen" */
/** @import { Game } from "./rules.js" */
/** @import { Site } from "./source.js" */
/** @import { Course, Stage } from "./visit.js" */

/** Gives yesterday's date while its game can still be finished in time, or null. @param {Stage} stage */
function dateInGrace({ today, dateAt, saves }) {
  const yesterday = addDays(today(), -1);
  const isOpen = saves().wasBegunOnTheDay(yesterday) && !saves().history().kept.has(yesterday);
  return isOpen && isInTime(yesterday, true, dateAt, Date.now()) ? yesterday : null;
}

/** Gives the saved history, in which a game that still counts has broken no streak. @param {Stage} stage */
export function historyNow(stage) {
  const [history, pending] = [stage.saves().history(), dateInGrace(stage)];
  if (pending) history.excused.add(pending);
  return history;
}

/** @param {Stage} stage @returns {Course} */
export function dailyCourse(stage) {
  const { request, shell, today, saves } = stage;
  const { notices } = shell;
  const playToday = { name: gettext("Play today's puzzle"), press: () => request.open(null) };

  /** @param {Day} day @param {Game} game */
  const counts = (day, game) => isInTime(day.date, game.begunOnTheDay, stage.dateAt, Date.now());

  /** Gives the date to show, or null if the one that was asked for is no date. */
  function wanted() {
    if (stage.playing) return stage.playing.day.date;
    if (request.date) return readDate(request.date);
    // A reload just after midnight brings back the game that was being played.
    const pending = request.wasPicked ? null : dateInGrace(stage);
    const isResumed = pending && saves().hasMoves(pending) && !saves().wasBegunOnTheDay(today());
    return isResumed ? pending : today();
  }

  /** Offers today's puzzle, or the latest that is still unplayed, or practice. @param {Day} day */
  function onwardFrom(day) {
    const { finished } = saves().history();
    if (day.date !== today() && !finished.has(today())) return playToday;
    const dates = stage.released().map(({ date }) => date);
    const missed = dates.findLast((date) => !finished.has(date) && stage.canOpen(date));
    if (!missed) return stage.practice();
    return { name: gettext("Play a day you missed"), press: () => request.open(missed) };
  }

  /** @param {Day} day @returns {import("./play.js").Occasion} */
  function occasionOf(day) {
    const link = new URL(request.link);
    link.searchParams.set("date", day.date);
    const midnight = nextMidnight(stage.dateAt, Date.now());
    // Undoing a pencil mark can leave a game untouched again, but it starts only once.
    let hasStarted = false;
    return {
      saves: saves(),
      heading: isolated(longDate(day.date)),
      sharing: { name: `${isolated(day.title)} ${day.date}`, link: link.href },
      // A board that replaces one which was begun on its day counts as that one would have.
      isOnTheDay: day.date === today() || saves().wasBegunOnTheDay(day.date),
      counts: (game) => counts(day, game),
      countdown() {
        if (day.date !== today()) return "";
        const time = clock(Math.ceil((midnight - Date.now()) / 1000));
        return gettext("Next puzzle in {time}", { time });
      },
      onward: () => onwardFrom(day),
      standing() {
        const history = historyNow(stage);
        const streak = history.kept.has(day.date) ? statistics(history, today()).streak : 0;
        return { streak, usual: usualTime(history.results, day.date) };
      },
      onMove(before, game) {
        stage.report(day, game);
        hasStarted ||= isTouched(before);
        if (!hasStarted && isTouched(game)) request.onStart(day);
        if (!game.outcome) return;
        showStanding();
        request.onFinish(day, game);
      },
    };
  }

  /** @param {Day} day @param {string} hash */
  function start(day, hash) {
    const isOtherBoard = stage.playing && stage.playing.day.id !== day.id;
    stage.start(day, hash, occasionOf(day));
    if (isOtherBoard) notices.show("replaced", mishapText("replaced"));
    // The puzzle has come after all, so skipping it now breaks the streak.
    if (day.date === today()) saves().dropExcuse(day.date);
    showStanding();
  }

  /** Says so if the unfinished game on the board is not today's. */
  function showStanding() {
    if (!stage.playing) return;
    const { day } = stage.playing;
    const game = stage.playing.game();
    // Once play in the archive has begun, what is said of each move needs the room.
    const isSaid = game.outcome || (isTouched(game) && !game.begunOnTheDay);
    if (isSaid || day.date === today()) return notices.drop("standing");
    const text = counts(day, game)
      ? gettext(
          "It is a new day. Finish within an hour of midnight and this puzzle still counts for your streak.",
        )
      : gettext("From the archive: this does not count toward your streak.");
    notices.show("standing", text, [playToday]);
  }

  /** Turns an untouched board to the new day, once it can no longer keep a streak alive. */
  function onSecond() {
    if (!stage.playing) return;
    const { day, game } = stage.playing;
    const isStale = !request.date && day.date < today() && !counts(day, game());
    if (!isStale || isTouched(game())) return showStanding();
    stage.stop();
    stage.look();
  }

  /** @param {Site} site */
  async function follow(site) {
    const date = wanted();
    const listing = stage.released().find((each) => each.date === date);
    // The site has answered at last, and no longer has the day that was shown from a kept copy.
    if (!listing && stage.playing?.isKeptCopy && !site.trouble) stage.stop();
    const { playing } = stage;
    if (listing) {
      const isNewer = listing.revision > (playing?.day.revision ?? 0);
      if (isNewer && listing.sha256 !== playing?.hash)
        start(await loadDay(site, listing), listing.sha256);
    } else if (!playing) showMissing(date, site);
  }

  /** @param {string | null} date @param {Site} site */
  function showMissing(date, site) {
    // A kept index may be old, so it cannot say that the site has no such day.
    if (site.trouble) throw site.trouble;
    if (date !== today()) return stage.showAbsence(missingText(date, today()));
    saves().excuse(date);
    stage.showAbsence(gettext("Today's puzzle is not here yet. That will not break your streak."));
  }

  return {
    date: wanted,
    follow,
    onSecond,
    onTrouble(kind) {
      // A day that the site itself could not give is a day without a puzzle. A connection that fails
      // while the device has a network is not the player's doing either.
      const isSitesFault = ["unavailable", "damaged", "offline"].includes(kind) && navigator.onLine;
      if (isSitesFault && wanted() === today()) saves().excuse(today());
    },
  };
}
